#pragma once

#include <cstdint>
#include <optional>

#include "core/curve.h"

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

    float operator()(float value) const {
        if (low == high) return value;
        const double width = double{high} - low;
        double share = (double{value} - low) / width;
        if (curve) share = (*curve)(share);
        if (terraces > 0) {
            const double steps = share * static_cast<double>(terraces);
            const double rise = 0.5 * (1 - 0.98 * steepness);
            share = (std::floor(steps) + ramp(0.5 - rise, 0.5 + rise, steps - std::floor(steps))) /
                    static_cast<double>(terraces);
        }
        return static_cast<float>(low + share * width);
    }
};

}  // namespace nebula
