#pragma once

#include "planet/geography/world_grid.h"

namespace nebula {

/// What a planet's features and strokes ask for at a node.
enum class Sketched : std::uint8_t { nothing, land, sea };

/// Moves the coasts to where they were sketched. `inland` is each node's distance from the coast,
/// in km and negative at sea. Far from what the sketch changes, it stays as it was.
void follow_sketch(const WorldGrid& grid, std::span<const Sketched> sketch,
                   std::span<float> inland);

}  // namespace nebula
