#include "core/work/thread_queue.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace nebula {
namespace {

class ThreadQueue : public TaskQueue {
public:
    void post(std::function<void()> task) override {
        const std::scoped_lock lock(mutex_);
        // Many queues are never used, and in a browser a thread is slow to start.
        if (!thread_.joinable()) thread_ = std::jthread(std::bind_front(&ThreadQueue::serve, this));
        waiting_.push_back(std::move(task));
        ++unfinished_;
        changed_.notify_all();
    }

    void wait() override {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return unfinished_ == 0; });
    }

private:
    void serve(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) &&
               !stop.stop_requested()) {
            std::function<void()> task = std::move(waiting_.front());
            waiting_.pop_front();
            lock.unlock();
            std::exchange(task, {})();
            lock.lock();
            --unfinished_;
            changed_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::function<void()>> waiting_;
    std::size_t unfinished_ = 0;
    std::jthread thread_;  ///< Last, so that it stops first.
};

}  // namespace

std::unique_ptr<TaskQueue> start_thread_queue() {
    return std::make_unique<ThreadQueue>();
}

}  // namespace nebula
