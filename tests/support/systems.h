#pragma once

#include <string>
#include <vector>

#include "simulation/run/simulation.h"
#include "support/support.h"

namespace nebula::test {

/// In km^3/s^2. Systems made here have G = 1, so they work in any consistent units.
inline constexpr double earth_gm = 398600.4418;

inline Body body(const std::string& name, double gm, const Vec3& position,
                 const Vec3& velocity = Vec3(0), double radius = 0) {
    return {.name = name, .mass = gm, .gm = gm, .radius = radius, .state = {position, velocity}};
}

inline System system_of(std::vector<Body> bodies, Method method, double step = 0) {
    return {.gravitational_constant = 1,
            .integrator = method,
            .step = step,
            .bodies = std::move(bodies)};
}

inline constexpr std::array all_methods{Method::euler, Method::leapfrog, Method::rk4,
                                        Method::wisdom_holman, Method::adaptive};

/// A massless ship around a point, or a sphere, with the Earth's mass.
inline System ship_around_earth(const State& ship, Method method = Method::adaptive,
                                double step = 0, double radius = 0) {
    return system_of({body("Earth", earth_gm, Vec3(0), Vec3(0), radius),
                      body("Ship", 0, ship.position, ship.velocity)},
                     method, step);
}

inline const State low_circle{{7000, 0, 0}, {0, 7.546053290107542, 0}};

/// Two planets that merge, a ship that crashes, a ship that lives, and a belt of particles.
inline std::string busy_system(Method method) {
    return "system = { gravitational_constant = 1, step = 0.01, integrator = '" + name_of(method) +
           R"(' }
[[body]]
name = "Sun"  # stays
mass = 1
radius = 0.1
[[body]]
name = "Lander"
kind = "ship"
position = [0, 2, 0]
velocity = [0.05, 0, 0]
[[body]]
name = "Small"
gm = 1e-4
radius = 0.02
orbit = { around = "Sun", semi_major_axis = 1, inclination = 180, true_anomaly = 5 }
[[body]]
name = "Big"
surface_gravity = 0.5
radius = 0.04
[body.orbit]
around = "Sun"
semi_major_axis = 1
[[body]]
name = "Probe"
kind = "ship"
orbit = { around = "Sun", periapsis = 0.4, apoapsis = 1.6, inclination = 20 }
[[belt]]
around = "Sun"
motion = "particles"
count = 70
inner_radius = 0.5
outer_radius = 1.5
eccentricity = 0.95
[[belt]]
around = "Small"
count = 3
inner_radius = 0.05
outer_radius = 0.06
)";
}

inline System ephemeris(int year, Method method = Method::adaptive, double step = 0) {
    System system =
        open_scene(disk_sources(), source_path("tests/data/de405-" + std::to_string(year) + ".csv"))
            .system;
    system.integrator = method;
    system.step = step;
    return system;
}

inline System run(const System& system, double until) {
    Simulation simulation(system);
    simulation.advance_to(until);
    return simulation.snapshot();
}

inline std::string state_bytes(const System& system) {
    std::vector<State> states;
    states.reserve(system.bodies.size());
    for (const Body& each : system.bodies) states.push_back(each.state);
    return bytes_of(states);
}

/// Of the bodies and every rock.
inline std::string state_bytes(const Simulation& simulation) {
    std::vector<State> rocks;
    for (std::size_t belt = 0; belt < simulation.system().belts.size(); ++belt) {
        for (std::int64_t i = 0; i < simulation.system().belts[belt].settings.count; ++i) {
            rocks.push_back(
                simulation.rock(belt, static_cast<std::size_t>(i)).value_or(Rock{}).state);
        }
    }
    return state_bytes(simulation.snapshot()) + bytes_of(rocks);
}

inline double miss(const Body& reached, const Vec3& expected) {
    return length(reached.state.position - expected);
}

}  // namespace nebula::test
