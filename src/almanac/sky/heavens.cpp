#include "almanac/sky/heavens.h"

#include "core/math/places.h"
#include "simulation/model/center.h"

namespace nebula {
namespace {

constexpr std::size_t most_suns = 4;
constexpr std::size_t most_of_a_role = 24;

bool has_star(const Center& center, const SkyLights& lights) {
    return std::ranges::any_of(center, [&](std::size_t body) { return lights.shines(body); });
}

/// The body itself, or the planet that takes it around the stars.
std::size_t carrier_of(std::size_t body, const Osculations& orbits, const SkyLights& lights) {
    while (orbits[body] && !has_star(orbits[body]->center, lights)) body = orbits[body]->primary;
    return body;
}

Vec3 normal_of(const State& state) {
    const Vec3 turning = cross(state.position, state.velocity);
    return length(turning) > 0 ? normalize(turning) : Vec3(0, 0, 1);
}

Heavens::Year year_of(const Heavens& sky, const Osculations& orbits) {
    const std::size_t carrier = carrier_of(sky.observer, orbits, sky.lights);
    // With no orbit around a star, the star may be what goes around.
    Heavens::Year year{orbits[carrier] ? orbits[carrier]->center : Center{sky.bodies.front().body}};
    Center travelers{carrier};
    for (const SkyBody& other : sky.bodies) {
        if (other.is_near() && other.body != carrier) travelers.push_back(other.body);
    }
    if (carrier != sky.observer) travelers.push_back(sky.observer);
    year.state = center_state(sky.system, travelers) - center_state(sky.system, year.center);
    year.normal = normal_of(year.state);
    year.mu = sky.system.bodies[carrier].pinned
                  ? sky.system.bodies[carrier].gm
                  : orbit_mu(sky.system, year.center, center_gm(sky.system, travelers));
    if (!(year.mu > 0 && length(year.state.position) > 0)) return year;
    year.elements = to_elements(year.state, year.mu);
    if (year.elements.is_bound() && !year.elements.radial)
        year.period = year.elements.period(year.mu);
    return year;
}

std::optional<SkyRole> role_of(std::size_t body, const Heavens& sky, const Osculations& orbits) {
    if (body == sky.observer || sky.system.bodies[body].kind == BodyKind::ship) return std::nullopt;
    if (sky.lights.shines(body)) return SkyRole::sun;
    const bool is_moon = sky.primary && !has_star(orbits[sky.observer]->center, sky.lights);
    if (is_moon && sky.primary == body) return SkyRole::host;
    if (!orbits[body] || has_star(orbits[body]->center, sky.lights)) return SkyRole::planet;
    if (orbits[body]->primary == sky.observer) return SkyRole::moon;
    return is_moon && orbits[body]->primary == sky.primary ? std::optional(SkyRole::sibling)
                                                           : std::nullopt;
}

}  // namespace

Heavens::Heavens(System start, SkyLights looks, std::size_t from)
    : system(std::move(start)), lights(std::move(looks)), observer(from) {
    const Osculations orbits = osculating_orbits(system);
    const auto primary_of = [&](std::size_t body) {
        return orbits[body] ? std::optional(orbits[body]->primary) : std::nullopt;
    };
    primary = primary_of(observer);
    std::vector<SkyBody> all;
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        if (const auto role = role_of(i, *this, orbits))
            all.push_back({i, *role, system.bodies[i].radius, primary_of(i)});
    }
    std::ranges::stable_sort(all, {}, [&](const SkyBody& one) {
        const double size =
            one.role == SkyRole::sun ? std::sqrt(lights.bodies[one.body].luminosity) : one.radius;
        return std::pair(one.role, -size / distance(system.bodies[one.body].state.position,
                                                    home().state.position));
    });
    for (const SkyBody& one : all) {
        if (static_cast<std::size_t>(std::ranges::count(bodies, one.role, &SkyBody::role)) <
            (one.role == SkyRole::sun ? most_suns : most_of_a_role))
            bodies.push_back(one);
    }
    std::ranges::sort(std::ranges::find(bodies, SkyRole::planet, &SkyBody::role), bodies.end(), {},
                      &SkyBody::body);
    if (!bodies.empty() && bodies.front().role == SkyRole::sun) year = year_of(*this, orbits);
    for (SkyBody& one : bodies) {
        if (!one.has_phases()) continue;
        const Osculation& orbit = *orbits[one.role == SkyRole::moon ? one.body : observer];
        if (orbit.elements.is_bound()) one.period = orbit.elements.period(orbit.mu);
        // Astronomers count phases along the sun's path, which will not do for a steep orbit.
        one.axis = normal_of(orbit.state);
        if (const double lean = dot(one.axis, year.normal); has_sun() && std::abs(lean) > 0.87)
            one.axis = year.normal * std::copysign(1.0, lean);
    }
}

double Heavens::tilt() const {
    return angle_between(home().spin.axes(system.time)[2], year.normal) / degree;
}

Vec3 Heavens::spring(double time) const {
    return has_seasons() ? normalize(cross(home().spin.axes(time)[2], year.normal))
                         : local_axes(year.normal)[0];
}

}  // namespace nebula
