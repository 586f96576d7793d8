#include "planet/geography/water/river_network.h"

#include <algorithm>
#include <numeric>

namespace nebula {

std::vector<River> trace_rivers(const Waters& waters, float least_discharge) {
    const auto count = static_cast<Node>(waters.receivers.size());
    const auto flows = [&](Node node) {
        const std::uint32_t lake = waters.lake_numbers[node];
        return waters.receivers[node] != no_node && waters.discharges[node] >= least_discharge &&
               (lake == no_lake || waters.lakes[lake].outlet != no_node);
    };
    std::vector<Node> largest_donors(count, no_node);
    for (Node node = 0; node < count; ++node) {
        if (!flows(node)) continue;
        Node& largest = largest_donors[waters.receivers[node]];
        if (largest == no_node || waters.discharges[node] > waters.discharges[largest])
            largest = node;
    }

    std::vector<River> rivers;
    for (Node source = 0; source < count; ++source) {
        if (!flows(source) || largest_donors[source] != no_node) continue;
        River river{{source}};
        Node node = source;
        for (; flows(waters.receivers[node]) && largest_donors[waters.receivers[node]] == node;
             node = waters.receivers[node])
            river.nodes.push_back(waters.receivers[node]);
        river.nodes.push_back(waters.receivers[node]);
        river.basin_km2 = waters.basins_km2[node];
        river.discharge = waters.discharges[node];
        rivers.push_back(std::move(river));
    }
    std::ranges::stable_sort(rivers, std::greater<>(), &River::discharge);

    std::vector<std::uint32_t> owners(count, River::no_river);
    for (std::uint32_t number = 0; number < rivers.size(); ++number) {
        const std::vector<Node>& nodes = rivers[number].nodes;
        for (std::size_t i = 0; i + 1 < nodes.size(); ++i) owners[nodes[i]] = number;
    }
    for (River& river : rivers) river.flows_into = owners[river.nodes.back()];
    return rivers;
}

std::vector<Node> basin_ends(const Waters& waters, std::span<const float> heights,
                             float sea_level) {
    std::vector<Node> ends(heights.size(), no_node);
    std::vector<Node> way;
    for (Node start = 0; start < ends.size(); ++start) {
        way.clear();
        Node node = start;
        for (; node != no_node && heights[node] > sea_level && ends[node] == no_node;
             node = waters.receivers[node])
            way.push_back(node);
        if (way.empty()) continue;
        const Node end = node != no_node && ends[node] != no_node ? ends[node] : way.back();
        for (const Node passed : way) ends[passed] = end;
    }
    return ends;
}

}  // namespace nebula
