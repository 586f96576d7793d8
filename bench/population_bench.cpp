#include <benchmark/benchmark.h>

#include "planet/shape/survey.h"
#include "population/population.h"
#include "population/scatter/scatter.h"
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

/// All but grass and pebbles within 100 m, in the densest forest of a survey.
void scatter_within_100m(benchmark::State& state) {
    const Planet planet(make_preset("tectonic", 7));
    const std::span places = std::span(survey_directions()).first(20000);
    const std::vector<Material> materials = planet.materials(places, Sea::filled, 3e-5);
    const auto densest = std::ranges::max_element(
        materials, {}, [](const Material& one) { return one.cover.trees * (1 - one.cover.dry); });
    const Vec3 forest =
        normalize(Vec3(places[static_cast<std::size_t>(densest - materials.begin())]));
    std::vector<ScatterKind> kinds = scatter_kinds(planet);
    std::erase_if(kinds, [](const ScatterKind& kind) { return kind.is_ground_cover(); });
    while (state.KeepRunning()) {
        std::size_t count = 0;
        for (const auto& props : scatter_near(planet, kinds, forest, 100)) count += props.size();
        state.counters["placed"] = static_cast<double>(count);
    }
}

BENCHMARK(scatter_within_100m)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace nebula::bench
