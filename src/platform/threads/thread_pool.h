#pragma once

#include <cstddef>
#include <functional>

#include "platform/threads.h"

/// Parallel loops in standard C++ alone, for builds without TBB.
///
/// The outermost of these calls owns the threads. It starts them as loops need them, and has joined
/// them all when it returns. So nothing is left to hang a program that exits or unloads the
/// library.
namespace nebula::thread_pool {

/// Runs `work` with at most this many threads under it, this one included. Limits around it hold
/// too.
void with_limit(int threads, const std::function<void()>& work);

/// Runs `work` with threads that all such calls share, and that are never ended. Within another of
/// these calls it only runs the work.
void with_lasting_threads(const std::function<void()>& work);

/// As parallel_for(). The first range is always done by this thread. Outside any with_limit(),
/// there is a thread for each core.
void run_loop(std::size_t count, std::size_t grain, const RangeTask& task);

}  // namespace nebula::thread_pool
