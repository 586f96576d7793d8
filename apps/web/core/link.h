#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <span>

#include <nlohmann/json.hpp>

namespace nebula::web {

using Json = nlohmann::json;

/// Messages to and from the page, as JSON. apps/web/src/protocol.ts lists them.
class Link {
public:
    using Send =
        std::function<void(const std::string& message, std::span<const std::uint8_t> bytes)>;
    explicit Link(Send send) : send_(std::move(send)) {}

    // Any thread may call these.
    void post(std::string message);
    void wake();
    /// Makes the next receive() throw Closed.
    void close();
    struct Closed {};

    /// The next message, or null after so long or a wake(). Of several moves of one drag that have
    /// piled up, it gives only the last.
    Json receive(std::chrono::milliseconds patience);
    void send(const Json& message, std::span<const std::uint8_t> bytes = {}) const;

private:
    Send send_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<std::string> posted_;
    bool woken_ = false;
    bool closed_ = false;
    std::deque<Json> taken_;  ///< Only the receiver uses it.
};

}  // namespace nebula::web
