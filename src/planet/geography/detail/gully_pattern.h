#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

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
        const float x = std::min(std::max(texel.x, 0.0F), last_.x);
        const float y = std::min(std::max(texel.y, 0.0F), last_.y);
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(y);
        const std::uint16_t* const low =
            &heights_[static_cast<std::size_t>(row) * width_ + static_cast<std::size_t>(column)];
        const float right = x - static_cast<float>(column);
        const auto across = [&](const std::uint16_t* pair) {
            return static_cast<float>(pair[0]) + right * static_cast<float>(pair[1] - pair[0]);
        };
        const float below = across(low);
        return (below + (y - static_cast<float>(row)) * (across(low + width_) - below)) *
               (beyond / 65535);
    }

    void fetch_early(const Vec2f& texel) const {
        const glm::ivec2 at(glm::min(glm::max(texel, 0.0F), last_));
        const std::size_t first =
            static_cast<std::size_t>(at.y) * width_ + static_cast<std::size_t>(at.x);
        __builtin_prefetch(&heights_[first]);
        __builtin_prefetch(&heights_[first + width_]);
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

    float length_ = 0;
    std::size_t width_ = 0;
    Vec2f last_{0};  ///< The last texel that has others past it.
    std::vector<std::uint16_t> heights_;
    std::size_t blocks_wide_ = 0;
    std::vector<Vec2f> bounds_;
};

}  // namespace nebula
