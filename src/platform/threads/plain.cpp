// Takes the place of tbb.cpp in builds without TBB, and under ThreadSanitizer, which cannot see how
// TBB synchronizes.
#include <algorithm>
#include <thread>

#include "platform/threads.h"
#include "platform/threads/thread_pool.h"

namespace nebula {

void detail::run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task) {
    thread_pool::run_loop(count, grain, task);
}

int core_count() {
    static const auto cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
    return cores;
}

void with_threads(int threads, const std::function<void()>& work) {
    thread_pool::with_limit(threads > 0 ? std::min(threads, core_count()) : core_count(), work);
}

}  // namespace nebula
