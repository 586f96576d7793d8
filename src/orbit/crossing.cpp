#include "orbit/crossing.h"

#include <algorithm>

#include "core/portable_math.h"

namespace nebula {
namespace {

/// Toward periapsis, a quarter turn on, and the pole.
struct Axes {
    Vec3 x, y, z;
};

Axes axes_of(Elements elements) {
    elements.radial.reset();
    elements.semi_latus_rectum = 1;
    elements.eccentricity = elements.true_anomaly = 0;
    const State start = to_state(elements, 1);
    return {start.position, start.velocity, cross(start.position, start.velocity)};
}

}  // namespace

bool orbits_cross(const Elements& a, const Elements& b, double margin) {
    if (!a.is_bound() || !b.is_bound() || a.apoapsis() < b.periapsis() ||
        b.apoapsis() < a.periapsis())
        return false;
    if (a.eccentricity < b.eccentricity) return orbits_cross(b, a, margin);

    // Walks the thinner ellipse, measuring from the rounder one: outward, and out of its plane.
    const Axes walked = axes_of(a);
    const Axes other = axes_of(b);
    const double major = a.semi_major_axis();
    const double minor = std::sqrt(major * a.semi_latus_rectum);
    constexpr int samples = 120;
    Vec3 previous(0);
    for (int i = 0; i <= samples; ++i) {
        const auto [sin, cos] = portable::sin_cos_degrees(360.0 * i / samples);
        const Vec3 point = walked.x * (major * (cos - a.eccentricity)) + walked.y * (minor * sin);
        const Vec2 level(dot(point, other.x), dot(point, other.y));
        const double reach = length(level);
        const Vec3 offset(reach - b.semi_latus_rectum / (1 + b.eccentricity * level.x / reach),
                          dot(point, other.z), 0);
        if (i > 0 && distance_from_origin(previous, offset) <= margin) return true;
        previous = offset;
    }
    return false;
}

}  // namespace nebula
