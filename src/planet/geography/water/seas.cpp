#include "planet/geography/water/seas.h"

#include <algorithm>

namespace nebula {

std::vector<std::uint16_t> steps_from_sea(const WorldGrid& grid, std::span<const float> heights,
                                          float sea_level, std::uint16_t most) {
    std::vector<std::uint16_t> steps(grid.size());
    std::vector<Node> reached;
    for (Node node = 0; node < grid.size(); ++node) {
        if (heights[node] <= sea_level) continue;
        const bool on_shore = std::ranges::any_of(
            grid.neighbors(node), [&](Node next) { return heights[next] <= sea_level; });
        steps[node] = on_shore ? 1 : most;
        if (on_shore) reached.push_back(node);
    }
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const Node node = reached[i];
        for (const Node next : grid.neighbors(node)) {
            if (steps[next] <= steps[node] + 1) continue;
            steps[next] = static_cast<std::uint16_t>(steps[node] + 1);
            reached.push_back(next);
        }
    }
    return steps;
}

void raise_inland_pockets(const WorldGrid& grid, std::vector<float>& heights) {
    constexpr float smallest_sea_km2 = 60000;
    std::vector<std::vector<Node>> pockets;
    std::vector<float> without = heights;
    std::vector<bool> seen(grid.size());
    for (Node start = 0; start < grid.size(); ++start) {
        if (seen[start] || heights[start] > 0) continue;
        std::vector<Node> sea{start};
        seen[start] = true;
        float area = 0;
        for (std::size_t i = 0; i < sea.size(); ++i) {
            area += grid.area_km2(sea[i]);
            for (const Node next : grid.neighbors(sea[i])) {
                if (seen[next] || heights[next] > 0) continue;
                seen[next] = true;
                sea.push_back(next);
            }
        }
        if (area >= smallest_sea_km2) continue;
        for (const Node node : sea) without[node] = 1;
        pockets.push_back(std::move(sea));
    }
    // One near a coast is a bay whose mouth the grid has missed.
    const auto inland = static_cast<std::uint16_t>(2 + 110 / (grid.spacing() * earth_km));
    const std::vector<std::uint16_t> steps = steps_from_sea(grid, without, 0, inland);
    for (const std::vector<Node>& pocket : pockets) {
        if (std::ranges::any_of(pocket, [&](Node node) { return steps[node] < inland; })) continue;
        for (const Node node : pocket) heights[node] = 0.5F;
    }
}

}  // namespace nebula
