#pragma once

#include <memory>

#include "core/work/task_queue.h"

namespace nebula {

/// A queue with a thread of its own.
std::unique_ptr<TaskQueue> start_thread_queue();

}  // namespace nebula
