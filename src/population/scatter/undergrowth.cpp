#include <algorithm>
#include <array>

#include "population/scatter/lifelike_mesh.h"

namespace nebula {
namespace {

constexpr Vec3f skyward(0, 0, 1);

/// A blade or a frond that starts upright and arches over.
struct Arch {
    Vec3f root;
    Vec3f out;
    float span;
    float pitch;  ///< At its root, in radians above the level.
    float bend;   ///< Over its whole length.
    float half_width;
    float taper = 0;
    float shade = 1;
};

template <std::size_t Count>
std::array<LifelikeBuilder::Rung, Count> arch_rungs(const Arch& arch) {
    std::array<LifelikeBuilder::Rung, Count> rungs{};
    Vec3f place = arch.root;
    for (std::size_t i = 0; i < Count; ++i) {
        const float t = static_cast<float>(i) / (Count - 1);
        rungs[i] = {place, cross(arch.out, skyward) * (arch.half_width * (1 - arch.taper * t * t)),
                    skyward + 0.55F * arch.out, 0.3F + 0.7F * t, arch.shade * (0.82F + 0.3F * t)};
        const float pitch = arch.pitch - arch.bend * t;
        place +=
            (arch.out * std::cos(pitch) + skyward * std::sin(pitch)) * (arch.span / (Count - 1));
    }
    return rungs;
}

/// A ball that planes have been cut from, on a cube of so many cells to a side.
void carve_rock(LifelikeBuilder& b, std::uint32_t cells) {
    b.mesh.is_solid = true;
    std::array<glm::vec4, 22> cuts{};
    for (glm::vec4& cut : cuts) {
        const Vec3f normal = normalize(b.within_ball());
        cut = {normal, b.between(0.62F, 0.95F)};
    }
    const Vec3f radii{0.62F, b.between(0.42F, 0.56F), b.between(0.3F, 0.46F)};
    const auto surface = [&](const Vec3f& toward) {
        // A high power of the sum is nearly its largest term, so the edges are only a little worn.
        float sum = 1;
        for (const glm::vec4& cut : cuts)
            sum += std::pow(std::max(dot(normalize(toward), Vec3f(cut)), 0.0F) / cut.w, 36.0F);
        return normalize(toward) * radii * std::pow(sum, -1 / 36.0F) + skyward * (0.35F * radii.z);
    };
    for (int face = 0; face < 6; ++face) {
        glm::mat3 axes(0);
        for (int axis = 0; axis < 3; ++axis)
            axes[axis][(axis + face) % 3] = axis > 0 && face >= 3 ? -1 : 1;
        const auto first = static_cast<std::uint32_t>(b.mesh.vertices.size());
        for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
            const glm::uvec2 cell(i % (cells + 1), i / (cells + 1));
            const Vec3f toward =
                axes * Vec3f(Vec2f(cell) * (2 / static_cast<float>(cells)) - 1.0F, 1);
            const auto slope = [&](const Vec3f& way) {
                return surface(toward + 0.05F * way) - surface(toward - 0.05F * way);
            };
            const Vec3f place = surface(toward);
            b.mesh.vertices.push_back({.position = place,
                                       .openness = 0.35F + 0.65F * ramp(-0.03F, 0.22F, place.z),
                                       .normal = normalize(cross(slope(axes[0]), slope(axes[1])))});
            if (cell.x == cells || cell.y == cells) continue;
            const std::uint32_t low = first + i;
            const std::uint32_t high = low + cells + 1;
            b.mesh.triangles.insert(b.mesh.triangles.end(),
                                    {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

}  // namespace

void grow_cactus(LifelikeBuilder& b) {
    b.mesh.is_solid = true;
    const auto limb = [&](std::vector<LifelikeBuilder::Ring> rings) {
        const LifelikeBuilder::Ring end = rings.back();
        rings.push_back({end.center + skyward * (0.7F * end.radius), 0.7F * end.radius, 1});
        rings.push_back({end.center + skyward * end.radius, 0.02F * end.radius, 1});
        const std::size_t first = b.mesh.vertices.size();
        constexpr std::uint32_t sides = 20;
        b.tube(rings, sides, {});
        for (std::size_t i = first; i < b.mesh.vertices.size(); ++i)
            b.mesh.vertices[i].shade = (i - first) % (sides + 1) % 2 == 0 ? 1.2F : 0.65F;
    };
    limb({{{0, 0, -0.08F}, 0.04F}, {{0, 0, 0.45F}, 0.052F, 0.9F}, {{0, 0, 0.95F}, 0.042F, 1}});
    const int arms = static_cast<int>(b.between(2, 5));
    for (int i = 0; i < arms; ++i) {
        const Vec3f out = LifelikeBuilder::outward(2.4F * static_cast<float>(i));
        const Vec3f root = skyward * b.between(0.28F, 0.52F);
        limb({{root, 0.022F},
              {root + 0.1F * out + 0.01F * skyward, 0.033F},
              {root + 0.15F * out + 0.07F * skyward, 0.036F, 0.9F},
              {root + 0.16F * out + b.between(0.18F, 0.36F) * skyward, 0.032F, 1}});
    }
}

void grow_fern(LifelikeBuilder& b) {
    for (int i = 0; i < 11; ++i) {
        b.ribbon(arch_rungs<5>({.root = skyward * -0.02F,
                                .out = LifelikeBuilder::outward(2.4F * static_cast<float>(i)),
                                .span = b.between(0.5F, 0.75F),
                                .pitch = b.between(0.9F, 1.4F),
                                .bend = 1.8F,
                                .half_width = 0.1F,
                                .shade = b.between(0.9F, 1.15F)}),
                 Sprig::frond, 1, 0.2F);
    }
}

void grow_grass(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0xa89a62);
    for (int i = 0; i < 46; ++i) {
        const Vec3f root = Vec3f(Vec2f(b.within_ball()) * 0.48F, -0.06F);
        // A few are last year's straw.
        b.ribbon(arch_rungs<4>({.root = root,
                                .out = LifelikeBuilder::outward(b.between(0, 6.3F)),
                                .span = b.between(0.35F, i % 5 == 0 ? 1.0F : 0.7F),
                                .pitch = b.between(1.2F, 1.57F),
                                .bend = b.between(0.2F, 1.9F),
                                .half_width = b.between(0.005F, 0.009F),
                                .taper = 0.92F,
                                .shade = b.between(0.85F, 1.2F)}),
                 Sprig::solid, i % 9 == 0 ? 0.25F : 1);
    }
}

void grow_flowers(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x556b2f);
    for (int i = 0; i < 7; ++i) {
        const Vec3f root = Vec3f(Vec2f(b.within_ball()) * 0.45F, -0.05F);
        const Vec3f out = LifelikeBuilder::outward(b.between(0, 6.3F));
        const auto stalk = arch_rungs<3>({.root = root,
                                          .out = out,
                                          .span = b.between(0.6F, 1),
                                          .pitch = 1.5F,
                                          .bend = 0.5F,
                                          .half_width = 0.004F});
        b.ribbon(stalk, Sprig::solid, 0);
        const Vec3f across = normalize(out - 0.6F * skyward) * 0.04F;
        const Vec3f side = cross(out, skyward) * 0.04F;
        b.ribbon(
            std::array<LifelikeBuilder::Rung, 2>{{{stalk.back().center - across, side, skyward},
                                                  {stalk.back().center + across, side, skyward}}},
            Sprig::blossom);
    }
}

void carve_boulder(LifelikeBuilder& b) {
    carve_rock(b, 10);
}

void carve_stone(LifelikeBuilder& b) {
    carve_rock(b, 4);
}

}  // namespace nebula
