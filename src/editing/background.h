#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

#include "core/work/progress.h"
#include "editing/host.h"

namespace nebula {

/// Works on the latest task it was given, on a queue of its own. Tasks that it has not begun are
/// dropped.
template <class Result>
class Background {
public:
    /// What a running task may ask and do.
    struct Channel {
        Background& owner;

        /// A newer task waits, or the owner is going away.
        bool is_stale() const { return owner.stale_; }
        bool is_closing() const { return owner.closing_; }

        /// Cancels work that is stale, but for its first moments. A quick task then finishes, or a
        /// steady drag would never get a result.
        Progress progress() const {
            return Progress([this, grace = std::chrono::steady_clock::now() +
                                           std::chrono::milliseconds(120)](double /*share*/) {
                return !is_stale() || std::chrono::steady_clock::now() < grace;
            });
        }

        /// Until it is stale, or for so long at most.
        void pause(std::chrono::milliseconds most) const {
            std::unique_lock lock(owner.mutex_);
            owner.became_stale_.wait_for(lock, most, [&] { return is_stale(); });
        }

        /// Replaces any result that has not been taken.
        void publish(Result result) const {
            {
                const std::scoped_lock lock(owner.mutex_);
                owner.result_ = std::move(result);
            }
            if (owner.wake_) owner.wake_();
        }
    };

    /// It must not throw, but for running out of memory.
    using Task = std::function<void(const Channel&)>;

    explicit Background(const Host& host) : wake_(host.wake), queue_(host.make_queue()) {}
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() {
        const std::scoped_lock lock(mutex_);
        closing_ = stale_ = true;
        became_stale_.notify_all();
    }

    /// An empty task only makes the running one stale.
    void start(Task task) {
        std::unique_lock lock(mutex_);
        next_ = std::move(task);
        const bool is_posted = stale_.exchange(true);
        became_stale_.notify_all();
        lock.unlock();
        if (!is_posted) queue_->post([this] { serve(); });
    }

    /// Throws std::bad_alloc, once, if a task has.
    std::optional<Result> take() {
        if (lacked_memory_.exchange(false)) throw std::bad_alloc();
        const std::scoped_lock lock(mutex_);
        return std::exchange(result_, std::nullopt);
    }

    /// Until all that it was given is done, and the result is taken.
    bool is_busy() const {
        const std::scoped_lock lock(mutex_);
        return working_ || stale_ || result_;
    }

    void wait() { queue_->wait(); }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        if (closing_) return;
        Task task = std::exchange(next_, {});
        stale_ = false;
        working_ = true;
        lock.unlock();
        try {
            if (task) task(Channel{*this});
        } catch (const std::bad_alloc&) {
            lacked_memory_ = true;
        }
        task = {};
        lock.lock();
        working_ = false;
    }

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable became_stale_;
    Task next_;
    std::optional<Result> result_;
    std::atomic<bool> stale_ = false;
    std::atomic<bool> closing_ = false;
    std::atomic<bool> lacked_memory_ = false;
    bool working_ = false;
    std::unique_ptr<TaskQueue> queue_;  ///< Last, so that its task ends while all else is there.
};

}  // namespace nebula
