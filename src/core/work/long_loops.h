#pragma once

#include <atomic>
#include <thread>

#include "core/work/parallel.h"
#include "core/work/progress.h"

/// Loops that can be canceled in the middle.
namespace nebula {

/// As parallel_for(), with a report after each range that this thread does. Ranges are handed out
/// one at a time, so this thread has one, and can stop the others, until the last is taken.
template <class Task>
void parallel_for(std::size_t count, std::size_t grain, const Progress& progress,
                  const Task& task) {
    const std::thread::id reporter = std::this_thread::get_id();
    const auto workers =
        std::min((count + grain - 1) / grain, static_cast<std::size_t>(core_count()));
    std::atomic<std::size_t> next = 0;
    parallel_for(workers, 1, [&](std::size_t /*worker*/, std::size_t /*end*/) {
        try {
            for (std::size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
                task(begin, std::min(begin + grain, count));
                if (std::this_thread::get_id() == reporter)
                    progress.item(std::min(next.load(), count) - 1, count).report(0);
            }
        } catch (...) {
            next = count;
            throw;
        }
    });
    progress.report(1);
}

/// For a loop of quick steps, at each of which a report would take longer than the step.
inline void report_seldom(const Progress& progress, std::size_t step, std::size_t steps) {
    if (step % 16384 == 0) progress.report(static_cast<double>(step) / static_cast<double>(steps));
}

}  // namespace nebula
