#pragma once

#include <cstdint>

/// A lattice point's hash is linear in its coordinates until it is scrambled, so neighbors share
/// three multiplications. These numbers are part of the file format.
namespace nebula {

inline constexpr std::uint32_t stride_u = 0x8DA6B343;
inline constexpr std::uint32_t stride_v = 0xD8163841;
inline constexpr std::uint32_t stride_w = 0xCB1AB31F;
inline constexpr std::uint32_t scrambler = 0x2C1B3C6D;

/// Adding this leaves a whole number in a float's low bits, alike on every target.
inline constexpr float cell_number_bias = 0x1.8p23F;

}  // namespace nebula
