#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec4.hpp>

namespace nebula {

/// The pictures on the flat cards that lifelike plants are made of. Each grows upward from the
/// middle of its lower edge.
enum class Sprig { solid, bark, needles, leaves, leaflets, frond, blossom };

inline constexpr std::size_t sprig_count = 7;
inline constexpr std::size_t sprig_size = 256;

/// All of them, one after another, with rows running upward. A texel has half its brightness, how
/// much it takes the plant's color, how it is tilted, and its opacity.
std::vector<glm::u8vec4> paint_sprigs();

}  // namespace nebula
