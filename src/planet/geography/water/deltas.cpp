#include "planet/geography/water/deltas.h"

#include <algorithm>
#include <utility>

#include "core/math/hash.h"

namespace nebula {

std::vector<Delta> build_deltas(const WorldGrid& grid, const Drainage& drainage,
                                std::span<const float> discharges, const WaterRules& rules,
                                std::vector<float>& heights) {
    constexpr float least_discharge = 2500;
    constexpr float deepest = 400;
    std::vector<Delta> deltas;
    for (const Node apex : drainage.order) {
        const Node mouth = drainage.receivers[apex];
        if (mouth == no_node || heights[mouth] > rules.sea_level ||
            discharges[apex] < least_discharge)
            continue;
        // Elsewhere tides and waves carry the mud away.
        if (Random(rules.seed, apex).uniform() < 0.35) continue;
        const float radius_km = std::min(11 * std::sqrt(std::sqrt(discharges[apex])), 170.0F);
        const float top = std::min(heights[apex] - rules.sea_level, 0.1F * radius_km);
        Delta delta{apex, {apex}};
        for (std::size_t i = 0; i < delta.nodes.size(); ++i) {
            for (const Node next : grid.neighbors(delta.nodes[i])) {
                const float out = grid.distance_km(apex, next) / radius_km;
                if (out >= 1 || heights[next] > rules.sea_level ||
                    heights[next] < rules.sea_level - deepest)
                    continue;
                heights[next] = rules.sea_level + top * (0.95F - 0.8F * out);
                if (heights[next] > rules.sea_level) delta.nodes.push_back(next);
            }
        }
        if (delta.nodes.size() > 1) deltas.push_back(std::move(delta));
    }
    return deltas;
}

void add_arms(const WorldGrid& grid, const Delta& delta, std::span<const float> heights,
              float sea_level, Waters& waters) {
    const auto is_in = [&](Node node) { return std::ranges::count(delta.nodes, node) > 0; };
    std::vector<Node> wet;
    for (Node node = delta.apex; node != no_node; node = waters.receivers[node])
        wet.push_back(node);
    const float discharge = waters.discharges[delta.apex];
    for (const Node fork : std::vector(wet)) {
        if (!is_in(fork)) break;
        for (const Node first : grid.neighbors(fork)) {
            if (!is_in(first) || heights[first] >= heights[fork] ||
                std::ranges::count(wet, first) > 0)
                continue;
            const float share = discharge * (fork == delta.apex ? 0.25F : 0.08F);
            for (Node from = fork, to = first; to != no_node && heights[from] > sea_level;
                 from = std::exchange(to, waters.receivers[to])) {
                waters.arms.push_back({from, to, share});
                if (std::ranges::count(wet, to) > 0) break;
                wet.push_back(to);
            }
        }
    }
}

}  // namespace nebula
