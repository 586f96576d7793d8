// Takes the place of tbb.cpp under ThreadSanitizer, which cannot see how TBB synchronizes.
#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <utility>

#include "platform/threads.h"

namespace nebula {
namespace {

thread_local bool works_alone = false;

void with_solitude(bool alone, const std::function<void()>& work) {
    struct Restorer {
        bool was;
        ~Restorer() { works_alone = was; }
    } const restorer{std::exchange(works_alone, alone)};
    work();
}

}  // namespace

void detail::run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        with_solitude(true, [&] {
            // Relaxed, so that taking a range orders nothing and hides no race.
            for (std::size_t begin = 0;
                 (begin = next.fetch_add(grain, std::memory_order_relaxed)) < count;)
                task(begin, std::min(count, begin + grain));
        });
    };
    if (works_alone) return work();
    std::future<void> helper = std::async(std::launch::async, work);
    work();
    helper.get();
}

int core_count() {
    return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

void with_threads(int threads, const std::function<void()>& work) {
    with_solitude(threads == 1, work);
}

}  // namespace nebula
