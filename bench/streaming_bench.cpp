#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <thread>

#include <benchmark/benchmark.h>

// The public Planet shares its name with the inner one, which other benchmarks use.
#define nebula published  // NOLINT(readability-identifier-naming)
#include <nebula/nebula.hpp>
#undef nebula

namespace {

double resident_megabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(getpagesize()) / 1e6;
}

/// A minute at 100 m/s, 5 m over the forests of an Earth, in real time at 60 frames a second. It
/// times the call that the game's thread makes. `late` is the share of frames in which the patch
/// under the camera was not of the finest level.
void streaming_at_100_meters_a_second(benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    const published::Planet planet = published::Planet::make("tectonic", 3, {"radius=6371km"});
    const auto direction = [](double meters) {
        return published::Vector{std::cos(meters / 6371e3), 0.8 * std::sin(meters / 6371e3),
                                 0.6 * std::sin(meters / 6371e3)};
    };
    double start = 0;
    while (planet.props_near(direction(start), 50)->count < 60 ||
           planet.props_near(direction(start + 5000), 50)->count < 60)
        start += 1e5;
    const auto camera = [&](int frame) {
        published::Vector point = direction(start + frame * 100.0 / 60);
        const double distance = planet.heights({point})[0] + 5;
        for (double& part : point) part *= distance;
        return point;
    };
    published::Stream stream(planet, {.ground_cover = static_cast<int>(state.range(0))});
    std::vector<const nebula_piece*> held = stream.complete(camera(0)).added;
    constexpr int frames = 3600;
    std::vector<double> times;
    double added = 0;
    double late = 0;
    for ([[maybe_unused]] auto round : state) {
        const Clock::time_point first = Clock::now();
        for (int frame = 1; frame <= frames; ++frame) {
            const published::Vector eye = camera(frame);
            std::this_thread::sleep_until(first + std::chrono::microseconds(frame * 16667));
            const Clock::time_point before = Clock::now();
            const published::Stream::Changes changes = stream.update(eye);
            times.push_back(
                std::chrono::duration<double, std::milli>(Clock::now() - before).count());
            for (const nebula_piece* piece : changes.dropped) std::erase(held, piece);
            held.insert(held.end(), changes.added.begin(), changes.added.end());
            added += static_cast<double>(changes.added.size());
            late += std::ranges::none_of(
                        held,
                        [&](const nebula_piece* piece) {
                            return piece->patch.level == 19 &&
                                   std::hypot(eye[0] - piece->origin[0], eye[1] - piece->origin[1],
                                              eye[2] - piece->origin[2]) < piece->reach + 2;
                        })
                        ? 1
                        : 0;
            if (frame == frames / 3) state.counters["MB_at_20s"] = resident_megabytes();
        }
    }
    std::ranges::sort(times);
    state.counters["MB_at_60s"] = resident_megabytes();
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["p99_ms"] = times[times.size() * 99 / 100];
    state.counters["worst_ms"] = times.back();
    state.counters["pieces"] = static_cast<double>(held.size());
    state.counters["added_a_second"] = added / 60;
    state.counters["late"] = late / frames;
}
BENCHMARK(streaming_at_100_meters_a_second)
    ->ArgName("ground_cover")
    ->Arg(0)
    ->Arg(1)
    ->Unit(benchmark::kSecond)
    ->Iterations(1);

}  // namespace
