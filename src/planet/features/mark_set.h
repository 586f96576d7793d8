#pragma once

#include <glm/mat3x3.hpp>

#include "planet/features/mark.h"
#include "planet/shape/cap_index.h"

namespace nebula {

/// A point of a mark's path, and the ground that was there before the mark.
struct MarkPoint {
    Vec3 at{0};
    double level = 0;
    Vec3 slope{0};  ///< Uphill, in heights to a radian.
};

/// A mark laid out on the sphere.
struct LaidMark : Mark {
    explicit LaidMark(Mark mark);

    /// No farther apart than twice its size, unless that would take thousands.
    std::vector<MarkPoint> points;
    glm::dmat3 axes{1};  ///< At its first point: along its length, across it, and up.
    Vec3f noise_origin{0};
    bool is_settled = false;  ///< Its points' levels have been found.

    /// Whether its form is drawn to the ground at its points.
    bool has_levels() const;

    /// Together they hold all of it.
    std::vector<Cap> caps() const;
};

/// A place within a mark.
struct Touch {
    const LaidMark* mark = nullptr;
    std::uint32_t place = 0;  ///< Which of the directions.
    float out = 0;            ///< From 0 on its center or path to 1 on its edge.
    // Only features have these.
    Vec2f across{0};   ///< The same along its axes.
    Vec3f away{0};     ///< From the nearest place of its path, in its sizes.
    double level = 0;  ///< Of its points nearby.

    // Natural landforms have these noises.
    float outline = 0;  ///< From 0 to 1.
    float ridges = 0;   ///< From 0 in a valley to about 1 on a crest.
    float bumps = 0;    ///< Around 0.
    float furrowed =
        0;  ///< Like `out`, but it winds, and is less on spurs than in the valleys between them.
};

/// Finds which of some marks hold a direction.
class MarkSet {
public:
    MarkSet() = default;
    /// They must outlive it.
    explicit MarkSet(const std::vector<const LaidMark*>& marks);

    bool is_empty() const { return pieces_.empty(); }

    /// Place by place, and for each in the order of the marks. `exact` is empty, or has the same
    /// directions in double precision.
    std::vector<Touch> touches(const PointBatch& points, std::span<const Vec3> exact = {}) const;

    /// The same without the noises, which is far quicker.
    std::vector<Touch> bare_touches(const PointBatch& points,
                                    std::span<const Vec3> exact = {}) const;

private:
    /// From one of a mark's points to the next.
    struct alignas(64) Piece {
        Vec3 from{0};
        Vec3f whole{0};
        float per_size = 0;
        const LaidMark* mark = nullptr;
        const MarkPoint* ends = nullptr;  ///< Null unless its level is wanted.
    };
    struct Hit;
    struct Trials;
    static void add_touch(std::span<const Hit> hits, std::vector<Touch>& touches);

    std::vector<Piece> pieces_;
    CapIndex index_;
};

/// In radians, as the straight line between its ends.
double chord_across(double angle);

}  // namespace nebula
