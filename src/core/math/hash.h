#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace nebula {

/// SplitMix64's step. Terrain and belts depend on these bits, so it never changes.
constexpr std::uint64_t mix(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
}

constexpr std::uint64_t hash(std::uint64_t seed, std::uint64_t index) {
    return mix(mix(seed) ^ index);
}

/// Numbers addressed by seed and index, so that any item can be made alone, on any thread.
class Random {
public:
    constexpr Random(std::uint64_t seed, std::uint64_t index) : key_(hash(seed, index)) {}

    constexpr std::uint64_t bits() { return hash(key_, drawn_++); }

    constexpr void skip(std::uint64_t draws) { drawn_ += draws; }

    /// In [low, high).
    constexpr double uniform(double low = 0, double high = 1) {
        return low + (high - low) * (static_cast<double>(bits() >> 11U) * 0x1p-53);
    }

    /// From 0 to count - 1.
    constexpr std::uint64_t below(std::uint64_t count) { return bits() % count; }

private:
    std::uint64_t key_;
    std::uint64_t drawn_ = 0;
};

/// A running hash that tells whether data changed. It is no defense against forgery.
class Fingerprint {
public:
    void add_bits(std::uint64_t bits) { value_ = hash(value_, bits); }
    void add(double number) { add_bits(std::bit_cast<std::uint64_t>(number)); }
    void add(std::string_view text) {
        add_bits(text.size());
        for (const char c : text) add_bits(static_cast<unsigned char>(c));
    }
    /// Many times as fast as for a text.
    void add_block(std::span<const std::byte> bytes) {
        add_bits(bytes.size());
        for (std::size_t at = 0; at < bytes.size(); at += 8) {
            std::uint64_t word = 0;
            at + 8 <= bytes.size() ? std::memcpy(&word, &bytes[at], 8)
                                   : std::memcpy(&word, &bytes[at], bytes.size() - at);
            value_ = std::rotl(value_ + word, 29) * 0x9e3779b97f4a7c15U;
        }
    }
    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace nebula
