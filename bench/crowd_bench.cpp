#include <numeric>

#include "gravity/tree/crowd_pulls.h"
#include "simulation/swarms/star_swarms.h"
#include "systems.h"
#include "workloads.h"

/// The tree and ensembles. rebound_peer.py has the same systems.
namespace nebula::bench {
namespace {

/// With a mass, a scale length and a G of 1, and no softening.
System plummer_sphere(std::int64_t count) {
    return build_system({.gravitational_constant = 1,
                         .step = 1e-3,
                         .bodies = {{.name = "Middle", .mass = 0}},
                         .swarms = {{.around = "Middle",
                                     .count = count,
                                     .mass = 1,
                                     .radius = plummer_half_mass,
                                     .softening = 0}}});
}

/// Those of 1,000 grains against the sum of all their pairs, in rising order.
std::vector<double> force_errors(const System& system) {
    const GrainList& grains = *system.swarms.front().grains;
    Vec3Rows position(grains.size());
    std::vector<double> gm(grains.size());
    for (std::size_t i = 0; i < grains.size(); ++i) {
        position.set(i, grains[i].state.position);
        gm[i] = grains[i].mass;
    }
    Vec3Rows pulls(grains.size());
    find_crowd_pulls(crowding_of_grains(system), gm, position, pulls);
    std::vector<double> errors(1000);
    Vec3Rows some(errors.size());
    for (std::size_t i = 0; i < errors.size(); ++i) some.set(i, position[i]);
    Vec3Rows exact(errors.size());
    add_exact_pulls(point_masses(position, gm), some, {}, 0, exact);
    for (std::size_t i = 0; i < errors.size(); ++i)
        errors[i] = distance(pulls[i], exact[i]) / length(exact[i]);
    std::ranges::sort(errors);
    return errors;
}

void tree(benchmark::State& state, std::int64_t count, double opening_angle = 0) {
    System system = plummer_sphere(count);
    if (opening_angle > 0) system.opening_angle = opening_angle;
    take_steps(state, system, count < 100'000 ? 8 : count < 1'000'000 ? 3 : 1);
    if (count >= 1'000'000) return;
    const std::vector<double> errors = force_errors(system);
    state.counters["force_error"] = errors[500];
    state.counters["99_in_100"] = errors[990];
}

/// Items are steps of one system.
void ensemble(benchmark::State& state, Collisions collisions) {
    constexpr std::size_t copies = 32;
    constexpr std::size_t steps = 20'000;
    System system = sun_and_planets(Method::wisdom_holman, 4 * si::day, collisions);
    std::vector<Simulation> runs;
    for (std::size_t copy = 0; copy < copies; ++copy) {
        system.bodies.back().state.position.x += 1000;
        runs.emplace_back(system);
    }
    std::vector<Simulation*> all(copies);
    std::iota(all.begin(), all.end(), runs.data());
    measure(state, copies * steps, [&] {
        const double until = runs.front().time() + steps * system.step;
        Simulation::hurry_together(all, until);
        for (Simulation& run : runs) run.advance_to(until);
    });
}

BENCHMARK_CAPTURE(tree, 30000, 30'000)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(tree, 100000, 100'000)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(tree, 1000000, 1'000'000)->Apply(one_thread);
BENCHMARK_CAPTURE(tree, angle_0.2, 100'000, 0.2)->Apply(one_thread);
BENCHMARK_CAPTURE(tree, angle_0.35, 100'000, 0.35)->Apply(one_thread);
BENCHMARK_CAPTURE(tree, angle_0.7, 100'000, 0.7)->Apply(one_thread);
BENCHMARK_CAPTURE(ensemble, alone, Collisions::none)->Apply(one_thread);
BENCHMARK_CAPTURE(ensemble, colliding, Collisions::merge)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
