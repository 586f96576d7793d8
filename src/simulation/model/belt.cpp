#include "simulation/model/belt.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "orbit/elements.h"
#include "orbit/kepler.h"

namespace nebula {
namespace {

/// The first draw of a rock's numbers. As in real belts, the count above a size goes as 1 / size^2.
double draw_radius(const BeltSettings& belt, Random& random) {
    return belt.rock_radius / std::sqrt(random.uniform(1, 25));
}

}  // namespace

Vec3 tilted(const Vec3& v, double inclination, double ascending_node) {
    const auto tilt = portable::sin_cos_degrees(inclination);
    const auto node = portable::sin_cos_degrees(ascending_node);
    const double y = v.y * tilt.cos - v.z * tilt.sin;
    return {v.x * node.cos - y * node.sin, v.x * node.sin + y * node.cos,
            v.y * tilt.sin + v.z * tilt.cos};
}

double rock_radius(const Belt& belt, std::size_t index) {
    Random random(static_cast<std::uint64_t>(belt.settings.seed), index);
    return draw_radius(belt.settings, random);
}

Rock rock_on_rails(const Belt& belt, std::size_t index, double time) {
    const BeltSettings& given = belt.settings;
    Random random(static_cast<std::uint64_t>(given.seed), index);
    const double radius = draw_radius(given, random);
    // Even over the ring's area.
    const double a = std::sqrt(random.uniform(given.inner_radius * given.inner_radius,
                                              given.outer_radius * given.outer_radius));
    const double e = random.uniform(0, given.eccentricity);
    const double rise = std::min(random.uniform(0, given.thickness / 2) / (a * (1 + e)), 1.0);
    const Elements orbit{.semi_latus_rectum = a * (1 - e) * (1 + e),
                         .eccentricity = e,
                         .inclination = portable::atan2(rise, std::sqrt(1 - rise * rise)) / degree,
                         .ascending_node = random.uniform(0, 360),
                         .argument_of_periapsis = random.uniform(0, 360)};
    const double since_periapsis = random.uniform(0, orbit.period(belt.gm)) + time;
    const State state = propagate(to_state(orbit, belt.gm), belt.gm, since_periapsis);
    return {{tilted(state.position, given.inclination, given.ascending_node),
             tilted(state.velocity, given.inclination, given.ascending_node)},
            radius};
}

std::string rock_name(const Belt& belt, std::size_t index) {
    return fmt::format("{} #{}", belt.settings.name, index + 1);
}

}  // namespace nebula
