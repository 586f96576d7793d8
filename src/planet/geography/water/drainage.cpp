#include "planet/geography/water/drainage.h"

#include <algorithm>
#include <bit>
#include <queue>
#include <ranges>
#include <tuple>

namespace nebula {
namespace {

/// In the order of the heights, with ties broken by the nodes' numbers.
std::uint64_t flood_key(float height, Node node) {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0F);
    return std::uint64_t{(bits >> 31U) != 0 ? ~bits : bits | 0x80000000U} << 32U | node;
}

}  // namespace

// The land is taken from the shores inward, always at the lowest node within reach (Barnes and
// others, 2014). In a hollow that leads down to the bottom first and outward from there, so the way
// out follows the valley floors (Metz and others, 2011).
Drainage::Drainage(const WorldGrid& grid, std::span<const float> heights, float sea_level,
                   std::span<const Node> sumps)
    : receivers(grid.size(), no_node), spills(heights.begin(), heights.end()) {
    enum Stage : std::uint8_t { unseen, within_reach, taken };
    std::vector<Stage> stages(grid.size());
    grid.for_nodes([&](Node node) { stages[node] = heights[node] <= sea_level ? taken : unseen; });
    grid.for_nodes([&](Node node) {
        if (stages[node] == taken) return;
        for (const Node next : grid.neighbors(node))
            receivers[node] = stages[next] == taken ? next : receivers[node];
    });

    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> frontier;
    const auto reach = [&](Node node, Node from) {
        if (stages[node] == unseen) frontier.push(flood_key(heights[node], node));
        stages[node] = std::max(stages[node], within_reach);
        receivers[node] = from;
    };
    for (Node node = 0; node < grid.size(); ++node) {
        if (receivers[node] != no_node) reach(node, receivers[node]);
    }
    for (const Node sump : sumps) reach(sump, no_node);
    if (frontier.empty())
        reach(static_cast<Node>(std::ranges::min_element(heights) - heights.begin()), no_node);

    while (!frontier.empty()) {
        const auto node = static_cast<Node>(frontier.top());
        frontier.pop();
        // The frontier is all over the planet, so each node's memory is asked for before its turn.
        if (!frontier.empty()) {
            for (const Node next : grid.neighbors(static_cast<Node>(frontier.top()))) {
                __builtin_prefetch(&stages[next]);
                __builtin_prefetch(&heights[next]);
                __builtin_prefetch(&grid.place(next));
                __builtin_prefetch(&receivers[next]);
                __builtin_prefetch(&spills[next]);
            }
        }
        Node& receiver = receivers[node];
        float steepest = 0;
        for (const Node next : grid.neighbors(node)) {
            if (stages[next] == unseen) reach(next, node);
            if (stages[next] != taken || receiver == no_node) continue;
            const float fall = heights[node] - heights[next];
            const Vec3f apart = grid.place(node) - grid.place(next);
            const float slope = fall > 0 ? fall * fall / dot(apart, apart) : 0;
            if (slope > steepest) std::tie(receiver, steepest) = std::pair(next, slope);
        }
        if (receiver != no_node) spills[node] = std::max(heights[node], spills[receiver]);
        stages[node] = taken;
        order.push_back(node);
    }
}

void Drainage::accumulate(std::span<float> values) const {
    for (const Node node : std::views::reverse(order)) {
        if (receivers[node] != no_node) values[receivers[node]] += values[node];
    }
}

}  // namespace nebula
