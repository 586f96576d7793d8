#include "bake/bake_queue.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/work/parallel.h"

namespace nebula {

BakeQueue::BakeQueue(int threads) {
    const int cores = core_count();
    for (int i = 0; i < (threads > 0 ? std::min(threads, cores) : cores); ++i) {
        workers_.emplace_back(
            [this](const std::stop_token& stop) { with_threads(1, [&] { serve(stop); }); });
    }
}

void BakeQueue::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const Order order = std::move(waiting_.back());
        waiting_.pop_back();
        if (!started_.insert(order.id).second) continue;
        lock.unlock();
        Delivery delivery;
        try {
            delivery =
                order.work(Progress([&](double /*done*/) { return !stop.stop_requested(); }));
        } catch (...) {
            delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        lock.lock();
        ready_.emplace_back(order.id, std::move(delivery));
        changed_.notify_all();
    }
}

void BakeQueue::set_orders(std::vector<Order> orders) {
    std::ranges::sort(orders, {}, &Order::urgency);
    const std::scoped_lock lock(mutex_);
    std::erase_if(orders, [&](const Order& order) { return started_.contains(order.id); });
    waiting_ = std::move(orders);
    changed_.notify_all();
}

std::size_t BakeQueue::deliver() {
    std::unique_lock lock(mutex_);
    const auto ready = std::exchange(ready_, {});
    for (const auto& [id, delivery] : ready) {
        started_.erase(id);
        std::erase_if(waiting_, [done = id](const Order& order) { return order.id == done; });
    }
    lock.unlock();
    for (const auto& [id, delivery] : ready) delivery();
    return ready.size();
}

void BakeQueue::wait(bool drained) {
    std::unique_lock lock(mutex_);
    // Choosing what to bake next takes time too, so that waits until the workers are short of
    // orders.
    changed_.wait_for(lock, std::chrono::milliseconds(drained ? 100 : 10), [&] {
        return !ready_.empty() && (!drained || waiting_.size() <= workers_.size());
    });
}

}  // namespace nebula
