#include "planet/geography/water/drainage.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>
#include <ranges>
#include <utility>

namespace nebula {
namespace {

/// In the order of the heights, with ties broken by the nodes' numbers.
std::uint64_t flood_key(float height, Node node) {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0F);
    return std::uint64_t{(bits >> 31U) != 0 ? ~bits : bits | 0x80000000U} << 32U | node;
}

/// The flood keys of the land, in rising order. They are sorted 11 bits at a time.
std::vector<std::uint64_t> land_by_height(std::span<const float> heights, float sea_level) {
    std::vector<std::uint64_t> keys;
    keys.reserve(heights.size());
    for (Node node = 0; node < heights.size(); ++node) {
        if (!(heights[node] <= sea_level)) keys.push_back(flood_key(heights[node], node));
    }
    std::vector<std::uint64_t> sorted(keys.size());
    for (const unsigned shift : {32U, 43U, 54U}) {
        std::array<std::uint32_t, 2048> starts{};
        const auto digit = [&](std::uint64_t key) {
            return static_cast<std::size_t>(key >> shift) % starts.size();
        };
        for (const std::uint64_t key : keys) ++starts[digit(key)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys) sorted[starts[digit(key)]++] = key;
        keys.swap(sorted);
    }
    return keys;
}

/// A node that is `passed` was out of reach when the flood rose past it, and still is.
enum class FloodStage : std::uint8_t { unseen, passed, within_reach };

/// Most nodes are within reach when their height comes up, so only those in hollows need a queue.
std::vector<Node> flood_order(const WorldGrid& grid, std::span<const float> heights,
                              std::span<const std::uint64_t> keys, std::span<FloodStage> stages) {
    std::vector<Node> order;
    order.reserve(keys.size());
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> hollow;
    const auto take = [&](Node node) {
        order.push_back(node);
        for (const Node next : grid.neighbors(node)) {
            if (std::exchange(stages[next], FloodStage::within_reach) != FloodStage::passed)
                continue;
            hollow.push(flood_key(heights[next], next));
            __builtin_prefetch(grid.neighbors(next).data());
        }
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        // The nodes are all over the planet, so their memory is asked for before their turns.
        if (i + 12 < keys.size())
            __builtin_prefetch(grid.neighbors(static_cast<Node>(keys[i + 12])).data());
        const auto node = static_cast<Node>(keys[i]);
        if (stages[node] == FloodStage::unseen) {
            stages[node] = FloodStage::passed;
            continue;
        }
        take(node);
        while (!hollow.empty()) {
            const auto lowest = static_cast<Node>(hollow.top());
            hollow.pop();
            take(lowest);
        }
    }
    return order;
}

/// The steepest way down to a node whose turn came earlier. Without one it is the `shore`, or else
/// the way that the flood came.
Node receiver_of(Node node, Node shore, const WorldGrid& grid, std::span<const float> heights,
                 std::span<const std::uint32_t> turns) {
    std::uint64_t earliest = UINT64_MAX;
    Node receiver = no_node;
    float steepest = 0;
    for (const Node next : grid.neighbors(node)) {
        earliest = std::min(earliest, std::uint64_t{turns[next]} << 32U | next);
        const float fall = std::max(heights[node] - heights[next], 0.0F);
        const Vec3f apart = grid.place(node) - grid.place(next);
        const float slope =
            fall * fall / dot(apart, apart) * static_cast<float>(turns[next] < turns[node]);
        receiver = slope > steepest ? next : receiver;
        steepest = std::max(steepest, slope);
    }
    return receiver != no_node ? receiver : shore != no_node ? shore : static_cast<Node>(earliest);
}

}  // namespace

// The land is taken from the shores inward, always at the lowest node within reach (Barnes and
// others, 2014). In a hollow that leads down to the bottom first and outward from there, so the way
// out follows the valley floors (Metz and others, 2011).
Drainage::Drainage(const WorldGrid& grid, std::span<const float> heights, float sea_level,
                   std::span<const Node> sumps)
    : receivers(grid.size(), no_node), spills(heights.begin(), heights.end()) {
    std::vector<FloodStage> stages(grid.size());
    const auto is_sea = [&](Node node) { return heights[node] <= sea_level; };
    grid.for_nodes([&](Node node) {
        if (is_sea(node)) return;
        for (const Node next : grid.neighbors(node))
            receivers[node] = is_sea(next) ? next : receivers[node];
        stages[node] = receivers[node] == no_node ? FloodStage::unseen : FloodStage::within_reach;
    });
    std::vector<Node> ends(sumps.begin(), sumps.end());
    if (std::ranges::all_of(sumps, is_sea) &&
        std::ranges::find(stages, FloodStage::within_reach) == stages.end())
        ends.push_back(static_cast<Node>(std::ranges::min_element(heights) - heights.begin()));
    for (const Node end : ends) stages[end] = FloodStage::within_reach;
    order = flood_order(grid, heights, land_by_height(heights, sea_level), stages);

    // The sea's turn is 0. With all turns known, the nodes can be gone through as they lie in
    // memory.
    std::vector<std::uint32_t> turns(grid.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) turns[order[i]] = i + 1;
    grid.for_nodes([&](Node node) {
        if (turns[node] > 0)
            receivers[node] = receiver_of(node, receivers[node], grid, heights, turns);
    });
    for (const Node end : ends) receivers[end] = no_node;
    for (const Node node : order) {
        if (receivers[node] != no_node)
            spills[node] = std::max(spills[node], spills[receivers[node]]);
    }
}

void Drainage::accumulate(std::span<float> values) const {
    for (const Node node : std::views::reverse(order)) {
        if (receivers[node] != no_node) values[receivers[node]] += values[node];
    }
}

}  // namespace nebula
