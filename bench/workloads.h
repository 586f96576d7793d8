#pragma once

#include <vector>

#include <benchmark/benchmark.h>

#include "bake/mesh/cube_sphere.h"
#include "core/work/parallel.h"

namespace nebula::bench {

/// The 393,216 vertices of a cube sphere of resolution 256.
inline std::vector<Vec3f> sphere_points() {
    std::vector<Vec3f> points;
    for (std::size_t face = 0; face < face_count; ++face) {
        for (int row = 0; row < 256; ++row) {
            for (int column = 0; column < 256; ++column) {
                points.push_back(face_direction(face, Vec2(column, row) / 127.5 - 1.0));
            }
        }
    }
    return points;
}

/// Times `work`, which handles `items` things, on as many threads as the first argument says.
template <class Work>
void measure(benchmark::State& state, std::size_t items, const Work& work) {
    with_threads(static_cast<int>(state.range(0)), [&] {
        while (state.KeepRunning()) {
            work();
            benchmark::ClobberMemory();
        }
    });
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

inline void one_thread(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("threads")->Arg(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

inline void one_and_two_threads(benchmark::internal::Benchmark* benchmark) {
    benchmark->Apply(one_thread)->Arg(2);
}

}  // namespace nebula::bench
