#include "planet/geography/world_grid.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/math/hash.h"

namespace nebula {
namespace {

/// Of a cell. Any more could turn a triangle over.
constexpr double node_jitter = 0.34;

/// A face's axes are its normal's and the next two, with the first mirrored on the negative faces.
template <class Vector>
Vector on_cube(std::size_t face, typename Vector::value_type out, typename Vector::value_type right,
               typename Vector::value_type up) {
    const auto axis = static_cast<int>(face / 2);
    Vector point(0);
    point[axis] = face % 2 == 0 ? out : -out;
    point[(axis + 1) % 3] = face % 2 == 0 ? right : -right;
    point[(axis + 2) % 3] = up;
    return point;
}

/// Close to tan(place * 45 degrees), which makes the cells nearly equal.
double spread_evenly(double place) {
    return place * (0.765 + 0.235 * place * place);
}

float nearly_unspread(float slope) {
    return slope * (1.2935F + slope * slope * (0.135F * slope * slope - 0.4285F));
}

/// Positive if they go counterclockwise. Swapping the last two changes only the sign.
double volume_of(const Vec3& first, const Vec3& second, const Vec3& third) {
    return dot(first, cross(second, third));
}

struct GridCell {
    std::array<Node, 4> corners;  ///< Counterclockwise.
    std::uint32_t cut_from = 0;   ///< The diagonal joins this corner and the opposite one.
};

}  // namespace

WorldGrid::WorldGrid(std::size_t resolution) : resolution_(resolution) {
    number_nodes();
    join_nodes();
}

void WorldGrid::number_nodes() {
    const auto cells = static_cast<int>(resolution_);
    const std::size_t side = resolution_ + 1;
    std::map<std::array<int, 3>, Node> on_edges;
    std::vector<std::uint32_t> homes;
    homes.reserve(6 * side * side);
    lattice_.reserve(6 * side * side);
    for (std::size_t face = 0; face < 6; ++face) {
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                auto node = static_cast<Node>(homes.size());
                if (row == 0 || row == cells || column == 0 || column == cells) {
                    const auto point =
                        on_cube<glm::ivec3>(face, cells, 2 * column - cells, 2 * row - cells);
                    node =
                        on_edges.emplace(std::array{point.x, point.y, point.z}, node).first->second;
                }
                if (node == homes.size())
                    homes.push_back(static_cast<std::uint32_t>(lattice_.size()));
                lattice_.push_back(node);
            }
        }
    }
    places_.resize(homes.size());
    for_nodes([&](Node node) {
        const auto count = static_cast<std::uint32_t>(side);
        const glm::ivec2 at(homes[node] % count, homes[node] / count % count);
        const std::uint64_t bits = mix(node);
        Vec2 shift = Vec2(bits & 0xffffU, bits >> 48U) * (2 * node_jitter / 0xffff) - node_jitter;
        // The next face's cells lie askew, most of all near a corner of the cube.
        const glm::ivec2 from_edge = glm::min(at, cells - at);
        if (std::min(from_edge.x, from_edge.y) == 0)
            shift *= 0.45 + 0.9 * std::max(from_edge.x, from_edge.y) / cells;
        const Vec2 place = (Vec2(at) + shift) * (2.0 / cells) - 1.0;
        places_[node] = normalize(on_cube<Vec3>(homes[node] / (count * count), 1,
                                                spread_evenly(place.x), spread_evenly(place.y)));
    });
}

void WorldGrid::join_nodes() {
    const std::size_t side = resolution_ + 1;
    std::vector<GridCell> cells(6 * resolution_ * resolution_);
    parallel_for(6 * resolution_, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            for (std::size_t i = 0; i < resolution_; ++i) {
                const Node* low = &lattice_[(row + row / resolution_) * side];
                GridCell& cell = cells[row * resolution_ + i] = {
                    {low[i], low[i + 1], low[side + i + 1], low[side + i]}};
                const auto at = [&](std::uint32_t corner) {
                    return Vec3(places_[cell.corners[corner % 4]]);
                };
                const std::uint32_t shorter =
                    length_squared(at(0) - at(2)) < length_squared(at(1) - at(3)) ? 0 : 1;
                const bool inside = volume_of(at(shorter), at(shorter + 1), at(shorter + 2)) > 0 &&
                                    volume_of(at(shorter), at(shorter + 2), at(shorter + 3)) > 0;
                cell.cut_from = inside ? shorter : 1 - shorter;
            }
        }
    });

    // Each ring first holds the corners of cells that its node is.
    rings_.resize(size());
    counts_.resize(size());
    for (std::uint32_t corner = 0; corner < 4 * cells.size(); ++corner) {
        const Node node = cells[corner / 4].corners[corner % 4];
        rings_[node][counts_[node]++] = corner;
    }
    areas_.resize(size());
    for_nodes([&](Node node) {
        const std::array<Node, 8> corners = rings_[node];
        const std::size_t cell_count = counts_[node];
        const auto onward = [&](std::uint32_t corner, std::uint32_t steps) {
            return cells[corner / 4].corners[(corner + steps) % 4];
        };
        const bool is_within =
            cell_count == 4 && corners[3] / 4 == corners[0] / 4 + resolution_ + 1;
        std::uint8_t count = 0;
        std::uint32_t corner = corners[0];
        for (std::size_t i = 0; i < cell_count; ++i) {
            rings_[node][count++] = onward(corner, 1);
            if (corner % 2 == cells[corner / 4].cut_from) rings_[node][count++] = onward(corner, 2);
            // Within a face, the cells were listed by rows, and the turn around is always the same.
            if (is_within) {
                corner = corners[std::array<std::size_t, 4>{1, 3, 2, 0}[i]];
                continue;
            }
            const Node next = onward(corner, 3);
            for (const std::uint32_t other : std::span(corners).first(cell_count))
                corner = onward(other, 1) == next ? other : corner;
        }
        counts_[node] = count;
        double volume = 0;
        for (std::size_t i = 0, last = count - 1U; i < count; last = i++)
            volume +=
                volume_of(places_[node], places_[rings_[node][last]], places_[rings_[node][i]]);
        areas_[node] = static_cast<float>(volume / 6) * earth_km * earth_km;
    });
}

Node WorldGrid::node_near(const Vec3f& direction) const {
    const Vec3f extent = glm::abs(direction);
    const int axis = extent.x >= extent.y && extent.x >= extent.z ? 0
                     : extent.y >= extent.z                       ? 1
                                                                  : 2;
    const auto step = [&](float slope) {
        const float place =
            (nearly_unspread(slope) + 1) * 0.5F * static_cast<float>(resolution_) + 0.5F;
        return place > 0 ? std::min(static_cast<std::size_t>(place), resolution_) : 0;
    };
    const std::size_t face = 2 * static_cast<std::size_t>(axis) + (direction[axis] < 0 ? 1 : 0);
    const std::size_t side = resolution_ + 1;
    return lattice_[(face * side + step(direction[(axis + 2) % 3] / extent[axis])) * side +
                    step(direction[(axis + 1) % 3] / direction[axis])];
}

void WorldGrid::locate(const PointBatch& directions, std::span<Spot> spots) const {
    std::array<Node, batch_size> starts;
    for (std::size_t i = 0; i < directions.count; ++i) {
        starts[i] = node_near(directions[i]);
        __builtin_prefetch(&rings_[starts[i]]);
        __builtin_prefetch(&counts_[starts[i]]);
    }
    constexpr std::size_t ahead = 6;
    for (std::size_t i = 0; i < directions.count; ++i) {
        if (i + ahead < directions.count && starts[i + ahead] != starts[i + ahead - 1]) {
            for (const Node next : rings_[starts[i + ahead]])
                __builtin_prefetch(&places_[std::min<std::size_t>(next, size() - 1)]);
        }
        spots[i] = locate(directions[i], starts[i]);
    }
}

WorldGrid::Spot WorldGrid::locate(const Vec3f& direction, Node start) const {
    const Vec3 point(direction);
    Node center = start;
    for (int tries = 0;; ++tries) {
        // The wedge of the center's fan that holds it.
        const std::span<const Node> ring = neighbors(center);
        const Vec3 across = cross(point, Vec3(places_[center]));
        Node right = ring.back();
        Node left = right;
        double past_right = dot(across, Vec3(places_[right]));
        double past_left = past_right;
        for (const Node next : ring) {
            right = std::exchange(left, next);
            past_right = std::exchange(past_left, dot(across, Vec3(places_[next])));
            if (past_right >= 0 && past_left <= 0) break;
        }
        const double within = volume_of(point, places_[right], places_[left]);
        if (within >= 0 || tries == 16) {
            const double whole = 1 / (within - past_left + past_right);
            return {{center, right, left},
                    {static_cast<float>(within * whole), static_cast<float>(-past_left * whole),
                     static_cast<float>(past_right * whole)}};
        }
        center = -past_left > past_right ? right : left;
    }
}

}  // namespace nebula
