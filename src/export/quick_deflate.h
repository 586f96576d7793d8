#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace nebula {

/// Makes a zlib stream (RFC 1950 and 1951) of Huffman codes and runs of one byte. That is all that
/// a filtered picture gains from, and takes a fraction of the time of zlib's quickest setting.
class QuickDeflate {
public:
    /// Returns the stream's next bytes. Each part has codes of its own.
    std::string compress(std::span<const std::uint8_t> part, bool is_last);

private:
    /// Bits that do not yet fill a byte. The first are the stream's header.
    std::uint64_t waiting_ = 0x0178;
    unsigned waiting_count_ = 16;
    std::uint32_t checksum_ = 1;
};

}  // namespace nebula
