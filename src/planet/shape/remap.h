#pragma once

#include <cstdint>
#include <optional>

#include "core/math/curve.h"

namespace nebula {

/// A curve and then terraces, over a surveyed range of values.
struct Remap {
    Remap() = default;
    Remap(const std::optional<Curve>& points, std::int64_t terrace_count, double terrace_steepness)
        : curve(points), terraces(terrace_count), steepness(terrace_steepness) {}

    std::optional<Spline> curve;

    std::int64_t terraces = 0;
    double steepness = 0;
    float low = 0;
    float high = 0;

    bool is_needed() const { return curve || terraces > 0; }

    void apply(std::span<float> values) const;
};

}  // namespace nebula
