#pragma once

#include <cstddef>
#include <functional>

#include "platform/threads.h"

namespace nebula {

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

}  // namespace nebula
