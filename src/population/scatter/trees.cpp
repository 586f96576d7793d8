#include <algorithm>
#include <array>

#include "population/scatter/lifelike_mesh.h"

namespace nebula {
namespace {

using Ring = LifelikeBuilder::Ring;
using Rung = LifelikeBuilder::Rung;

constexpr Vec3f upward(0, 0, 1);
constexpr float golden_angle = 2.39996F;

/// A tree whose leaves are in clumps around an ellipsoid.
struct Crown {
    float fork;    ///< The height of the lowest branch.
    float leader;  ///< The height that the trunk goes on to.
    float middle;
    Vec2f radii;  ///< Level, and upright.
    float trunk_radius;
    int clumps;
    float clump_radius;
    int cards;  ///< To a clump.
    float card_size;
    Sprig sprig;
    float droop = 0.15F;
    float lowest = -0.65F;  ///< Of the clumps, from -1 to 1.
};

struct Joint {
    Vec3f place;
    std::size_t parent = 0;
    float load = 0;  ///< How many clumps it carries.
};

void add_clump(LifelikeBuilder& b, const Crown& crown, const Vec3f& center) {
    const float shade = b.between(0.88F, 1.12F);
    const Vec3f radii(crown.radii.x, crown.radii.x, crown.radii.y);
    const auto rung = [&](const Vec3f& place, const Vec3f& side) {
        const Vec3f in_crown = (place - upward * crown.middle) / radii;
        const Vec3f in_clump = (place - center) / (crown.clump_radius + crown.card_size / 2);
        const float open =
            0.75F * ramp(0.35F, 1.15F, length(in_crown)) + 0.2F * in_crown.z + 0.25F * in_clump.z;
        return Rung{place, side, 0.6F * in_crown + in_clump + 0.45F * upward,
                    std::clamp(0.2F + open, 0.12F, 1.0F), shade};
    };
    for (int i = 0; i < crown.cards; ++i) {
        const Vec3f out = b.within_ball() * Vec3f(1, 1, 0.65F);
        const Vec3f along = normalize(
            normalize(out) + 0.5F * normalize(center - upward * crown.fork) - upward * crown.droop);
        const float size = crown.card_size * b.between(0.8F, 1.2F);
        const Vec3f side = normalize(cross(along, upward + 1.3F * b.within_ball())) * (size / 2);
        const Vec3f root = center + out * crown.clump_radius - along * (0.45F * size);
        b.ribbon(std::array{rung(root, side), rung(root + along * size, side)}, crown.sprig);
    }
}

// Each clump hangs from the joint that is the shortest way down, and a branch is as thick as all
// that it carries need.
void grow_crown(LifelikeBuilder& b, const Crown& crown) {
    std::vector<Joint> joints{{{0, 0, -0.05F}}, {{0, 0, 0.02F}}};
    for (int i = 1; i <= 6; ++i) {
        const float height =
            i <= 2 ? crown.fork * static_cast<float>(i) / 2
                   : std::lerp(crown.fork, crown.leader, static_cast<float>(i - 2) / 4);
        const Vec3f lean =
            Vec3f(Vec2f(joints.back().place + 0.016F * b.within_ball()), height + 0.02F);
        joints.push_back({lean, joints.size() - 1});
    }
    const std::size_t trunk_joints = joints.size();
    std::vector<Vec3f> centers(static_cast<std::size_t>(crown.clumps));
    for (std::size_t i = 0; i < centers.size(); ++i) {
        const float z = std::lerp(
            crown.lowest, 1.0F, (static_cast<float>(i) + 0.5F) / static_cast<float>(crown.clumps));
        const Vec3f out = LifelikeBuilder::outward(golden_angle * static_cast<float>(i) +
                                                   b.between(-0.4F, 0.4F)) *
                              std::sqrt(1 - z * z) +
                          upward * z;
        centers[i] =
            upward * crown.middle + out * Vec3f(crown.radii.x, crown.radii.x, crown.radii.y) *
                                        b.between(i % 4 == 0 ? 0.3F : 0.65F, 1.02F);
    }
    std::ranges::sort(centers, {},
                      [&](const Vec3f& center) { return distance(center, upward * crown.fork); });
    for (const Vec3f& center : centers) {
        const auto way = [&](const Joint& joint) {
            return distance(joint.place, center) +
                   0.55F * distance(joint.place, upward * crown.fork);
        };
        const auto from = static_cast<std::size_t>(
            std::ranges::min_element(joints.begin() + 3, joints.end(), {}, way) - joints.begin());
        const Vec3f start = joints[from].place;
        joints.push_back({(start + center) / 2.0F +
                              distance(start, center) * (0.16F * b.within_ball() - 0.07F * upward),
                          from});
        joints.push_back({center, joints.size() - 1, 1});
        add_clump(b, crown, center);
    }
    for (std::size_t i = joints.size() - 1; i > 0; --i)
        joints[joints[i].parent].load += joints[i].load;
    const auto ring = [&](const Joint& joint, float load) {
        return Ring{joint.place,
                    crown.trunk_radius * std::pow((load + 0.2F) / joints[0].load, 0.48F), 0.45F};
    };
    std::vector<Ring> trunk;
    trunk.reserve(trunk_joints);
    for (std::size_t i = 0; i < trunk_joints; ++i)
        trunk.push_back(ring(joints[i], joints[i].load * (i == 0 ? 2.6F : i == 1 ? 1.4F : 1)));
    b.tube(trunk, 9);
    for (std::size_t i = trunk_joints; i < joints.size(); i += 2)
        b.tube(std::array{ring(joints[joints[i].parent], 1.3F * joints[i].load),
                          ring(joints[i], joints[i].load),
                          ring(joints[i + 1], 0.8F * joints[i + 1].load)},
               joints[i].load > 3 ? 5 : 3);
}

}  // namespace

void grow_spruce(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x5b4a3c);
    b.tube(std::array<Ring, 5>{{{{0, 0, -0.05F}, 0.019F},
                                {{0, 0, 0.02F}, 0.0125F},
                                {{0.002F, 0, 0.2F}, 0.0105F, 0.35F},
                                {{0, 0.002F, 0.6F}, 0.006F, 0.2F},
                                {{0, 0, 0.985F}, 0.0006F}}},
           8);
    const float lowest = b.between(0.08F, 0.24F);
    const float width = b.between(0.165F, 0.2F);
    constexpr int branches = 170;
    for (int i = 0; i < branches; ++i) {
        const float up = std::pow((static_cast<float>(i) + 0.5F) / branches, 0.9F);
        const float span =
            (0.022F + width * std::pow(1 - up, 0.85F) * (0.7F + 0.3F * ramp(0.0F, 0.15F, up))) *
            b.between(0.68F, 1.12F);
        const Vec3f out =
            LifelikeBuilder::outward(golden_angle * static_cast<float>(i) + b.between(-0.4F, 0.4F));
        const Vec3f root = upward * std::lerp(lowest, 0.985F, up);
        // The lower ones sag under their weight, and all lift their tips.
        const float sag = std::lerp(-0.62F, 0.35F, up * up) + b.between(-0.1F, 0.1F);
        const float shade = b.between(0.85F, 1.12F);
        const Vec3f side =
            normalize(cross(out, upward) + upward * b.between(-0.25F, 0.25F)) * (0.42F * span);
        std::array<Rung, 3> rungs{};
        for (std::size_t k = 0; k < rungs.size(); ++k) {
            const float t = static_cast<float>(k) / 2;
            rungs[k] = {root + span * (out * t + upward * (t * (sag + 0.22F * t))), side,
                        out * (0.3F + 0.6F * t) + upward * 0.75F,
                        std::min(0.1F + 0.3F * up + t * (0.5F + 0.3F * up), 1.0F), shade};
        }
        b.ribbon(rungs, Sprig::needles, 1, 0.75F);
    }
}

void grow_oak(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x574c40);
    grow_crown(b, {.fork = b.between(0.2F, 0.28F),
                   .leader = 0.6F,
                   .middle = 0.58F,
                   .radii = {b.between(0.28F, 0.34F), 0.35F},
                   .trunk_radius = 0.019F,
                   .clumps = 56,
                   .clump_radius = 0.065F,
                   .cards = 13,
                   .card_size = 0.115F,
                   .sprig = Sprig::leaves});
}

void grow_birch(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0xb9b5a6);
    grow_crown(b, {.fork = b.between(0.2F, 0.3F),
                   .leader = 0.85F,
                   .middle = 0.61F,
                   .radii = {b.between(0.15F, 0.19F), 0.36F},
                   .trunk_radius = 0.0095F,
                   .clumps = 48,
                   .clump_radius = 0.05F,
                   .cards = 11,
                   .card_size = 0.11F,
                   .sprig = Sprig::leaflets,
                   .droop = 0.9F,
                   .lowest = -0.85F});
}

void grow_acacia(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x5a4b3b);
    grow_crown(b, {.fork = 0.16F,
                   .leader = 0.24F,
                   .middle = 0.52F,
                   .radii = {0.44F, 0.12F},
                   .trunk_radius = 0.02F,
                   .clumps = 46,
                   .clump_radius = 0.055F,
                   .cards = 11,
                   .card_size = 0.14F,
                   .sprig = Sprig::leaflets,
                   .droop = 0.25F,
                   .lowest = -0.1F});
}

void grow_shrub(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x5f5242);
    grow_crown(b, {.fork = 0.02F,
                   .leader = 0.15F,
                   .middle = 0.2F,
                   .radii = {0.33F, b.between(0.28F, 0.42F)},
                   .trunk_radius = 0.014F,
                   .clumps = 15,
                   .clump_radius = 0.09F,
                   .cards = 8,
                   .card_size = 0.36F,
                   .sprig = Sprig::leaves,
                   .droop = -0.3F,
                   .lowest = -0.3F});
}

void grow_palm(LifelikeBuilder& b) {
    b.mesh.stem_color = color_of(0x85765f);
    const float lean = b.between(0.04F, 0.2F);
    std::array<Ring, 7> trunk{};
    for (std::size_t i = 0; i < trunk.size(); ++i) {
        const float t = static_cast<float>(i) / 6;
        trunk[i] = {{lean * t * (2 - t), 0, 0.87F * t - 0.04F},
                    0.009F + 0.012F * std::pow(1 - t, 4.0F),
                    0.8F};
    }
    b.tube(trunk, 8);
    for (int i = 0; i < 26; ++i) {
        const float youth = static_cast<float>(i) / 25;
        const Vec3f out = LifelikeBuilder::outward(golden_angle * static_cast<float>(i));
        float pitch = std::lerp(-0.45F, 1.4F, youth) + b.between(-0.1F, 0.1F);
        const float step = b.between(0.052F, 0.066F);
        Vec3f place = trunk.back().center;
        std::array<Rung, 6> rungs{};
        for (Rung& rung : rungs) {
            rung = {place, cross(out, upward) * 0.058F, upward + 0.5F * out, 0.45F + 0.55F * youth,
                    0.85F + 0.25F * youth};
            place += (out * std::cos(pitch) + upward * std::sin(pitch)) * step;
            pitch -= 0.3F;
        }
        b.ribbon(rungs, Sprig::frond, 1, 0.55F);
    }
}

}  // namespace nebula
