#include "planet/shape/height_field.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

void noise(benchmark::State& state, const Layer& layer) {
    const HeightField field({layer}, 0);
    const std::vector<Vec3f> points = sphere_points();
    std::vector<float> heights(points.size());
    measure(state, points.size(), [&] { field.sample(points, heights); });
}

BENCHMARK_CAPTURE(noise, fractal, Layer{.octaves = 8})->Apply(one_and_two_threads);
BENCHMARK_CAPTURE(noise, ridged, Layer{.kind = LayerKind::ridged, .octaves = 8})->Apply(one_thread);
BENCHMARK_CAPTURE(noise, cellular, Layer{.kind = LayerKind::cellular, .octaves = 1})
    ->Apply(one_thread);
BENCHMARK_CAPTURE(noise, craters_100, Layer{.kind = LayerKind::craters, .count = 100})
    ->Apply(one_thread);
BENCHMARK_CAPTURE(noise, craters_10000, Layer{.kind = LayerKind::craters, .count = 10000})
    ->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
