#include "platform/threads/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace nebula::thread_pool {
namespace {

class Pool;

/// A loop or a limit, in the tree of those that are open. The pool's mutex guards `threads`.
struct Scope {
    Pool* pool = nullptr;
    Scope* outer = nullptr;
    int limit = 0;    ///< No greater than the outer one's.
    int threads = 1;  ///< At work anywhere under it, or waiting there.
};

/// A plain pointer, since MinGW frees a thread's variables before it runs their destructors.
thread_local Scope* current_scope = nullptr;

class InScope {
public:
    explicit InScope(Scope& scope) : before_(std::exchange(current_scope, &scope)) {}
    InScope(const InScope&) = delete;
    InScope& operator=(const InScope&) = delete;
    ~InScope() { current_scope = before_; }

private:
    Scope* before_;
};

struct Loop {
    Scope scope;
    std::size_t count;
    std::size_t grain;
    const RangeTask& task;
    /// Relaxed, so that taking a range orders nothing and hides no race from ThreadSanitizer.
    std::atomic<std::size_t> next = grain;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;

    bool has_ranges() const { return next.load(std::memory_order_relaxed) < count; }
    std::size_t take_range() { return next.fetch_add(grain, std::memory_order_relaxed); }

    void work_from(std::size_t begin) {
        const InScope inside(scope);
        try {
            for (; begin < count; begin = take_range()) task(begin, std::min(count, begin + grain));
        } catch (...) {
            next.store(count, std::memory_order_relaxed);
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    }
};

class Pool {
public:
    explicit Pool(int threads) : root_{.pool = this, .limit = threads} {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    ~Pool() {
        {
            const std::scoped_lock lock(mutex_);
            closing_ = true;
            announce();
        }
        for (std::thread& worker : workers_) worker.join();
    }

    Scope& root() { return root_; }

    void run(Loop& loop) {
        std::unique_lock lock(mutex_);
        loops_.push_back(&loop);
        announce();
        start_worker_if_needed();
        lock.unlock();
        loop.work_from(0);
        lock.lock();
        std::erase(loops_, &loop);
        // It helps only within its own loop. Other work might want a lock that its caller holds.
        while (loop.scope.threads > 1) help_or_wait(lock, &loop.scope);
    }

private:
    /// Whether a thread that is counted in `home`, or nowhere, may come down to help with a loop.
    static bool may_join(const Loop& loop, const Scope* home) {
        for (const Scope* scope = &loop.scope; scope != home; scope = scope->outer) {
            if (scope == nullptr || scope->threads >= scope->limit) return false;
        }
        return loop.has_ranges();
    }

    /// The oldest, which is likely to have the most work in it.
    Loop* loop_to_join(const Scope* home) const {
        const auto found =
            std::ranges::find_if(loops_, [&](const Loop* loop) { return may_join(*loop, home); });
        return found == loops_.end() ? nullptr : *found;
    }

    void help_or_wait(std::unique_lock<std::mutex>& lock, const Scope* home) {
        Loop* loop = loop_to_join(home);
        if (loop == nullptr) return wait_for_change(lock);
        const auto count_in = [&](int change) {
            for (Scope* scope = &loop->scope; scope != home; scope = scope->outer)
                scope->threads += change;
        };
        count_in(1);
        start_worker_if_needed();
        lock.unlock();
        loop->work_from(loop->take_range());
        lock.lock();
        count_in(-1);
        announce();
    }

    /// One at a time: each worker starts the next, so a short loop pays for few.
    void start_worker_if_needed() {
        const bool all_are_busy = std::ssize(workers_) < root_.threads;
        if (!all_are_busy || loop_to_join(nullptr) == nullptr) return;
        try {
            workers_.emplace_back([this] {
                std::unique_lock lock(mutex_);
                while (!closing_) help_or_wait(lock, nullptr);
            });
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): fewer do the same work.
        }
    }

    void announce() {
        changes_.fetch_add(1, std::memory_order_relaxed);
        changed_.notify_all();
    }

    /// Loops often come in quick succession, and waking a thread takes longer than some of them.
    void wait_for_change(std::unique_lock<std::mutex>& lock) {
        const auto has_changed = [this, seen = changes_.load(std::memory_order_relaxed)] {
            return changes_.load(std::memory_order_relaxed) != seen;
        };
        lock.unlock();
        const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
        while (!has_changed() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
        lock.lock();
        changed_.wait(lock, has_changed);
    }

    Scope root_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<std::size_t> changes_ = 0;
    std::vector<Loop*> loops_;
    std::vector<std::thread> workers_;
    bool closing_ = false;
};

}  // namespace

void with_limit(int threads, const std::function<void()>& work) {
    if (Scope* outer = current_scope) {
        Scope scope{outer->pool, outer, std::min(threads, outer->limit)};
        const InScope inside(scope);
        return work();
    }
    Pool pool(threads);
    const InScope inside(pool.root());
    work();
}

void with_lasting_threads(const std::function<void()>& work) {
    if (current_scope != nullptr) return work();
    static Pool* const pool = new Pool(core_count());
    const InScope inside(pool->root());
    work();
}

void run_loop(std::size_t count, std::size_t grain, const RangeTask& task) {
    Scope* outer = current_scope;
    if (outer == nullptr) return with_limit(core_count(), [&] { run_loop(count, grain, task); });
    Loop loop{{outer->pool, outer, outer->limit}, count, grain, task};
    outer->limit > 1 ? outer->pool->run(loop) : loop.work_from(0);
    if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace nebula::thread_pool
