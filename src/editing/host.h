#pragma once

#include <functional>
#include <memory>

#include "core/graphics_context.h"
#include "core/work/task_queue.h"

namespace nebula {

/// What the program around the editor hands it, since it has no threads or graphics of its own. Its
/// files come with the Project.
struct Host {
    /// Each kind of slow work asks for one.
    std::function<std::unique_ptr<TaskQueue>()> make_queue;

    /// Called within a task of the queue that will draw with it. Throws Failure.
    std::function<std::unique_ptr<GraphicsContext>()> make_context;

    /// Called within a task when it has something new, so that the owner can look at once. It may
    /// be empty.
    std::function<void()> wake;
};

}  // namespace nebula
