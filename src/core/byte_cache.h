#pragma once

#include <cstdint>
#include <optional>
#include <span>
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

/// Fills vectors of plain values from the cache, or else calls `make` to fill them and keeps them
/// there. The key must cover all that they depend on. The cache may be null.
template <class Make, class... Lists>
void find_or_make(ByteCache* cache, std::uint64_t key, const Make& make, Lists&... lists) {
    if (const auto found = cache != nullptr ? cache->find(key) : std::nullopt) {
        std::string_view rest = *found;
        const auto take = [&](void* into, std::size_t size) {
            rest.remove_prefix(rest.copy(static_cast<char*>(into), size));
        };
        const auto unpack = [&](auto& list) {
            std::uint64_t count = 0;
            take(&count, sizeof count);
            list.resize(count);
            take(list.data(), std::span(list).size_bytes());
        };
        return (unpack(lists), ...);
    }
    make();
    if (cache == nullptr) return;
    std::string bytes;
    const auto pack = [&](const auto& list) {
        const std::uint64_t count = list.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
        bytes.append(reinterpret_cast<const char*>(list.data()), std::span(list).size_bytes());
    };
    (pack(lists), ...);
    cache->keep(key, std::move(bytes));
}

}  // namespace nebula
