#pragma once

#include <benchmark/benchmark.h>

#include "core/work/parallel.h"
#include "sphere_points.h"

namespace nebula::bench {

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
