#pragma once

#include <algorithm>
#include <cmath>

#include "planet/geography/world.h"

namespace nebula {

/// Close to sin(pi x).
inline float half_turns(float x) {
    const float turn = x - 2 * std::floor(0.5F * x + 0.5F);
    const float arch = 4 * turn * (1 - std::abs(turn));
    return arch * (0.775F + 0.225F * std::abs(arch));
}

/// How a valley winds from one node to the next. Lengths are in radians.
struct StreamBend {
    float start_lean =
        0;  ///< How far to the left it would get, at the heading that it starts with.
    float end_lean = 0;
    float swing = 0;
    float turns = 0;
    float phase = 0;

    /// To the left of the straight line, a share of the way along.
    float at(float share) const { return at(share, start_lean, end_lean, swing, turns, phase); }
    static float at(float share, float start_lean, float end_lean, float swing, float turns,
                    float phase) {
        const float arch = share * (1 - share);
        return arch * (start_lean - share * (start_lean + end_lean) +
                       4 * swing * half_turns(turns * share + phase));
    }
};

/// Where each node's stream goes, wet or dry. Streams go on under the sea as long as there is
/// relief, since drowned valleys make a coast ragged.
std::vector<Node> stream_receivers(const WorldGrid& grid, const World& world);

/// From the edge between two nodes to the nearer of the nodes on either side, which have streams of
/// their own.
float room_beside(const WorldGrid& grid, Node from, Node to);

/// Of the stream that leaves a node.
StreamBend bend_from(Node node, const WorldGrid& grid, const World& world,
                     std::span<const Node> receivers);

}  // namespace nebula
