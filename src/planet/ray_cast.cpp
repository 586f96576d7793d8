#include "planet/ray_cast.h"

#include <array>

namespace nebula {

std::optional<Vec3> cast_ray(const Shape& shape, Sea sea, const Vec3& origin,
                             const Vec3& unit_direction) {
    // The survey can miss a peak, so the ball that holds them all gets a wide margin.
    const float highest = shape.surface(shape.highest());
    const double bound = 1.0001 + highest + 0.5 * (shape.highest() - shape.lowest());
    // Distances count from the closest approach, which keeps their digits for a far origin.
    const double start = dot(origin, unit_direction);
    const Vec3 closest = origin - unit_direction * start;
    if (!(length(closest) < bound)) return std::nullopt;
    const double half_chord = std::sqrt(bound * bound - length_squared(closest));

    constexpr std::size_t looks = 64;
    const auto first_under = [&](double from, double step) {
        std::array<Vec3f, looks> directions{};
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
    double step = std::max(bound / 4, 1.0) / 4000;
    for (double from = std::max(start, -half_chord); from < half_chord; from += step * looks) {
        const std::size_t under = first_under(from, step);
        if (under == looks) continue;
        if (under == 0 && from == start) return origin;
        from += step * static_cast<double>(under);
        for (int round = 0; round < 2; ++round) {
            from -= step;
            step /= looks;
            from += step * static_cast<double>(first_under(from, step));
        }
        return closest + unit_direction * from;
    }
    return std::nullopt;
}

}  // namespace nebula
