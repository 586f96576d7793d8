#include <filesystem>
#include <random>

#include "bake/maps/map_layouts.h"
#include "core/disk.h"
#include "export/atlas/atlas.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/planet_cache.h"
#include "presets/presets.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

/// All that a first height waits for.
void world(benchmark::State& state) {
    PlanetSettings settings = make_preset("tectonic", 3);
    settings.geography->resolution = state.range(0);
    settings.climate.reset();
    while (state.KeepRunning()) benchmark::DoNotOptimize(Shape(settings).highest());
    state.counters["nodes"] = static_cast<double>(6 * state.range(0) * state.range(0));
}

void world_from_cache(benchmark::State& state) {
    const auto folder = std::filesystem::temp_directory_path() /
                        ("nebula-bench-" + std::to_string(std::random_device()()));
    const auto cache = disk_cache(folder);
    const PlanetSettings settings = make_preset("tectonic", 3);
    benchmark::DoNotOptimize(Shape(settings, {}, cache.get()).highest());
    while (state.KeepRunning())
        benchmark::DoNotOptimize(Shape(settings, {}, cache.get()).highest());
    std::filesystem::remove_all(folder);
}

/// Over the whole planet, 39 km apart; or 100 m apart, in patches of land.
void world_heights(benchmark::State& state, bool close) {
    static const Shape shape = [] {
        PlanetSettings settings = make_preset("tectonic", 3);
        settings.ground.reset();
        return Shape(settings);
    }();
    std::vector<Vec3f> points = sphere_points();
    std::vector<float> heights(points.size());
    if (close) {
        shape.ground(points, heights);
        std::vector<Vec3f> patches;
        for (std::size_t i = 0; i < points.size(); i += 1009) {
            if (shape.is_sea(heights[i])) continue;
            const SurfaceGrid::Layout patch = region_layout({points[i], 0.001}, 64);
            for (int k = 0; k < 64 * 64; ++k)
                patches.emplace_back(patch.projection(k % 64, k >> 6U));
        }
        points = patches;
        heights.resize(points.size());
    }
    measure(state, points.size(), [&] { shape.ground(points, heights); });
}

void climate(benchmark::State& state, bool draft) {
    const Shape shape(make_preset("earth", 3));
    const auto heights = [&](std::span<const Vec3f> directions, std::span<float> meters) {
        shape.ground(directions, meters);
        for (float& height : meters) height = 7000 * shape.height_share(height);
    };
    while (state.KeepRunning())
        benchmark::DoNotOptimize(SeasonalClimate({.is_draft = draft}, heights).mean_rain());
}

void atlas(benchmark::State& state) {
    const Planet planet(make_preset("tectonic", 3));
    while (state.KeepRunning()) {
        // It is never committed, so nothing is left.
        OutputSet files({});
        write_atlas(planet, {}, std::filesystem::temp_directory_path(), files);
    }
}

BENCHMARK_CAPTURE(climate, whole, false)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(climate, draft, true)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(atlas)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(world)
    ->ArgName("resolution")
    ->Arg(draft_resolution)
    ->Arg(256)
    ->Arg(810)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(world_from_cache)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(world_heights, globe, false)->Apply(one_thread);
BENCHMARK_CAPTURE(world_heights, land, true)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
