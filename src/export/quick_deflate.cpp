#include "export/quick_deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include <zlib.h>

namespace nebula {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t end_symbol = 256;
constexpr std::size_t symbol_count = 286;
constexpr std::size_t longest_repeat = 258;
/// Four such codes, and the bits that were waiting, fit in a word.
constexpr unsigned longest_code = 14;

struct BitCode {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

/// It stores whole words, so it needs room for one more than it writes.
struct BitWriter {
    char* next;
    std::uint64_t waiting;
    unsigned count;

    void add(const BitCode& code) {
        waiting |= std::uint64_t{code.bits} << count;
        count += code.length;
    }
    void flush() {
        std::memcpy(next, &waiting, sizeof(waiting));
        next += count / 8;
        waiting >>= count & ~7U;
        count %= 8;
    }
    void put(const BitCode& code) {
        add(code);
        flush();
    }
};

/// Huffman's, for two or more weights in rising order.
std::vector<unsigned> tree_depths(std::vector<std::uint64_t> weights) {
    const std::size_t leaves = weights.size();
    std::vector<std::size_t> parents(2 * leaves - 1);
    // Branches are made in rising order too, so the lightest of all is at the head of either list.
    for (std::size_t leaf = 0, branch = leaves; weights.size() < parents.size();) {
        std::uint64_t sum = 0;
        for (int child = 0; child < 2; ++child) {
            const bool is_leaf =
                leaf < leaves && (branch == weights.size() || weights[leaf] <= weights[branch]);
            const std::size_t lightest = is_leaf ? leaf++ : branch++;
            sum += weights[lightest];
            parents[lightest] = weights.size();
        }
        weights.push_back(sum);
    }
    std::vector<unsigned> depths(parents.size());
    for (std::size_t i = parents.size() - 1; i-- > 0;) depths[i] = depths[parents[i]] + 1;
    depths.resize(leaves);
    return depths;
}

/// Deflate's codes follow from their lengths alone, and are sent from their last bit.
void assign_bits(std::span<BitCode> codes) {
    std::uint32_t next = 0;
    for (unsigned length = 1; length <= longest_code; ++length, next *= 2) {
        for (BitCode& code : codes) {
            if (code.length != length) continue;
            for (unsigned bit = 0; bit < length; ++bit)
                code.bits = code.bits << 1U | (next >> bit & 1U);
            ++next;
        }
    }
}

std::vector<BitCode> huffman_codes(std::span<const std::uint32_t> counts, unsigned longest) {
    std::vector<std::pair<std::uint32_t, std::size_t>> used;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        // A tree needs two leaves.
        if (counts[symbol] > 0 || symbol < 2) used.emplace_back(counts[symbol], symbol);
    }
    std::ranges::sort(used);
    std::vector<unsigned> depths;
    std::vector<std::uint64_t> weights(used.size());
    // The rarest symbols count as more common, until their codes are short enough.
    for (std::uint64_t least = 1 + (used.back().first >> longest);
         depths.empty() || std::ranges::max(depths) > longest; least *= 2) {
        for (std::size_t i = 0; i < used.size(); ++i)
            weights[i] = std::max<std::uint64_t>(used[i].first, least);
        depths = tree_depths(weights);
    }
    std::vector<BitCode> codes(counts.size());
    for (std::size_t i = 0; i < used.size(); ++i) codes[used[i].second].length = depths[i];
    assign_bits(codes);
    return codes;
}

/// The symbol for repeating a byte from 3 to 258 times, and the bits that follow it.
std::pair<std::size_t, BitCode> repeat_symbol(std::size_t times) {
    if (times == longest_repeat) return {symbol_count - 1, {}};
    const auto over = static_cast<std::uint32_t>(times - 3);
    const auto extra = static_cast<std::uint32_t>(std::bit_width(over | 4U)) - 3;
    return {end_symbol + 1 + 4 * extra + (over >> extra), {over & ((1U << extra) - 1), extra}};
}

/// Bytes that are sent one by one, and then how often the last of them is repeated.
struct ByteStretch {
    std::span<const std::uint8_t> bytes;
    std::size_t repeats = 0;
};

/// It looks at a word at a time, and so misses short runs, which would gain little.
std::vector<ByteStretch> find_stretches(std::span<const std::uint8_t> bytes) {
    // Has a zero for each of eight bytes that is the same as the one before it.
    const auto changes = [&](std::size_t at) {
        std::uint64_t word = 0;
        std::uint64_t earlier = 0;
        std::memcpy(&word, &bytes[at], sizeof(word));
        std::memcpy(&earlier, &bytes[at - 1], sizeof(earlier));
        return word ^ earlier;
    };
    std::vector<ByteStretch> stretches;
    std::size_t done = 0;
    for (std::size_t at = 1; at + 8 <= bytes.size();) {
        if (changes(at) != 0) {
            at += 8;
            continue;
        }
        std::size_t first = at;
        while (first > std::max<std::size_t>(done, 1) && bytes[first - 1] == bytes[first - 2])
            --first;
        while (at + 8 <= bytes.size() && at < first + longest_repeat && changes(at) == 0) at += 8;
        if (at + 8 <= bytes.size())
            at += static_cast<std::size_t>(std::countr_zero(changes(at))) / 8;
        at = std::min(at, first + longest_repeat);
        stretches.push_back({bytes.subspan(done, first - done), at - first});
        done = at;
    }
    stretches.push_back({bytes.subspan(done)});
    return stretches;
}

std::array<std::uint32_t, symbol_count> count_symbols(std::span<const ByteStretch> stretches) {
    // Each has to wait for the last count of its byte, so neighbors use different tables.
    std::array<std::array<std::uint32_t, symbol_count>, 4> counts{};
    for (const auto& [bytes, repeats] : stretches) {
        std::size_t i = 0;
        for (; i + 4 <= bytes.size(); i += 4) {
            for (std::size_t k = 0; k < 4; ++k) ++counts[k][bytes[i + k]];
        }
        for (; i < bytes.size(); ++i) ++counts[0][bytes[i]];
        ++counts[0][repeats > 0 ? repeat_symbol(repeats).first : end_symbol];
    }
    for (std::size_t i = 0; i < symbol_count; ++i)
        counts[0][i] += counts[1][i] + counts[2][i] + counts[3][i];
    return counts[0];
}

void put_block_header(std::span<const BitCode> codes, bool is_last, BitWriter& out) {
    // The lengths of the codes have codes too. Two for distances come last, of which the first
    // stands for the byte before.
    std::vector<std::uint32_t> lengths(codes.size() + 2, 1);
    std::ranges::transform(codes, lengths.begin(), &BitCode::length);
    constexpr std::array<std::size_t, 19> order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    std::array<std::uint32_t, order.size()> counts{};
    for (const std::uint32_t length : lengths) ++counts[length];
    const std::vector<BitCode> length_codes = huffman_codes(counts, 7);

    out.put({is_last ? 5U : 4U, 3});
    out.put({symbol_count - 257, 5});
    out.put({1, 5});
    out.put({order.size() - 4, 4});
    for (const std::size_t length : order) out.put({length_codes[length].length, 3});
    for (const std::uint32_t length : lengths) out.put(length_codes[length]);
}

/// The writer is a copy, which the compiler knows that the stores cannot change.
BitWriter put_stretches(std::span<const ByteStretch> stretches, std::span<const BitCode> codes,
                        BitWriter out) {
    const auto joined = [](const BitCode& first, const BitCode& second) {
        return BitCode{first.bits | second.bits << first.length, first.length + second.length};
    };
    for (const auto [bytes, repeats] : stretches) {
        std::size_t i = 0;
        for (; i + 4 <= bytes.size(); i += 4) {
            out.add(joined(codes[bytes[i]], codes[bytes[i + 1]]));
            out.put(joined(codes[bytes[i + 2]], codes[bytes[i + 3]]));
        }
        for (; i < bytes.size(); ++i) out.add(codes[bytes[i]]);
        out.flush();
        if (repeats == 0) continue;
        const auto [symbol, extra] = repeat_symbol(repeats);
        out.put(joined(joined(codes[symbol], extra), {0, 1}));
    }
    out.put(codes[end_symbol]);
    return out;
}

}  // namespace

std::string QuickDeflate::compress(std::span<const std::uint8_t> part, bool is_last) {
    const std::vector<ByteStretch> stretches = find_stretches(part);
    const auto counts = count_symbols(stretches);
    const std::vector<BitCode> codes = huffman_codes(counts, longest_code);
    std::size_t most_bits = 6 * stretches.size() + 8 * symbol_count + 256;
    for (std::size_t i = 0; i < symbol_count; ++i)
        most_bits += std::size_t{counts[i]} * codes[i].length;

    std::string bytes(most_bits / 8, '\0');
    BitWriter out{bytes.data(), waiting_, waiting_count_};
    put_block_header(codes, is_last, out);
    out = put_stretches(stretches, codes, out);
    if (!part.empty())
        checksum_ = static_cast<std::uint32_t>(adler32_z(checksum_, part.data(), part.size()));
    if (is_last) {
        out.put({0, (8 - out.count) % 8});
        for (const unsigned shift : {24U, 16U, 8U, 0U}) out.put({checksum_ >> shift & 0xFFU, 8});
    }
    waiting_ = out.waiting;
    waiting_count_ = out.count;
    bytes.resize(static_cast<std::size_t>(out.next - bytes.data()));
    return bytes;
}

}  // namespace nebula
