#include "planet/geography/detail/stream_bends.h"

#include "core/math/hash.h"

namespace nebula {
namespace {

/// The tangent of the angle from one unit vector to the mean of both, to the left.
float lean_toward(const Vec3f& up, const Vec3f& way, const Vec3f& other) {
    return std::clamp(dot(cross(up, way), other) / std::max(1 + dot(way, other), 0.1F), -0.6F,
                      0.6F);
}

}  // namespace

std::vector<Node> stream_receivers(const WorldGrid& grid, const World& world) {
    std::vector<Node> receivers = world.waters.receivers;
    grid.for_nodes([&](Node node) {
        if (world.heights[node] > world.sea_level) return;
        // By the same rule as on land, so that moving the sea keeps the valleys.
        std::pair steepest(0.0F, no_node);
        bool has_relief = world.reliefs[node] > 0;
        for (const Node next : grid.neighbors(node))
            has_relief = has_relief || world.reliefs[next] > 0;
        if (!has_relief) return;
        for (const Node next : grid.neighbors(node)) {
            const float fall = world.heights[node] - world.heights[next];
            const Vec3f apart = grid.place(node) - grid.place(next);
            if (fall > 0) steepest = std::max(steepest, {fall * fall / dot(apart, apart), next});
        }
        receivers[node] = steepest.second;
    });
    return receivers;
}

float room_beside(const WorldGrid& grid, Node from, Node to) {
    const std::span<const Node> ring = grid.neighbors(from);
    const auto slot = static_cast<std::size_t>(std::ranges::find(ring, to) - ring.begin());
    const Vec3f left = normalize(cross(grid.place(from), grid.place(to) - grid.place(from)));
    const auto aside = [&](Node node) {
        return std::abs(dot(grid.place(node) - grid.place(from), left));
    };
    return std::min(aside(slot == 0 ? ring.back() : ring[slot - 1]),
                    aside(slot + 1 == ring.size() ? ring.front() : ring[slot + 1]));
}

StreamBend bend_from(Node node, const WorldGrid& grid, const World& world,
                     std::span<const Node> receivers) {
    const auto way_from = [&](Node start) {
        return normalize(grid.place(receivers[start]) - grid.place(start));
    };
    const Node end = receivers[node];
    // A narrow lake would be pinched off where its valley left the line that it fills.
    if (end == no_node || world.waters.lake_numbers[node] != no_lake) return {};
    const Vec3f& up = grid.place(node);
    const Vec3f way = way_from(node);
    const float apart = distance(up, grid.place(end));
    // The lowest of its donors has cut the deepest, and so is the main one.
    Node source = no_node;
    bool by_lake = false;
    for (const Node next : grid.neighbors(node)) {
        if (receivers[next] == node &&
            (source == no_node || world.heights[next] < world.heights[source]))
            source = next;
        by_lake = by_lake || world.waters.lake_numbers[next] != no_lake;
    }
    Random random(0xbe4d, node);
    StreamBend bend;
    if (source != no_node) bend.start_lean = apart * lean_toward(up, way, way_from(source));
    if (receivers[end] != no_node) bend.end_lean = apart * lean_toward(up, way, way_from(end));
    bend.turns = 1 + static_cast<float>(random.uniform(1, 3.4)) * apart / grid.spacing();
    bend.phase = static_cast<float>(random.uniform(0, 2));
    bend.swing = 0.13F * static_cast<float>(random.uniform(0.6, 1.3)) * apart / bend.turns;

    const float farthest =
        0.13F * (std::abs(bend.start_lean) + std::abs(bend.end_lean)) + bend.swing;
    const float fit =
        std::min((by_lake ? 0.15F : 0.33F) * room_beside(grid, node, end) / farthest, 1.0F);
    for (float* part : {&bend.start_lean, &bend.end_lean, &bend.swing}) *part *= fit;
    return bend;
}

}  // namespace nebula
