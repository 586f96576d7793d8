#pragma once

#include <functional>

#include "planet/features/mark_set.h"
#include "planet/geography/inland_water.h"

namespace nebula {

/// A planet's features and strokes. Once they are settled it is immutable.
class Features {
public:
    explicit Features(std::vector<Mark> marks);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    std::span<const LaidMark> marks() const { return marks_; }
    /// Null if none has that name.
    const LaidMark* named(std::string_view name) const;
    bool has_lakes() const { return has_lakes_; }

    /// Firm marks are in the broad stage too.
    const MarkSet& of_stage(MarkStage stage) const {
        return stages_.at(static_cast<std::size_t>(stage));
    }
    const MarkSet& sketching() const { return sketching_; }
    const MarkSet& painting() const { return painting_; }

    /// The ground at a batch of places. All but the heights may be empty.
    struct Ground {
        std::span<double> heights;
        std::span<InlandWater> water;
        std::span<float> kept;  ///< Is multiplied by how much of the former relief is left.
    };

    /// Lays the settled marks of the broad or the fine stage on the ground. Rivers ride on them.
    /// `exact` is as for MarkSet::touches().
    void shape(MarkStage stage, const PointBatch& points, std::span<const Vec3> exact,
               const Ground& ground) const;

    /// How far marks that keep props out hold each place, but for the one of this name.
    FloatBatch cleared(const PointBatch& points, std::string_view except = {}) const;

    /// Gives the ground as it is so far.
    using Sampler =
        std::function<void(std::span<const Vec3>, std::span<float>, std::span<InlandWater>)>;

    /// Finds the ground that each of the broad or the fine stage's marks stands on, in order.
    void settle(MarkStage stage, std::optional<double> sea, const Sampler& sample);

    /// Places where the marks' highest and lowest ground is likely to be.
    std::vector<Vec3> extremes() const;

private:
    void settle_mark(LaidMark& mark, MarkStage stage, std::span<const Vec3> probes,
                     std::span<const float> heights, std::span<InlandWater> water);

    std::vector<LaidMark> marks_;
    std::array<MarkSet, 5> stages_;
    MarkSet sketching_;
    MarkSet painting_;
    bool has_lakes_ = false;
    std::optional<double> sea_;
};

/// Where two planets that differ only in their features and strokes may differ. Null stands for
/// none.
std::vector<Cap> changed_caps(const Features* before, const Features* after);

}  // namespace nebula
