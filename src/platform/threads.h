#pragma once

#include <cstddef>
#include <functional>

namespace nebula {

using RangeTask = std::function<void(std::size_t begin, std::size_t end)>;

namespace detail {
/// What parallel_for() does with more than one grain of work.
void run_in_parallel(std::size_t count, std::size_t grain, const RangeTask& task);
}  // namespace detail

int core_count();

/// Runs `work` with at most this many threads under it; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace nebula
