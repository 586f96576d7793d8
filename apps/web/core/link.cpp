#include "web/core/link.h"

#include <utility>

namespace nebula::web {

void Link::post(std::string message) {
    const std::scoped_lock lock(mutex_);
    posted_.push_back(std::move(message));
    arrived_.notify_one();
}

void Link::wake() {
    const std::scoped_lock lock(mutex_);
    woken_ = true;
    arrived_.notify_one();
}

void Link::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    arrived_.notify_one();
}

Json Link::receive(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (taken_.empty())
        arrived_.wait_for(lock, patience, [&] { return woken_ || closed_ || !posted_.empty(); });
    if (closed_) throw Closed();
    woken_ = false;
    const std::deque<std::string> posted = std::exchange(posted_, {});
    lock.unlock();
    const auto is_move = [](const Json& message) { return message.value("verb", "") == "move"; };
    for (const std::string& text : posted) {
        Json message = Json::parse(text, nullptr, false);
        if (!message.is_object()) continue;
        if (!taken_.empty() && is_move(message) && is_move(taken_.back()) &&
            message.value("id", "") == taken_.back().value("id", ""))
            taken_.pop_back();
        taken_.push_back(std::move(message));
    }
    if (taken_.empty()) return nullptr;
    Json next = std::move(taken_.front());
    taken_.pop_front();
    return next;
}

void Link::send(const Json& message, std::span<const std::uint8_t> bytes) const {
    send_(message.dump(-1, ' ', false, Json::error_handler_t::replace), bytes);
}

}  // namespace nebula::web
