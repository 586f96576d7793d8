#include <algorithm>

#include "core/hash.h"
#include "planet/detail_texture.h"

namespace nebula {
namespace {

constexpr int size = 256;

/// Two numbers from 0 to 1 for a cell of a grid that repeats, at most one period off.
Vec2f cell_numbers(std::uint64_t seed, const glm::ivec2& cell, int period) {
    const auto wrapped = [period](int i) {
        return i < 0 ? i + period : i < period ? i : i - period;
    };
    const glm::ivec2 home(wrapped(cell.x), wrapped(cell.y));
    const std::uint64_t bits =
        mix((seed << 32U) + static_cast<std::uint64_t>(home.y * period + home.x));
    return Vec2f(bits & 0xFFFFU, bits >> 48U) / 65535.0F;
}

/// Gradient noise around 0 that tiles, from `period` cells across on.
float rolling(std::uint64_t seed, const Vec2f& place, int period, int octaves,
              float persistence = 0.55F) {
    float sum = 0;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave, period *= 2, amplitude *= persistence) {
        const Vec2f at = place * static_cast<float>(period);
        const glm::ivec2 cell(glm::floor(at));
        const Vec2f within = at - Vec2f(cell);
        const auto corner = [&](int x, int y) {
            return dot(cell_numbers(seed * 16 + static_cast<std::uint64_t>(octave),
                                    cell + glm::ivec2(x, y), period) *
                               2.0F -
                           1.0F,
                       within - Vec2f(x, y));
        };
        const Vec2f t(ramp(0.0F, 1.0F, within.x), ramp(0.0F, 1.0F, within.y));
        sum += amplitude * glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x),
                                    glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
    }
    return sum;
}

/// The distances, in cells, to the nearest and second nearest of scattered points that tile.
Vec2f nearest_two(std::uint64_t seed, const Vec2f& place, int period) {
    const Vec2f at = place * static_cast<float>(period);
    Vec2f found(9);
    for (int n = 0; n < 9; ++n) {
        const glm::ivec2 cell = glm::ivec2(glm::floor(at)) + glm::ivec2(n % 3, n / 3) - 1;
        const float distance = length(Vec2f(cell) + cell_numbers(seed, cell, period) - at);
        found = {std::min(found.x, distance), std::min(found.y, std::max(found.x, distance))};
    }
    return found;
}

Vec2f bent(const Vec2f& place, float amount) {
    return place + Vec2f(rolling(90, place, 4, 3), rolling(91, place, 4, 3)) * amount;
}

/// 0 on the cracks between cells, and 1 away from them.
float unbroken(std::uint64_t seed, const Vec2f& place, int period, float width) {
    const Vec2f distances = nearest_two(seed, place, period);
    return ramp(0.0F, width, distances.y - distances.x);
}

/// From about -1 to 1.
float relief_of(TextureKind kind, const Vec2f& p) {
    switch (kind) {
        case TextureKind::rock:
            return 1.3F * rolling(1, p, 4, 6, 0.6F) -
                   1.6F * std::abs(rolling(2, bent(p, 0.08F), 6, 3)) +
                   0.25F * unbroken(3, bent(p, 0.1F), 7, 0.15F);
        case TextureKind::sand:
            return 0.45F *
                       std::sin(static_cast<float>(2 * pi) *
                                (9 * p.y + 3 * p.x + 2.2F * rolling(4, p, 3, 3))) *
                       ramp(-0.4F, 0.4F, rolling(5, p, 3, 1)) +
                   0.7F * rolling(6, p, 4, 6, 0.5F);
        case TextureKind::grass:
            return 0.8F * rolling(7, p, 6, 3) + 1.2F * rolling(8, p, 32, 3, 0.9F);
        case TextureKind::snow:
            return 1.3F * rolling(9, bent(p, 0.12F), 5, 5, 0.45F);
        case TextureKind::regolith: {
            float pits = 0;
            for (const int period : {9, 19, 37}) {
                pits += (ramp(0.05F, 0.33F,
                              nearest_two(static_cast<std::uint64_t>(period), p, period).x) -
                         1) *
                        7 / static_cast<float>(period);
            }
            return pits + 0.9F * rolling(10, p, 6, 6, 0.68F);
        }
        case TextureKind::ice:
            return 0.6F * unbroken(11, bent(p, 0.04F), 5, 0.06F) +
                   0.3F * unbroken(12, bent(p, 0.03F), 13, 0.08F) - 0.8F +
                   0.6F * rolling(13, p, 4, 5);
        case TextureKind::none:
            break;
    }
    return 0;
}

struct Look {
    std::uint32_t hollow;
    std::uint32_t crest;
    float steepness;
    float roughness;
};

std::shared_ptr<const DetailTexture> generate(TextureKind kind) {
    constexpr std::array<Look, 7> looks{{{},
                                         {0x4d4640, 0x8a8178, 3.2F, 0.9F},
                                         {0xb59a68, 0xd6be8e, 1.3F, 0.85F},
                                         {0x3a5526, 0x5f7d38, 0.7F, 0.95F},
                                         {0xdbe4ee, 0xffffff, 1.8F, 0.6F},
                                         {0x66635e, 0x908c86, 2.2F, 0.97F},
                                         {0x8fb6d1, 0xe9f4fa, 1.1F, 0.4F}}};
    const Look& look = looks.at(static_cast<std::size_t>(kind));
    std::vector<float> heights;
    heights.reserve(size * size);
    for (int i = 0; i < size * size; ++i)
        heights.push_back(relief_of(kind, Vec2f(i & (size - 1), i >> 8) / float{size}));
    const auto height = [&](int x, int y) {
        return heights[static_cast<std::size_t>(y & (size - 1)) * size +
                       static_cast<std::size_t>(x & (size - 1))];
    };
    std::vector<Texel> texels;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const Vec2f uphill =
                Vec2f(height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1)) *
                (look.steepness / 2);
            const float around =
                (height(x + 3, y) + height(x - 3, y) + height(x, y + 3) + height(x, y - 3)) / 4;
            const float share = ramp(-1.0F, 1.0F, height(x, y));
            texels.push_back(
                {glm::mix(color_of(look.hollow).rgb, color_of(look.crest).rgb, share),
                 -uphill / std::sqrt(1 + dot(uphill, uphill)),
                 std::min(look.roughness + 0.1F * (0.5F - share), 1.0F),
                 std::clamp(1 - 0.5F * look.steepness * (around - height(x, y)), 0.3F, 1.0F)});
        }
    }
    return std::make_shared<DetailTexture>(size, std::move(texels));
}

template <TextureKind Kind>
std::shared_ptr<const DetailTexture> generated_once() {
    static const auto texture = generate(Kind);
    return texture;
}

}  // namespace

std::shared_ptr<const DetailTexture> built_in_texture(TextureKind kind) {
    using enum TextureKind;
    constexpr std::array makers{generated_once<rock>,     generated_once<sand>,
                                generated_once<grass>,    generated_once<snow>,
                                generated_once<regolith>, generated_once<ice>};
    return makers.at(static_cast<std::size_t>(kind) - 1)();
}

}  // namespace nebula
