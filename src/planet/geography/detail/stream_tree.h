#pragma once

#include <cstdint>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

/// How a flat piece of land drains toward one stream, which runs from the origin along +x. Its unit
/// of length is the usual distance between such streams.
struct StreamTreeRecipe {
    float length = 1;     ///< Of the stream.
    int across = 8;       ///< How many of its smallest tributaries fit into one unit.
    float steepness = 1;  ///< The slope of a tributary that drains one square unit.
    float steepest = 100;
    float bend = 0;  ///< How far the stream strays from a straight line.
    std::uint64_t seed = 0;
};

/// Nothing grows farther from the stream than this.
inline constexpr float tree_reach = 1.05F;

/// A straight piece of a tributary, or of the stream, which is at height 0.
struct StreamPiece {
    Vec2f start{0};
    Vec2f end{0};
    float start_height = 0;
    float end_height = 0;
    float area = 0;  ///< That drains through it.
    bool on_stream = false;
};

std::vector<StreamPiece> grow_stream_tree(const StreamTreeRecipe& recipe);

/// From a place to the straight line that a stream of that length follows.
inline float from_stream(const Vec2f& place, float stream_length) {
    return length(Vec2f(place.x - glm::clamp(place.x, 0.0F, stream_length), place.y));
}

}  // namespace nebula
