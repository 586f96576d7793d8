#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "core/work/progress.h"

namespace nebula {

/// Bakes things on other threads, for a thread that draws, and never waits unless it chooses to.
class BakeQueue {
public:
    /// Runs on the drawing thread, to hand a result over.
    using Delivery = std::function<void()>;

    struct Order {
        std::uint64_t id = 0;  ///< The same for the same work.
        double urgency = 0;
        /// Its Progress cancels it when the queue is destroyed.
        std::function<Delivery(const Progress&)> work;
    };

    /// 0 threads means one for each core.
    explicit BakeQueue(int threads);

    /// Replaces all orders that have not been started, so stale work is never done.
    void set_orders(std::vector<Order> orders);

    /// Makes the deliveries that are ready, and returns how many. Throws what the work threw.
    std::size_t deliver();

    /// Until a delivery is ready, or a hundredth of a second at most. With `drained`, also until
    /// few orders are left, or a tenth of a second.
    void wait(bool drained = false);

private:
    void serve(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Order> waiting_;       ///< The most urgent last.
    std::set<std::uint64_t> started_;  ///< And not yet delivered.
    std::vector<std::pair<std::uint64_t, Delivery>> ready_;
    std::vector<std::jthread> workers_;  ///< Last, so that they stop first.
};

}  // namespace nebula
