#include "planet/shape/ray_cast.h"

#include <algorithm>
#include <array>

#include "planet/ground/fine_ground.h"

namespace nebula {

double ground_bound(const Shape& shape) {
    // The survey can miss a peak, so the ball that holds them all gets a wide margin.
    return 1.0001 + shape.surface(shape.highest()) + 0.5 * (shape.highest() - shape.lowest());
}

std::optional<Vec3> cast_ray(const Shape& shape, Sea sea, const Vec3& origin,
                             const Vec3& unit_direction, double reach) {
    const double bound = ground_bound(shape);
    // Distances count from the closest approach, which keeps their digits for a far origin.
    const double start = dot(origin, unit_direction);
    const Vec3 closest = origin - unit_direction * start;
    if (!(length(closest) < bound)) return std::nullopt;
    const double half_chord = std::sqrt(bound * bound - length_squared(closest));

    constexpr std::size_t looks = 64;
    const auto first_under = [&](double from, double step) {
        std::array<Vec3, looks> directions{};
        std::array<double, looks> radii{};
        for (std::size_t i = 0; i < looks; ++i) {
            const Vec3 point = closest + unit_direction * (from + step * static_cast<double>(i));
            radii[i] = length(point);
            directions[i] = radii[i] > 0 ? point / radii[i] : unit_direction;
        }
        std::array<float, looks> heights{};
        shape.heights(directions, sea, heights);
        std::size_t i = 0;
        while (i < looks && radii[i] > 1.0 + heights[i]) ++i;
        return i;
    };
    const double longest = std::max(bound / 4, 1.0) / 4000;
    // On a fine ground, a few millimeters.
    const double least =
        shape.fine() != nullptr ? std::min(1e-7, 0.002 / shape.fine()->radius()) : 1e-7;
    double from = std::max(start, -half_chord);
    if (from == start && first_under(from, 0) == 0) {
        // One that starts where another hit is in the ground by no more than rounding.
        from += 20 * least;
        if (first_under(from, 0) == 0) return origin;
    }
    while (from < std::min(half_chord, start + reach)) {
        double step = std::clamp((from - start) / 32, least, longest);
        const std::size_t under = first_under(from + step, step);
        from += step * static_cast<double>(under);
        if (under == looks) continue;
        for (int round = 0; round < (shape.fine() != nullptr ? 3 : 2); ++round) {
            step /= looks;
            from += step * static_cast<double>(std::min(first_under(from + step, step), looks - 1));
        }
        if (from <= start + reach) return closest + unit_direction * from;
    }
    return std::nullopt;
}

}  // namespace nebula
