#include "platform/threads.h"

#include <algorithm>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace nebula {

void detail::run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task) {
    tbb::parallel_for(std::size_t{0}, (count + grain - 1) / grain, [&](std::size_t chunk) {
        task(chunk * grain, std::min(count, (chunk + 1) * grain));
    });
}

int core_count() {
    return tbb::info::default_concurrency();
}

void with_threads(int threads, const std::function<void()>& work) {
    const int cores = core_count();
    tbb::task_arena arena(threads > 0 ? std::min(threads, cores) : cores);
    arena.execute(work);
}

}  // namespace nebula
