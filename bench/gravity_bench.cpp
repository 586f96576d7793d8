

#include "core/math/hash.h"
#include "prediction/recorder.h"
#include "simulation/analysis/stability.h"
#include "systems.h"
#include "workloads.h"

/// rebound_peer.py has the same systems. Items are steps unless it says otherwise.
namespace nebula::bench {
namespace {

void leapfrog(benchmark::State& state, Collisions collisions) {
    take_steps(state, sun_and_planets(Method::leapfrog, si::day, collisions), 100'000);
}

void rk4(benchmark::State& state) {
    take_steps(state, sun_and_planets(Method::rk4, si::day / 4, Collisions::none), 10'000);
}

/// The error is the largest of 100 readings.
void thousand_years(benchmark::State& state, Method method, Collisions collisions) {
    const System system = sun_and_planets(method, 4 * si::day, collisions);
    double error = 0;
    measure(state, 1, [&] {
        Simulation simulation(system);
        for (int reading = 1; reading <= 100; ++reading) {
            simulation.advance_to(system.time + reading * 3652 * si::day);
            error = std::max(error, *simulation.energy_error());
        }
    });
    state.counters["energy_error"] = error;
}

void wisdom_holman(benchmark::State& state, Collisions collisions) {
    thousand_years(state, Method::wisdom_holman, collisions);
}

void adaptive(benchmark::State& state, Collisions collisions) {
    thousand_years(state, Method::adaptive, collisions);
}

void direct_sum(benchmark::State& state, Collisions collisions) {
    System system{.gravitational_constant = 1, .integrator = Method::leapfrog, .step = 1e-3};
    system.collisions = collisions;
    for (std::size_t i = 0; i < 4096; ++i) {
        Random random(1, i);
        const auto point = [&] {
            return Vec3{random.uniform(), random.uniform(), random.uniform()};
        };
        system.bodies.push_back({.name = std::to_string(i),
                                 .mass = 1.0 / 4096,
                                 .gm = 1.0 / 4096,
                                 .radius = 1e-6,
                                 .state = {point(), point() - 0.5}});
    }
    take_steps(state, system, 4);
}

enum class Watch { nothing, events, stability };

/// A disk of light bodies around a star, or a cluster of equals, where every sphere of influence
/// is large.
SystemSettings crowd_of(std::size_t count, bool cluster) {
    SystemSettings settings{.gravitational_constant = 1, .step = cluster ? 1e-3 : 0.02};
    if (!cluster) settings.bodies.push_back({.name = "Star", .mass = 1});
    for (std::size_t i = 0; i < count; ++i) {
        Random random(2, i);
        const auto point = [&] {
            return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        };
        BodySettings body{.name = std::to_string(i), .radius = 1e-7};
        body.mass = cluster ? 1 / static_cast<double>(count) : random.uniform(1e-9, 1e-6);
        if (cluster) {
            body.position = point();
            body.velocity = point() * 0.6;
        } else {
            body.orbit = {.around = {"Star"},
                          .semi_major_axis = random.uniform(1, 4),
                          .eccentricity = random.uniform(0, 0.1),
                          .inclination = random.uniform(0, 3),
                          .ascending_node = random.uniform(0, 360),
                          .true_anomaly = random.uniform(0, 360)};
        }
        settings.bodies.push_back(body);
    }
    return settings;
}

void crowd(benchmark::State& state, Watch watch) {
    const SystemSettings settings =
        crowd_of(static_cast<std::size_t>(state.range(1)), state.range(2) != 0);
    const System system = build_system(settings);
    constexpr std::size_t steps = 50;
    measure(state, steps, [&] {
        Simulation simulation(system);
        const double until = steps * system.step;
        if (watch == Watch::stability) {
            check_stability(simulation, Family(settings, system), until);
            return;
        }
        const Recorder::EventSink sink = [](const Event& /*event*/) {};
        Recorder(simulation, watch == Watch::events ? sink : nullptr, std::nullopt)
            .advance_to(until);
    });
}

void each_crowd(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"threads", "bodies", "cluster"})
        ->ArgsProduct({{2}, {1000, 4000}, {0, 1}})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

void particles(benchmark::State& state, Collisions collisions, std::int64_t count = 100'000) {
    take_steps(state, sun_and_planets(Method::leapfrog, si::day, collisions, count), 40);
}

BENCHMARK_CAPTURE(leapfrog, alone, Collisions::none)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(leapfrog, colliding, Collisions::merge)->Apply(one_thread);
BENCHMARK(rk4)->Apply(one_thread);
BENCHMARK_CAPTURE(wisdom_holman, alone, Collisions::none)->Apply(one_thread);
BENCHMARK_CAPTURE(wisdom_holman, colliding, Collisions::merge)->Apply(one_thread);
BENCHMARK_CAPTURE(adaptive, alone, Collisions::none)->Apply(one_thread);
BENCHMARK_CAPTURE(adaptive, colliding, Collisions::merge)->Apply(one_thread);
BENCHMARK_CAPTURE(direct_sum, alone, Collisions::none)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(direct_sum, colliding, Collisions::merge)->Apply(one_thread);
BENCHMARK_CAPTURE(crowd, plain, Watch::nothing)->Apply(each_crowd);
BENCHMARK_CAPTURE(crowd, events, Watch::events)->Apply(each_crowd);
BENCHMARK_CAPTURE(crowd, stability, Watch::stability)->Apply(each_crowd);
BENCHMARK_CAPTURE(particles, alone, Collisions::none)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(particles, colliding, Collisions::merge)->Apply(one_thread);
BENCHMARK_CAPTURE(particles, million, Collisions::none, 1'000'000)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
