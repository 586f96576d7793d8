#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace nebula {

/// Keeps what took long to work out, for later runs. Nothing depends on it: it may forget, and it
/// never throws. Any thread may use it.
class ByteCache {
public:
    ByteCache() = default;
    ByteCache(const ByteCache&) = delete;
    ByteCache& operator=(const ByteCache&) = delete;
    virtual ~ByteCache() = default;

    /// The very bytes that were kept under this key, or nothing.
    virtual std::optional<std::string> find(std::uint64_t key) = 0;
    virtual void keep(std::uint64_t key, std::string bytes) = 0;
};

}  // namespace nebula
