#include <libnoise/noise.h>

#include "workloads.h"

namespace nebula::bench {
namespace {

void libnoise_perlin(benchmark::State& state) {
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(8);
    const std::vector<Vec3f> points = sphere_points();
    std::vector<double> heights(points.size());
    measure(state, points.size(), [&] {
        for (std::size_t i = 0; i < points.size(); ++i) {
            heights[i] = perlin.GetValue(points[i].x, points[i].y, points[i].z);
        }
    });
}

BENCHMARK(libnoise_perlin)->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
