#include <FastNoise/FastNoise.h>

#include "workloads.h"

namespace nebula::bench {
namespace {

template <class Node>
FastNoise::SmartNode<> of_unit_size() {
    auto node = FastNoise::New<Node>();
    node->SetScale(1);
    return node;
}

template <class Fractal>
FastNoise::SmartNode<> eight_octaves() {
    auto node = FastNoise::New<Fractal>();
    node->SetSource(of_unit_size<FastNoise::Simplex>());
    node->SetOctaveCount(8);
    return node;
}

/// It gets its points as it likes them best, with each coordinate in a list of its own.
void fastnoise(benchmark::State& state, FastNoise::SmartNode<> (*make)()) {
    const auto node = make();
    const std::vector<Vec3f> points = sphere_points();
    std::array<std::vector<float>, 3> lists;
    for (const Vec3f& point : points) {
        for (int axis = 0; axis < 3; ++axis)
            lists[static_cast<std::size_t>(axis)].push_back(point[axis]);
    }
    std::vector<float> heights(points.size());
    measure(state, points.size(), [&] {
        node->GenPositionArray3D(heights.data(), static_cast<int>(heights.size()), lists[0].data(),
                                 lists[1].data(), lists[2].data(), 0, 0, 0, 1);
    });
}

BENCHMARK_CAPTURE(fastnoise, fractal, eight_octaves<FastNoise::FractalFBm>)->Apply(one_thread);
BENCHMARK_CAPTURE(fastnoise, ridged, eight_octaves<FastNoise::FractalRidged>)->Apply(one_thread);
BENCHMARK_CAPTURE(fastnoise, cellular, of_unit_size<FastNoise::CellularDistance>)
    ->Apply(one_thread);

}  // namespace
}  // namespace nebula::bench
