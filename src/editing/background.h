#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace nebula {

/// Called on a worker's thread when it has something new, so that the owner can look at once.
using Wake = std::function<void()>;

/// A thread that works on the latest task it was given. Tasks that it has not begun are dropped.
template <class Result>
class Background {
public:
    /// What a running task may ask and do.
    struct Channel {
        Background& owner;

        /// A newer task waits, or the owner is going away.
        bool is_stale() const { return owner.stale_; }
        bool is_closing() const { return owner.closing_; }

        /// Replaces any result that has not been taken.
        void publish(Result result) const {
            {
                const std::scoped_lock lock(owner.mutex_);
                owner.result_ = std::move(result);
            }
            if (owner.wake_) owner.wake_();
        }
    };

    /// It must not throw.
    using Task = std::function<void(const Channel&)>;

    explicit Background(Wake wake = {}) : wake_(std::move(wake)), thread_([this] { serve(); }) {}
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() {
        closing_ = true;
        start({});
        thread_.join();
    }

    /// An empty task only makes the running one stale.
    void start(Task task) {
        const std::scoped_lock lock(mutex_);
        next_ = std::move(task);
        stale_ = true;
        changed_.notify_all();
    }

    std::optional<Result> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(result_, std::nullopt);
    }

    /// Until all that it was given is done, and the result is taken.
    bool is_busy() const {
        const std::scoped_lock lock(mutex_);
        return working_ || stale_ || result_;
    }

    void wait() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !working_ && !stale_; });
    }

private:
    void serve() {
        std::unique_lock lock(mutex_);
        while (!closing_) {
            changed_.wait(lock, [&] { return stale_.load(); });
            if (closing_) return;
            Task task = std::exchange(next_, {});
            stale_ = false;
            working_ = true;
            lock.unlock();
            if (task) task(Channel{*this});
            task = {};
            lock.lock();
            working_ = false;
            changed_.notify_all();
        }
    }

    Wake wake_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Task next_;
    std::optional<Result> result_;
    std::atomic<bool> stale_ = false;
    std::atomic<bool> closing_ = false;
    bool working_ = false;
    std::thread thread_;  ///< Last, so that it starts when all else is there.
};

}  // namespace nebula
