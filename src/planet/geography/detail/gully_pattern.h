#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planet/geography/detail/lanes.h"
#include "planet/geography/detail/stream_tree.h"

namespace nebula {

/// The smallest valleys: a tree of gullies and the hillsides between them, as a picture of heights.
/// The ridges that part it from the next are about 1 high.
class GullyPattern {
public:
    GullyPattern() = default;
    explicit GullyPattern(const StreamTreeRecipe& recipe);

    /// One of a few that are the same on every planet. `bits` chooses among those of about this
    /// length.
    static const GullyPattern& like(float length, bool straight, std::uint32_t bits);

    /// Its height from tree_reach on.
    static constexpr float beyond = 4;
    static constexpr float texels_across = 100;

    float length() const { return length_; }

    /// Where a place beside the stream is in the picture.
    static Vec2f texel_of(const Vec2f& place) { return (place + tree_reach) * texels_across; }

    float height(const Vec2f& texel) const {
        const Tap at = tap(texel.x, texel.y);
        return blend(pair_at(at.first), pair_at(at.first + width_), at.right, at.up);
    }

    /// The same for each lane.
    Lanes heights(const Lanes& xs, const Lanes& ys) const {
        std::array<std::int32_t, lane_count> firsts, lows, highs;
        Lanes rights, ups, found;
#pragma omp simd
        for (std::size_t i = 0; i < lane_count; ++i) {
            const Tap at = tap(xs[i], ys[i]);
            firsts[i] = at.first;
            rights[i] = at.right;
            ups[i] = at.up;
        }
        for (std::size_t i = 0; i < lane_count; ++i) {
            lows[i] = pair_at(firsts[i]);
            highs[i] = pair_at(firsts[i] + width_);
        }
#pragma omp simd
        for (std::size_t i = 0; i < lane_count; ++i)
            found[i] = blend(lows[i], highs[i], rights[i], ups[i]);
        return found;
    }

    void fetch_early(const Vec2f& texel) const {
        const std::uint16_t* const first = heights_.data() + tap(texel.x, texel.y).first;
        __builtin_prefetch(first);
        __builtin_prefetch(first + width_);
    }

    /// The lowest and highest that it is within `bounded_texels` of a place, or a little beyond
    /// those.
    Vec2f bounds(const Vec2f& texel) const {
        const glm::ivec2 block = glm::ivec2(glm::min(glm::max(texel, 0.0F), last_)) / block_texels;
        return bounds_[static_cast<std::size_t>(block.y) * blocks_wide_ +
                       static_cast<std::size_t>(block.x)];
    }
    static constexpr int bounded_texels = 11;

private:
    static constexpr int block_texels = 4;
    void find_bounds();

    /// Where a place is among the four texels around it.
    struct Tap {
        std::int32_t first;
        float right;
        float up;
    };
    Tap tap(float x, float y) const {
        x = not_above(not_below(x, 0), last_.x);
        y = not_above(not_below(y, 0), last_.y);
        const auto column = static_cast<std::int32_t>(x);
        const auto row = static_cast<std::int32_t>(y);
        return {row * width_ + column, x - static_cast<float>(column), y - static_cast<float>(row)};
    }
    /// A texel in the low half, and the next in the high half.
    std::int32_t pair_at(std::int32_t first) const {
        const std::uint16_t* const pair = heights_.data() + first;
        return static_cast<std::int32_t>(pair[0] | std::uint32_t{pair[1]} << 16U);
    }
    static float blend(std::int32_t low_pair, std::int32_t high_pair, float right, float up) {
        const auto across = [&](std::int32_t pair) {
            const std::int32_t left = pair & 0xffff;
            return static_cast<float>(left) +
                   right * static_cast<float>(((pair >> 16) & 0xffff) - left);
        };
        const float below = across(low_pair);
        return (below + up * (across(high_pair) - below)) * (beyond / 65535);
    }

    float length_ = 0;
    std::int32_t width_ = 0;
    Vec2f last_{0};  ///< The last texel that has others past it.
    std::vector<std::uint16_t> heights_;
    std::size_t blocks_wide_ = 0;
    std::vector<Vec2f> bounds_;
};

}  // namespace nebula
