#include "planet/height_field.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

void noise(benchmark::State& state, LayerKind kind) {
    const HeightField field({.layers = {{.kind = kind, .octaves = 8}}});
    const std::vector<Vec3f> points = sphere_points();
    std::vector<float> heights(points.size());
    measure(state, points.size(), [&] { field.sample(points, heights); });
}

BENCHMARK_CAPTURE(noise, fractal, LayerKind::fractal)->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(noise, ridged, LayerKind::ridged)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
