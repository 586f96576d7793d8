#include "core/hash.h"
#include "gravity/forces.h"
#include "scene/scene.h"
#include "simulation/simulation.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

/// Items are pairs of bodies, each counted both ways.
void direct_sum(benchmark::State& state) {
    constexpr std::size_t count = 4096;
    const Gravity gravity{std::vector<double>(count, 1), std::vector<double>(count, 1)};
    Vec3Rows positions(count);
    for (std::size_t i = 0; i < count; ++i) {
        Random random(1, i);
        positions.set(i, {random.uniform(), random.uniform(), random.uniform()});
    }
    Vec3Rows accelerations(count);
    measure(state, count * (count - 1),
            [&] { find_accelerations(gravity, positions, {}, accelerations); });
}

/// The eleven bodies of the solar system example; items are steps.
void solar_system(benchmark::State& state, Method method, double step) {
    System system = open_scene(NEBULA_EXAMPLES "/solar-system.toml").system;
    system.integrator = method;
    system.step = step;
    Simulation simulation(system);
    constexpr std::size_t steps = 10000;
    measure(state, steps, [&] { simulation.advance_to(simulation.time() + steps * step); });
}

BENCHMARK_CAPTURE(solar_system, rk4, Method::rk4, 600)->Apply(one_thread);
BENCHMARK_CAPTURE(solar_system, wisdom_holman, Method::wisdom_holman, 3600)->Apply(one_thread);
BENCHMARK(direct_sum)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(solar_system, leapfrog, Method::leapfrog, 60)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
