#include <benchmark/benchmark.h>

#include "population/population.h"
#include "presets/presets.h"

namespace nebula::bench {
namespace {

/// A town, a forest and boats on the earth preset, on every core. Sizes shrink as the count grows,
/// so that the planet is as crowded.
void place_props(benchmark::State& state) {
    const std::int64_t count = state.range(0);
    const double scale = 0.06 * std::sqrt(1e5 / static_cast<double>(count));
    PlanetSettings settings = make_preset("earth", 7);
    settings.population = {
        .groups = {{.kind = GroupKind::city, .count = count / 10, .scale = scale},
                   {.kind = GroupKind::forest, .count = count * 88 / 100, .scale = scale},
                   {.kind = GroupKind::ocean_stations, .count = count / 50, .scale = scale}}};
    const Planet planet(settings);
    while (state.KeepRunning())
        state.counters["placed"] = static_cast<double>(populate(planet).size());
}

BENCHMARK(place_props)
    ->Arg(100000)
    ->Arg(1000000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->MinTime(2);

}  // namespace
}  // namespace nebula::bench
