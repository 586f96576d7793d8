#include "bake/model.h"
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
    measure(state, face_count * 1024 * 1024,
            [&] { benchmark::DoNotOptimize(bake_model(planet, 129, 1024)); });
}

BENCHMARK(mesh)->Apply(one_and_two_threads);
BENCHMARK(bake)->Apply(one_and_two_threads);

}  // namespace
}  // namespace nebula::bench
