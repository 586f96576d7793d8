#pragma once

#include <cstddef>
#include <functional>

namespace nebula {

using RangeTask = std::function<void(std::size_t begin, std::size_t end)>;

namespace detail {
void run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task);
}

/// Calls task(begin, end) on ranges that cover 0..count, each starting at a multiple of `grain`
/// and at most that long. The ranges do not depend on the number of threads. Work of one grain
/// runs inline and pays nothing for threading.
template <class Task>
void parallel_for(std::size_t count, std::size_t grain, const Task& task) {
    if (count > grain) {
        detail::run_in_parallel(count, grain, std::cref(task));
    } else if (count > 0) {
        task(std::size_t{0}, count);
    }
}

int core_count();

/// Runs `work` with at most this many threads under it; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace nebula
