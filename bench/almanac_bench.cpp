#include <sys/resource.h>

#include <benchmark/benchmark.h>

#include "almanac/almanac.h"
#include "import/importers.h"
#include "scene/starlight.h"

namespace nebula::bench {
namespace {

/// Of the Earth in the solar system's example, for so many years. `peak_MB` is of the whole
/// process.
void almanac_of_years(benchmark::State& state) {
    const Scene scene = open_scene(disk_sources(), NEBULA_SOURCE "/examples/solar-system.toml");
    const AlmanacRequest request{find_body(scene.system, "Earth"),
                                 static_cast<double>(state.range(0)) * si::year};
    for ([[maybe_unused]] auto round : state)
        state.counters["events"] = static_cast<double>(
            make_almanac(Simulation(scene.system), sky_lights_of(scene), request).events.size());
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
}
BENCHMARK(almanac_of_years)
    ->Arg(10)
    ->Arg(100)
    ->Arg(400)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);

}  // namespace
}  // namespace nebula::bench
