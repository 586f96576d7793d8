#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math/vec.h"
#include "core/work/long_loops.h"
#include "noise/points.h"

namespace nebula {

using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// Lengths on the grid are for a world of the Earth's size.
inline constexpr float earth_km = 6371;

/// As a sea level.
inline constexpr float no_sea = -1e30F;

/// The places that a geography is worked out at: the corners of a cube sphere's cells, each moved
/// at random so that no direction is favored, and joined into triangles.
class WorldGrid {
public:
    /// With so many cells along a face's edge.
    explicit WorldGrid(std::size_t resolution);

    std::size_t resolution() const { return resolution_; }
    std::size_t size() const { return places_.size(); }
    /// The usual distance between neighbors, in radians.
    float spacing() const { return 1.447F / static_cast<float>(resolution_); }

    std::span<const Vec3f> places() const { return places_; }
    const Vec3f& place(Node node) const { return places_[node]; }
    float area_km2(Node node) const { return areas_[node]; }
    float distance_km(Node a, Node b) const { return earth_km * distance(places_[a], places_[b]); }

    /// Counterclockwise from outside.
    std::span<const Node> neighbors(Node node) const {
        return {rings_[node].data(), counts_[node]};
    }

    struct Spot {
        std::array<Node, 3> corners;
        std::array<float, 3> weights;  ///< They add up to 1.

        float blend(const std::vector<float>& values) const {
            return weights[0] * values[corners[0]] + weights[1] * values[corners[1]] +
                   weights[2] * values[corners[2]];
        }
        Node nearest() const {
            return corners[weights[0] >= std::max(weights[1], weights[2]) ? 0
                           : weights[1] >= weights[2]                     ? 1
                                                                          : 2];
        }
    };
    /// The triangle that a direction passes through. The search starts at node_near(direction).
    Spot locate(const Vec3f& direction, Node start) const;
    Spot locate(const Vec3f& direction) const { return locate(direction, node_near(direction)); }
    Node node_near(const Vec3f& direction) const;

    /// The same for a batch, in stages, so that the processor can wait for several places' memory
    /// at once.
    void locate(const PointBatch& directions, std::span<Spot> spots) const;

    /// Calls task(node) for every node, on all threads.
    template <class Task>
    void for_nodes(const Task& task) const {
        parallel_for(size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (std::size_t node = begin; node < end; ++node) task(static_cast<Node>(node));
        });
    }

private:
    void number_nodes();
    void join_nodes();

    std::size_t resolution_;
    std::vector<Node>
        lattice_;  ///< Face by face and row by row. Faces share the nodes on their edges.
    std::vector<Vec3f> places_;
    std::vector<std::array<Node, 8>> rings_;
    std::vector<std::uint8_t> counts_;
    std::vector<float> areas_;
};

}  // namespace nebula
