#include "planet/geography/detail/gully_pattern.h"

#include <array>

#include "core/math/curve.h"
#include "core/math/vectorized.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

constexpr int gullies_across = 18;
constexpr float hillside_slope = 2.6F;

/// Lowers the ground to the piece's bed, and to the hillsides that rise from it.
void cut_gully(const StreamPiece& piece, glm::ivec2 size, std::vector<float>& heights) {
    const Vec2f start = GullyPattern::texel_of(piece.start);
    const Vec2f end = GullyPattern::texel_of(piece.end);
    const float around = 1.3F * GullyPattern::texels_across / gullies_across;
    const glm::ivec2 first = glm::max(glm::ivec2(glm::min(start, end) - around), 0);
    const glm::ivec2 last = glm::min(glm::ivec2(glm::max(start, end) + around), size - 1);
    const float apart = distance(start, end);
    const Vec2f way = (end - start) / apart;
    const float top = piece.start_height;
    const float fall = (piece.end_height - top) / apart;
    const float side = hillside_slope / GullyPattern::texels_across;
    for (int y = first.y; y <= last.y; ++y) {
        float* const row = &heights[static_cast<std::size_t>(y) * static_cast<std::size_t>(size.x)];
        const float up = static_cast<float>(y) - start.y;
#pragma omp simd
        for (int x = first.x; x <= last.x; ++x) {
            const float right = static_cast<float>(x) - start.x;
            const float along = right * way.x + up * way.y;
            const float aside = up * way.x - right * way.y;
            const float within = along < 0 ? 0 : along > apart ? apart : along;
            const float height =
                top + fall * within +
                side * std::sqrt(aside * aside + (along - within) * (along - within));
            row[x] = height < row[x] ? height : row[x];
        }
    }
}

}  // namespace

GullyPattern::GullyPattern(const StreamTreeRecipe& recipe) : length_(recipe.length) {
    const glm::ivec2 size = glm::ivec2(texel_of({length_ + tree_reach, tree_reach})) + 2;
    width_ = size.x;
    const auto width = static_cast<std::size_t>(size.x);
    last_ = size - 2;
    std::vector<float> heights(width * static_cast<std::size_t>(size.y), beyond);
    heights_.resize(heights.size());
    const std::vector<StreamPiece> pieces = grow_stream_tree(recipe);
    vectorized([&] {
        for (const StreamPiece& piece : pieces) cut_gully(piece, size, heights);
        for (int y = 0; y < size.y; ++y) {
            const std::size_t row = static_cast<std::size_t>(y) * width;
            for (int x = 0; x < size.x; ++x) {
                const float rim =
                    ramp(0.85F, tree_reach - 0.02F,
                         from_stream(Vec2f(x, y) / texels_across - tree_reach, length_));
                const std::size_t i = row + static_cast<std::size_t>(x);
                heights_[i] = static_cast<std::uint16_t>(
                    (heights[i] + rim * (beyond - heights[i])) * (65535 / beyond) + 0.25F);
            }
        }
    });
    find_bounds();
}

void GullyPattern::find_bounds() {
    constexpr std::size_t side = block_texels;
    const auto width = static_cast<std::size_t>(width_);
    blocks_wide_ = (width + side - 1) / side;
    const std::size_t rows = heights_.size() / width;
    bounds_.assign(blocks_wide_ * ((rows + side - 1) / side), {HUGE_VALF, 0});
    const auto widen = [](Vec2f& range, const Vec2f& other) {
        range = {std::min(range.x, other.x), std::max(range.y, other.y)};
    };
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            widen(bounds_[y / side * blocks_wide_ + x / side],
                  Vec2f(heights_[y * width + x]) * (beyond / 65535));
    }
    // Where a row of blocks runs on into the next, both are as high as `beyond`.
    for (const std::size_t step : {std::size_t{1}, blocks_wide_}) {
        for (int round = 0; round < (bounded_texels + 1) / block_texels; ++round) {
            const std::vector<Vec2f> before = bounds_;
            for (std::size_t i = step; i < before.size(); ++i) {
                widen(bounds_[i], before[i - step]);
                widen(bounds_[i - step], before[i]);
            }
        }
    }
}

const GullyPattern& GullyPattern::like(float length, bool straight, std::uint32_t bits) {
    static constexpr std::array lengths{0.75F, 1.05F, 1.45F};
    constexpr std::size_t kinds = 3;  // A straight one and two that bend.
    static const auto patterns = [] {
        std::array<GullyPattern, kinds * lengths.size()> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const float own_length = lengths[i / kinds];
            all[i] = GullyPattern({own_length, gullies_across, 0.75F, 0.8F * hillside_slope,
                                   i % kinds == 0 ? 0 : 0.12F * own_length, i});
        }
        return all;
    }();
    return patterns[kinds * (length < 0.89F   ? 0
                             : length < 1.24F ? 1
                                              : 2) +
                    (straight ? 0 : 1 + (bits & 1U))];
}

}  // namespace nebula
