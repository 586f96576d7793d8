#include "editing/edits/motion_edits.h"

#include <utility>

#include "core/math/places.h"
#include "core/text.h"
#include "editing/edits/setting_edits.h"

namespace nebula {
namespace {

constexpr int mouse_digits = 7;

/// To the digits of its largest part, so that what is nearly 0 becomes 0.
Vec3 rounded(const Vec3& vector, double scale) {
    if (scale == 0) return vector;
    Vec3 result(0);
    for (int i = 0; i < 3; ++i) {
        const int kept =
            vector[i] == 0
                ? 0
                : mouse_digits +
                      static_cast<int>(std::floor(std::log10(std::abs(vector[i]) / scale)));
        if (kept > 0) result[i] = round_to_digits(vector[i], std::min(kept, 17));
    }
    return result;
}

/// Nothing for a path that elements describe badly.
std::optional<OrbitSettings> orbit_of(const System& system, const Body& body,
                                      const Center& center) {
    const State relative = body.state - center_state(system, center);
    const double mu = orbit_mu(system, center, body.gm);
    if (mu == 0 || length(relative.position) == 0) return std::nullopt;
    Elements conic = to_elements(relative, mu);
    if (conic.radial || std::abs(conic.eccentricity - 1) < 1e-3) return std::nullopt;
    if (conic.eccentricity < 1e-6) {
        conic.true_anomaly += std::exchange(conic.argument_of_periapsis, 0);
        conic.eccentricity = 0;
    }
    const auto angle = [](double degrees) {
        return std::fmod(std::round(std::fmod(degrees + 720, 360) * 1e5), 360e5) / 1e5;
    };
    OrbitSettings orbit{
        .around = names_of(system, center),
        .inclination = angle(conic.inclination),
        .ascending_node = angle(conic.ascending_node),
        .argument_of_periapsis = angle(conic.argument_of_periapsis),
    };
    if (const double anomaly = angle(conic.true_anomaly); anomaly != 0)
        orbit.true_anomaly = anomaly;
    (conic.is_bound() ? orbit.semi_major_axis : orbit.periapsis) = round_to_digits(
        conic.is_bound() ? conic.semi_major_axis() : conic.periapsis(), mouse_digits);
    if (conic.eccentricity > 0)
        orbit.eccentricity = round_to_digits(conic.eccentricity, mouse_digits);
    return orbit;
}

bool is_near(const State& a, const State& b) {
    return distance(a.position, b.position) <= 1e-9 * length(a.position) &&
           distance(a.velocity, b.velocity) <= 1e-9 * length(a.velocity);
}

void write_mass(BodySettings& given, const Body& body) {
    const bool by_gravity = given.surface_gravity.has_value();
    (by_gravity ? given.surface_gravity
     : given.gm ? given.gm
                : given.mass) = round_to_digits(by_gravity ? surface_gravity(body)
                                                : given.gm ? body.gm
                                                           : body.mass,
                                                mouse_digits);
}

const Osculation& required(const std::optional<Osculation>& orbit, const Body& body) {
    if (!orbit) throw InputError(quote(body.name) + " has nothing heavier to go around");
    return *orbit;
}

}  // namespace

void set_state(System& system, std::size_t body, const State& state) {
    const auto orbits = osculating_orbits(system);
    const State shift = state - system.bodies[body].state;
    for (std::size_t i = 0; orbits[body] && i < orbits.size(); ++i) {
        std::size_t above = i;
        while (above != body && orbits[above] && orbits[above]->elements.is_bound())
            above = orbits[above]->primary;
        if (above == body && !system.bodies[i].pinned)
            system.bodies[i].state = system.bodies[i].state + shift;
    }
    system.bodies[body].perch.reset();
    system.bodies[body].state = {state.position,
                                 system.bodies[body].pinned ? Vec3(0) : state.velocity};
}

State relative_state(const System& system, std::size_t body) {
    const auto orbit = osculating_orbits(system)[body];
    return orbit ? orbit->state : system.bodies[body].state;
}

void set_speed(System& system, std::size_t body, double speed) {
    const Body& moved = system.bodies[body];
    if (moved.pinned) throw InputError(quote(moved.name) + " is pinned; unpin it to let it move");
    const auto [position, velocity] = relative_state(system, body);
    Vec3 heading = length(velocity) > 0 ? velocity : cross(Vec3(0, 0, 1), position);
    heading = length(heading) > 0 ? normalize(heading) : Vec3(1, 0, 0);
    set_state(system, body, moved.state + State{Vec3(0), heading * speed - velocity});
}

void set_mass(System& system, std::size_t body, double mass) {
    Body& weighed = system.bodies[body];
    if (weighed.kind == BodyKind::ship) throw InputError("a ship has no mass");
    if (!(mass >= 0 && mass <= 1e60)) throw InputError("choose a mass from 0 to 1e60");
    weighed.mass = mass;
    weighed.gm = mass * system.gravitational_constant;
}

void set_surface_gravity(System& system, std::size_t body, double gravity) {
    const double radius = system.bodies[body].radius;
    if (radius == 0 || system.gravitational_constant == 0)
        throw InputError("with no radius or no G there is no surface gravity; set the mass");
    set_mass(system, body, gravity * radius * radius / system.gravitational_constant);
}

void make_circular(System& system, std::size_t body) {
    const auto orbits = osculating_orbits(system);
    if (const Peers peers(system, orbits); !orbits[body] && peers.has(body)) {
        for (const std::size_t other : peers.center()) {
            if (orbits[other] && peers.has(other)) return make_circular(system, other);
        }
    }
    const Body& moved = system.bodies[body];
    if (moved.pinned) throw InputError(quote(moved.name) + " is pinned; unpin it to let it orbit");
    const Osculation& orbit = required(orbits[body], moved);
    const auto& [position, velocity] = orbit.state;
    Vec3 ahead(0);
    for (const Vec3& pole : {cross(position, velocity), Vec3(0, 0, 1), Vec3(1, 0, 0)}) {
        if (length(ahead) == 0) ahead = cross(pole, position);
    }
    set_state(
        system, body,
        moved.state +
            State{Vec3(0), normalize(ahead) * std::sqrt(orbit.mu / length(position)) - velocity});
}

void change_motion(Revision& revision, const MotionChange& change) {
    const System& before = revision.system();
    System after = before;
    change(after);
    const auto orbits = osculating_orbits(after);
    revise_system(revision, [&](SystemSettings& settings) {
        for (std::size_t i = 0; i < after.bodies.size(); ++i) {
            BodySettings& given = settings.bodies[i];
            const Body& body = after.bodies[i];
            const State& was = before.bodies[i].state;
            if (body.mass != before.bodies[i].mass) write_mass(given, body);
            if (body.state == was || body.perch) continue;
            given.landed.reset();
            if (given.orbit) {
                const Center center = find_center(before, given.orbit->around);
                if (is_near(body.state - center_state(after, center),
                            was - center_state(before, center)))
                    continue;
                // Dragged into another's sphere of influence, it goes around that one.
                const bool moves_on = orbits[i] && center_mass(before, center) > body.mass &&
                                      !std::ranges::is_permutation(center, orbits[i]->center);
                given.orbit = body.pinned
                                  ? std::nullopt
                                  : orbit_of(after, body, moves_on ? orbits[i]->center : center);
                if (given.orbit) continue;
            }
            const State scale = orbits[i] ? orbits[i]->state : body.state;
            if (body.state.position != was.position || !given.position)
                given.position = rounded(body.state.position, length(scale.position));
            if (body.state.velocity != given.velocity.value_or(Vec3(0)) && !body.pinned)
                given.velocity = rounded(body.state.velocity, length(scale.velocity));
        }
    });
}

void describe_by_orbit(Revision& revision, std::size_t body) {
    const System& system = revision.system();
    const Center center = required(osculating_orbits(system)[body], system.bodies[body]).center;
    const auto orbit = orbit_of(system, system.bodies[body], center);
    if (!orbit)
        throw InputError("it falls straight toward " + quote(center_label(system, center)) +
                         "; make its orbit circular first");
    revise_system(revision, [&](SystemSettings& settings) {
        BodySettings& given = settings.bodies[body];
        given.forget_place();
        given.orbit = orbit;
    });
}

void describe_by_state(Revision& revision, std::size_t body) {
    const State state = revision.system().bodies[body].state;
    const State scale = relative_state(revision.system(), body);
    revise_system(revision, [&](SystemSettings& settings) {
        BodySettings& given = settings.bodies[body];
        given.forget_place();
        given.position = rounded(state.position, length(scale.position));
        given.velocity = rounded(state.velocity, length(scale.velocity));
    });
}

void describe_as_landed(Revision& revision, std::size_t body) {
    const System& system = revision.system();
    const Osculation orbit = required(osculating_orbits(system)[body], system.bodies[body]);
    const Body& planet = system.bodies[orbit.primary];
    const Vec2 below =
        place_of_direction(normalize(planet.to_own_frame(orbit.state, system.time).position));
    revise_system(revision, [&](SystemSettings& settings) {
        BodySettings& given = settings.bodies[body];
        given.forget_place();
        given.landed = {planet.name, glm::round(below * 100.0) / 100.0};
        // A twentieth of the speed of a low orbit.
        if (!given.landing_speed && planet.radius > 0)
            given.landing_speed = round_to_digits(std::sqrt(planet.gm / planet.radius) / 20, 1);
    });
}

}  // namespace nebula
