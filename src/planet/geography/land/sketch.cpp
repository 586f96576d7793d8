#include "planet/geography/land/sketch.h"

#include <deque>

#include "core/math/curve.h"

namespace nebula {
namespace {

/// From each node to the nearest of some places that begin at nodes, in km, up to `farthest`.
std::vector<float> distances_to(const WorldGrid& grid,
                                std::span<const std::pair<Node, Vec3f>> starts, float farthest) {
    std::vector<float> distances(grid.size(), farthest);
    std::vector<Vec3f> nearest(grid.size());
    std::deque<Node> reached;
    const auto offer = [&](Node node, const Vec3f& place) {
        const float apart = earth_km * distance(grid.place(node), place);
        if (apart >= distances[node] - 1) return;
        distances[node] = apart;
        nearest[node] = place;
        reached.push_back(node);
    };
    for (const auto& [node, place] : starts) offer(node, place);
    for (; !reached.empty(); reached.pop_front()) {
        for (const Node next : grid.neighbors(reached.front()))
            offer(next, nearest[reached.front()]);
    }
    return distances;
}

}  // namespace

void follow_sketch(const WorldGrid& grid, std::span<const Sketched> sketch,
                   std::span<float> inland) {
    const auto is_land = [&](Node node) {
        return sketch[node] == Sketched::nothing ? inland[node] > 0
                                                 : sketch[node] == Sketched::land;
    };
    std::vector<std::pair<Node, Vec3f>> coasts;
    std::vector<std::pair<Node, Vec3f>> changes;
    for (Node node = 0; node < grid.size(); ++node) {
        if (is_land(node) != (inland[node] > 0)) changes.emplace_back(node, grid.place(node));
        for (const Node next : grid.neighbors(node)) {
            if (is_land(next) != is_land(node))
                coasts.emplace_back(node, (grid.place(node) + grid.place(next)) / 2.0F);
        }
    }
    // A shelf and its slope are as wide as this.
    constexpr float reach = 1100;
    const std::vector<float> to_coast = distances_to(grid, coasts, 2 * reach);
    const std::vector<float> to_change = distances_to(grid, changes, reach);
    grid.for_nodes([&](Node node) {
        inland[node] = std::lerp(is_land(node) ? to_coast[node] : -to_coast[node], inland[node],
                                 ramp(0.4F * reach, reach, to_change[node]));
    });
}

}  // namespace nebula
