#pragma once

#include <functional>

namespace nebula {

/// Runs tasks one after another, in the order given, and never within post(). When it is destroyed,
/// a task that has begun is finished and the others are dropped.
class TaskQueue {
public:
    TaskQueue() = default;
    TaskQueue(const TaskQueue&) = delete;
    TaskQueue& operator=(const TaskQueue&) = delete;
    virtual ~TaskQueue() = default;

    /// The task must not throw.
    virtual void post(std::function<void()> task) = 0;

    /// Returns once all that was posted is done.
    virtual void wait() = 0;
};

}  // namespace nebula
