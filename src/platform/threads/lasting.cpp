// Takes the place of plain.cpp in a browser, where a thread is slow to start and the program is
// never unloaded.
#include <algorithm>
#include <thread>

#include "platform/threads.h"
#include "platform/threads/thread_pool.h"

namespace nebula {

void detail::run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task) {
    thread_pool::with_lasting_threads([&] { thread_pool::run_loop(count, grain, task); });
}

int core_count() {
    // Each thread is a worker with its own copy of the scripts, so more would cost much memory.
    constexpr unsigned most = 8;
    static const auto cores =
        static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, most));
    return cores;
}

void with_threads(int threads, const std::function<void()>& work) {
    thread_pool::with_lasting_threads(
        [&] { thread_pool::with_limit(threads > 0 ? threads : core_count(), work); });
}

}  // namespace nebula
