#pragma once

#include "import/importers.h"
#include "scene/scene.h"
#include "simulation/run/simulation.h"
#include "workloads.h"

namespace nebula::bench {

inline System sun_and_planets(Method method, double step, Collisions collisions,
                              std::int64_t particles = 0) {
    SystemSettings settings =
        open_scene(disk_sources(), NEBULA_SOURCE "/tests/data/de405-2000.csv").settings;
    if (particles > 0) {
        BeltSettings& belt = settings.belts.emplace_back();
        belt.around = {"Sun"};
        belt.motion = BeltMotion::particles;
        belt.count = particles;
        belt.inner_radius = 2.1 * si::au;
        belt.outer_radius = 3.3 * si::au;
    }
    System system = build_system(settings);
    std::erase_if(system.bodies,
                  [](const Body& body) { return body.name == "Moon" || body.name == "Pluto"; });
    system.integrator = method;
    system.step = step;
    system.collisions = collisions;
    return system;
}

inline void take_steps(benchmark::State& state, const System& system, std::size_t steps) {
    Simulation simulation(system);
    measure(state, steps, [&] {
        simulation.advance_to(simulation.time() + static_cast<double>(steps) * system.step);
    });
}

}  // namespace nebula::bench
