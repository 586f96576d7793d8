#pragma once

#include <span>

#include "planet/geography/detail/gully_pattern.h"

namespace nebula {

/// A flat piece of land that has eroded toward one straight stream: a tree of tributaries, each of
/// which is the stream of a GullyPattern. The ridges that part it from the next are about 1 high.
class ValleyPattern {
public:
    explicit ValleyPattern(const StreamTreeRecipe& recipe);

    /// One of a few that are the same on every planet. `bits` chooses among those of about this
    /// length.
    static const ValleyPattern& like(float length, std::uint32_t bits);

    /// No ground is higher.
    static constexpr float highest = 2.2F;

    float length() const { return length_; }

    /// The tributaries that may be the lowest at some place.
    struct Nearby {
        std::uint16_t first = 0;
        std::uint8_t count = 0;
        std::uint8_t lowest_step = UINT8_MAX;

        /// None of them makes the ground lower than this.
        float lowest() const { return static_cast<float>(lowest_step) / 64; }
    };
    const Nearby& near(const Vec2f& place) const {
        return cells_[static_cast<std::size_t>(cell_at(place.x, place.y))];
    }

    /// Asks for the memory that height() will read.
    void fetch_early(const Vec2f& place, const Nearby& nearby) const;

    /// Infinite where no tributary reaches.
    float height(const Vec2f& place, const Nearby& nearby) const;

    /// Neighboring places on the pattern, each with a height that is added to it.
    struct Patch {
        Lanes xs, ys, lifts;
    };
    /// Lowers `least` to the pattern wherever that is lower. It gives the same bits as height().
    void lower(const Patch& patch, Lanes& least) const;

private:
    static constexpr float cells_across = 41;

    std::int32_t cell_at(float x, float y) const {
        const auto whole = [](float place, float last) {
            return static_cast<std::int32_t>(
                not_above(not_below((place + tree_reach) * cells_across + 1, 0), last));
        };
        return whole(y, last_cell_.y) * width_ + whole(x, last_cell_.x);
    }

    struct Tributary {
        const GullyPattern* gullies = nullptr;
        Vec3f to_column{0};  ///< From (x, y, 1) to the gullies' texels, as is the next.
        Vec3f to_row{0};
        float to_share = 0;  ///< From texels to the share of its length.
        float start_height = 0;
        float end_height = 0;
        float floor =
            0;  ///< So much of the gullies is buried, which leaves the valley a flat floor.

        Vec2f texel_at(const Vec2f& place) const {
            return {dot(to_column, Vec3f(place, 1)), dot(to_row, Vec3f(place, 1))};
        }
        float bed_at(float column) const;
        /// Above its bed, where its gullies are so high.
        float rise(float gully_height) const;
    };
    void list_tributaries(std::span<const StreamPiece> pieces);

    float length_;
    std::vector<Tributary> tributaries_;
    std::int32_t width_ = 0;
    Vec2f last_cell_{0};
    std::vector<Nearby> cells_;  ///< With an empty rim.
    std::vector<std::uint8_t> listed_;
};

}  // namespace nebula
