#include "almanac/sky/brightness.h"

namespace nebula {

double magnitude_of(const SkyLights& lights, const PlacedBody& seen,
                    std::span<const PlacedBody> stars) {
    constexpr double of_the_sun = -26.74;
    const double squared = length_squared(seen.position);
    double light = lights.bodies[seen.body].luminosity / squared;
    for (const PlacedBody& star :
         lights.shines(seen.body) ? std::span<const PlacedBody>() : stars) {
        const Vec3 to_star = star.position - seen.position;
        const double phase = angle_between(to_star, -seen.position);
        const double lit = std::max(std::sin(phase) + (pi - phase) * std::cos(phase), 0.0) / pi;
        light += lights.bodies[star.body].luminosity / length_squared(to_star) *
                 lights.bodies[seen.body].albedo * lit * seen.radius * seen.radius / squared;
    }
    return of_the_sun - 2.5 * std::log10(light * lights.au * lights.au);
}

}  // namespace nebula
