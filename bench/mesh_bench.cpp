#include <sys/resource.h>

#include "bake/mesh/cube_sphere.h"
#include "bake/textures/planet_textures.h"
#include "export/model/model_export.h"
#include "presets/presets.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

/// Resolution 256 with normals, from three layers of five octaves.
void mesh(benchmark::State& state) {
    const Planet planet({.layers = {{.name = "base", .seed = 1},
                                    {.seed = 2, .frequency = 3, .mask = "base"},
                                    {.kind = LayerKind::ridged, .seed = 3, .mask = "base"}}});
    measure(state, face_count * 256 * 256,
            [&] { benchmark::DoNotOptimize(build_mesh(planet, 256)); });
}

/// The earth preset with 1024-pixel faces.
void bake(benchmark::State& state) {
    const Planet planet(make_preset("earth", 1));
    const SurfaceMesh surface = surface_mesh(build_mesh(planet, 129));
    const std::vector<Vec3f> tangents = mesh_tangents(surface);
    measure(state, face_count * 1024 * 1024,
            [&] { benchmark::DoNotOptimize(bake_textures(planet, surface, tangents, 1024)); });
}

/// The same with every part, at resolution 256, from its settings to a file. The peak is that of
/// the process, so run it alone.
void export_earth(benchmark::State& state) {
    const ExportOptions options{.format = static_cast<ModelFormat>(state.range(0)),
                                .resolution = 256,
                                .texture_size = 1024};
    const auto path =
        std::filesystem::temp_directory_path() / ("nebula-bench" + extension_of(options.format));
    while (state.KeepRunning()) export_planet(Planet(make_preset("earth", 1)), options, path);
    std::filesystem::remove(path);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
    state.SetLabel(extension_of(options.format));
}

BENCHMARK(export_earth)
    ->Arg(0)
    ->Arg(2)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime()
    ->Iterations(3);
BENCHMARK(mesh)->Apply(one_and_two_threads);
BENCHMARK(bake)->Apply(one_and_two_threads);

}  // namespace
}  // namespace nebula::bench
