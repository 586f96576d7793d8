#include <algorithm>
#include <valarray>

#include "core/math/hash.h"
#include "core/math/vectorized.h"
#include "planet/paint/detail_texture.h"

namespace nebula {
namespace {

constexpr int texture_size = 256;

/// Two numbers from 0 to 1 for a cell of a grid that repeats, at most one period off.
Vec2f cell_numbers(std::uint64_t seed, const glm::ivec2& cell, int period) {
    const auto wrapped = [period](int i) {
        return i < 0 ? i + period : i < period ? i : i - period;
    };
    const glm::ivec2 home(wrapped(cell.x), wrapped(cell.y));
    const std::uint64_t bits =
        mix((seed << 32U) + static_cast<std::uint64_t>(home.y * period + home.x));
    return Vec2f(static_cast<int>(bits & 0xFFFFU), static_cast<int>(bits >> 48U)) / 65535.0F;
}

/// One number for each texel of a row, which lets the loops become vector code.
using Row = std::valarray<float>;

struct Places {
    Row x;
    Row y;
};

/// Gradient noise around 0 that tiles, from `period` cells across on.
Row rolling(std::uint64_t seed, const Places& places, int period, int octaves,
            float persistence = 0.55F) {
    Row sums(texture_size);
    float amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave, period *= 2, amplitude *= persistence) {
        const std::uint64_t own_seed = seed * 16 + static_cast<std::uint64_t>(octave);
        vectorized([=, x = &places.x[0], y = &places.y[0], sum = &sums[0]] {
            for (int i = 0; i < texture_size; ++i) {
                const Vec2f at = Vec2f(x[i], y[i]) * static_cast<float>(period);
                const glm::ivec2 cell(std::floor(at.x), std::floor(at.y));
                const Vec2f within = at - Vec2f(cell);
                const auto corner = [&](int right, int up) {
                    return dot(
                        cell_numbers(own_seed, cell + glm::ivec2(right, up), period) * 2.0F - 1.0F,
                        within - Vec2f(right, up));
                };
                const Vec2f t(ramp(0.0F, 1.0F, within.x), ramp(0.0F, 1.0F, within.y));
                sum[i] += amplitude * glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x),
                                               glm::mix(corner(0, 1), corner(1, 1), t.x), t.y);
            }
        });
    }
    return sums;
}

/// The distances, in cells, to the nearest and second nearest of scattered points that tile.
std::pair<Row, Row> nearest_two(std::uint64_t seed, const Places& places, int period) {
    std::pair found(Row(9, texture_size), Row(9, texture_size));
    for (int n = 0; n < 9; ++n) {
        const glm::ivec2 aside = glm::ivec2(n % 3, n / 3) - 1;
        vectorized([=, x = &places.x[0], y = &places.y[0], first = &found.first[0],
                    second = &found.second[0]] {
            for (int i = 0; i < texture_size; ++i) {
                const Vec2f at = Vec2f(x[i], y[i]) * static_cast<float>(period);
                const glm::ivec2 cell = glm::ivec2(std::floor(at.x), std::floor(at.y)) + aside;
                const float distance = length(Vec2f(cell) + cell_numbers(seed, cell, period) - at);
                second[i] = std::min(second[i], std::max(first[i], distance));
                first[i] = std::min(first[i], distance);
            }
        });
    }
    return found;
}

Row ramped(float from, float to, Row values) {
    for (float& value : values) value = ramp(from, to, value);
    return values;
}

Places bent(const Places& places, float amount) {
    return {places.x + rolling(90, places, 4, 3) * amount,
            places.y + rolling(91, places, 4, 3) * amount};
}

/// 0 on the cracks between cells, and 1 away from them.
Row unbroken(std::uint64_t seed, const Places& places, int period, float width) {
    const auto [first, second] = nearest_two(seed, places, period);
    return ramped(0, width, second - first);
}

/// From about -1 to 1.
Row relief_of(TextureKind kind, const Places& p) {
    switch (kind) {
        case TextureKind::rock:
            return 1.3F * rolling(1, p, 4, 6, 0.6F) -
                   1.6F * std::abs(rolling(2, bent(p, 0.08F), 6, 3)) +
                   0.25F * unbroken(3, bent(p, 0.1F), 7, 0.15F);
        case TextureKind::sand:
            return 0.45F *
                       std::sin(static_cast<float>(2 * pi) *
                                (9.0F * p.y + 3.0F * p.x + 2.2F * rolling(4, p, 3, 3))) *
                       ramped(-0.4F, 0.4F, rolling(5, p, 3, 1)) +
                   0.7F * rolling(6, p, 4, 6, 0.5F);
        case TextureKind::grass:
            return 0.8F * rolling(7, p, 6, 3) + 1.2F * rolling(8, p, 32, 3, 0.9F);
        case TextureKind::snow:
            return 1.3F * rolling(9, bent(p, 0.12F), 5, 5, 0.45F);
        case TextureKind::regolith: {
            Row pits(texture_size);
            for (const int period : {9, 19, 37}) {
                const Row nearest =
                    nearest_two(static_cast<std::uint64_t>(period), p, period).first;
                pits += (ramped(0.05F, 0.33F, nearest) - 1.0F) * 7.0F / static_cast<float>(period);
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
    return Row(texture_size);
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
    heights.reserve(texture_size * texture_size);
    Places places{Row(texture_size), Row(texture_size)};
    for (std::size_t x = 0; x < texture_size; ++x)
        places.x[x] = static_cast<float>(x) / texture_size;
    for (int y = 0; y < texture_size; ++y) {
        places.y = static_cast<float>(y) / texture_size;
        const Row relief = relief_of(kind, places);
        heights.insert(heights.end(), std::begin(relief), std::end(relief));
    }
    const auto height = [&](int x, int y) {
        return heights[static_cast<std::size_t>(y & (texture_size - 1)) * texture_size +
                       static_cast<std::size_t>(x & (texture_size - 1))];
    };
    std::vector<Texel> texels;
    texels.reserve(heights.size());
    for (int y = 0; y < texture_size; ++y) {
        for (int x = 0; x < texture_size; ++x) {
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
    return std::make_shared<DetailTexture>(texture_size, std::move(texels));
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
