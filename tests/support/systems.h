#pragma once

#include <string>
#include <vector>

#include "simulation/simulation.h"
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

inline System ephemeris(int year, Method method = Method::adaptive, double step = 0) {
    System system =
        open_scene(source_path("tests/data/de405-" + std::to_string(year) + ".csv")).system;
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

inline double miss(const Body& reached, const Vec3& expected) {
    return length(reached.state.position - expected);
}

}  // namespace nebula::test
