#pragma once

#include <vector>

#include "core/work/progress.h"
#include "planet/settings/shape_settings.h"
#include "planet/shape/cap_index.h"

namespace nebula {

/// Lengths are fractions of the planet's radius; heights are in depths of the largest crater.
struct Crater {
    Vec3f center{0};
    float radius = 0;
    float depth = 0;
    float floor = 0;  ///< The share of the radius that is flat.
    float peak = 0;   ///< As a share of the depth.
    float base = 0;   ///< The height that older craters had left at its center.
    float youth = 0;  ///< From 0 to 1.
};

/// A layer's craters, as a function of direction. Crater k has about the radius
/// size (1 + k/4)^(-1 / size_exponent), so a larger count only adds smaller ones.
class CraterField {
public:
    CraterField(const Layer& layer, std::uint64_t seed, const Progress& progress = {});

    /// Oldest first.
    const std::vector<Crater>& craters() const { return craters_; }

    float height(const Vec3f& direction) const { return height_before(direction, craters_.size()); }

    /// The same bits, several times as fast.
    FloatBatch heights(const PointBatch& points) const;

    /// How thickly young craters' bright blankets and rays lie there, from 0 to 1.
    FloatBatch ejecta(const PointBatch& points) const;

    /// No height lies outside these two. The upper one is far from tight.
    std::pair<double, double> bounds() const;

private:
    float height_before(const Vec3f& direction, std::size_t end) const;

    float rim_;
    std::vector<Crater> craters_;
    CapIndex index_;
    std::size_t first_young_ = 0;
    CapIndex young_index_;
};

}  // namespace nebula
