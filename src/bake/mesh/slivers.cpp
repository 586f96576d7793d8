#include "bake/mesh/slivers.h"

#include <algorithm>
#include <map>

#include "bake/mesh/cube_sphere.h"

namespace nebula {
namespace {

class EdgeTurner {
public:
    EdgeTurner(const SurfaceMesh& mesh, std::vector<std::uint32_t>& triangles)
        : mesh_(mesh),
          triangles_(triangles),
          points_(weld(mesh.positions)),
          twins_(points_.size()) {
        std::vector<std::uint32_t> first(points_.size(), UINT32_MAX);
        for (std::uint32_t vertex = 0; vertex < points_.size(); ++vertex) {
            twins_[vertex] = vertex;
            if (first[points_[vertex]] == UINT32_MAX) first[points_[vertex]] = vertex;
            std::swap(twins_[vertex], twins_[first[points_[vertex]]]);
        }
    }

    /// Returns whether it turned any.
    bool turn_some() {
        std::vector<std::size_t> slivers;
        around_.clear();
        for (std::size_t first = 0; first < triangles_.size(); first += 3) {
            if (plumpness(corners(first)) > 0.005) continue;
            slivers.push_back(first);
            for (const std::uint32_t vertex : corners(first)) around_[points_[vertex]];
        }
        find_fans();
        bool turned = false;
        for (const std::size_t first : slivers)
            turned = improve(first) || improve(first + 1) || improve(first + 2) || turned;
        return turned;
    }

    /// A collapse can leave two edges between the same points. Returns whether it parted any.
    bool part_some() {
        std::vector<std::pair<std::uint64_t, std::size_t>> edges(triangles_.size());
        for (std::size_t i = 0; i < edges.size(); ++i)
            edges[i] = {std::uint64_t{points_[triangles_[i]]} << 32U | points_[corners(i)[1]], i};
        std::ranges::sort(edges);
        std::vector<std::size_t> doubled;
        around_.clear();
        for (std::size_t i = 1; i < edges.size(); ++i) {
            if (edges[i].first != edges[i - 1].first) continue;
            for (const std::size_t place : {edges[i - 1].second, edges[i].second}) {
                doubled.push_back(place);
                for (const std::uint32_t vertex : corners(place)) around_[points_[vertex]];
            }
        }
        find_fans();
        bool parted = false;
        for (const std::size_t place : doubled) parted = part(place) || parted;
        return parted;
    }

    /// No turn undoes a fold whose corner lies outside all its neighbors, so that corner goes.
    /// Returns whether any did.
    bool drop_some() {
        std::vector<std::size_t> folds;
        around_.clear();
        for (std::size_t place = 0; place < triangles_.size(); ++place) {
            if (plumpness(corners(place)) > 0) continue;
            folds.push_back(place);
            around_[points_[triangles_[place]]];
        }
        find_fans();
        std::vector<std::size_t> gone;
        for (const std::size_t place : folds) {
            if (is_untouched(place) && !merge(corners(place)[0], corners(place)[1], gone))
                merge(corners(place)[0], corners(place)[2], gone);
        }
        for (const std::size_t place : gone)
            std::fill_n(&triangles_[place - place % 3], 3, UINT32_MAX);
        return std::erase(triangles_, UINT32_MAX) > 0;
    }

private:
    using Corners = std::array<std::uint32_t, 3>;

    void find_fans() {
        for (std::size_t i = 0; i < triangles_.size(); ++i) {
            const auto fan = around_.find(points_[triangles_[i]]);
            if (fan != around_.end()) fan->second.push_back(i);
        }
    }

    bool is_untouched(std::size_t place) const {
        return std::ranges::all_of(corners(place), [&](std::uint32_t vertex) {
            return around_.contains(points_[vertex]);
        });
    }

    static std::size_t before(std::size_t place) { return place % 3 == 0 ? place + 2 : place - 1; }

    /// Going around its start leads to the other edge, so its true neighbor is the one not met
    /// there.
    bool part(std::size_t place) {
        if (!is_untouched(place)) return false;
        const Corners own = corners(place);
        const std::vector<std::size_t>& fan = around_.at(points_[own[0]]);
        const auto closes = [&](std::size_t at) {
            return points_[corners(at)[2]] == points_[own[1]];
        };
        std::size_t met = place;
        for (std::size_t step = 0; step < fan.size() && !closes(met); ++step)
            met = edge(own[0], corners(met)[2]).value_or(met);
        const auto neighbor =
            std::ranges::find_if(fan, [&](std::size_t at) { return at != met && closes(at); });
        return neighbor != fan.end() && turn(before(place), before(*neighbor), true);
    }

    /// Of a triangle, from one of its places in the list.
    Corners corners(std::size_t place) const {
        const std::size_t first = place - place % 3;
        return {triangles_[place], triangles_[first + (place + 1) % 3],
                triangles_[first + (place + 2) % 3]};
    }

    /// Its height over its length in the texture; negative if it is folded over.
    double plumpness(const Corners& triangle) const {
        const Vec2 one(mesh_.coordinates[triangle[1]] - mesh_.coordinates[triangle[0]]);
        const Vec2 two(mesh_.coordinates[triangle[2]] - mesh_.coordinates[triangle[0]]);
        return (one.y * two.x - one.x * two.y) /
               std::max({dot(one, one), dot(two, two), dot(two - one, two - one)});
    }

    std::optional<std::uint32_t> twin_beside(std::uint32_t vertex, std::uint32_t neighbor) const {
        for (std::size_t step = 0; step < 3; ++step, vertex = twins_[vertex]) {
            if (atlas::face_at(mesh_.coordinates[vertex]) ==
                atlas::face_at(mesh_.coordinates[neighbor]))
                return vertex;
        }
        return std::nullopt;
    }

    /// The place in the list from which an edge runs between these vertices' points.
    std::optional<std::size_t> edge(std::uint32_t from, std::uint32_t to) const {
        for (const std::size_t place : around_.at(points_[from])) {
            if (points_[corners(place)[1]] == points_[to]) return place;
        }
        return std::nullopt;
    }

    /// Moves a vertex onto its neighbor, if that leaves no fold. `gone` gets the triangles between
    /// them.
    bool merge(std::uint32_t vertex, std::uint32_t neighbor, std::vector<std::size_t>& gone) {
        const std::vector<std::size_t> fan = around_.at(points_[vertex]);
        const auto is_between = [&](std::size_t at) {
            return corners(at)[1] == neighbor || corners(at)[2] == neighbor;
        };
        const auto is_shared = [&](std::size_t at) {
            return edge(neighbor, corners(at)[1]).has_value();
        };
        const auto stays_plump = [&](std::size_t at) {
            return is_between(at) || plumpness({neighbor, corners(at)[1], corners(at)[2]}) > 0;
        };
        if (twins_[vertex] != vertex || std::ranges::count_if(fan, is_shared) != 2 ||
            !std::ranges::all_of(fan, stays_plump))
            return false;
        for (const std::size_t at : fan) {
            for (const std::uint32_t corner : corners(at)) around_.erase(points_[corner]);
            is_between(at) ? gone.push_back(at) : void(triangles_[at] = neighbor);
        }
        return true;
    }

    /// The edge across from this corner, if that does good.
    bool improve(std::size_t place) {
        if (!is_untouched(place)) return false;
        const auto across = edge(corners(place)[2], corners(place)[1]);
        return across && turn(place, *across, false);
    }

    /// From a corner, and the start of the edge across from it in the next triangle.
    bool turn(std::size_t place, std::size_t across, bool at_any_cost) {
        const Corners own = corners(place);
        const Corners other = corners(across);
        const auto tip = twin_beside(own[0], other[0]);
        if (!tip || points_[own[0]] == points_[other[2]] || edge(own[0], other[2])) return false;
        const Corners left{*tip, other[1], other[2]};
        const Corners right{*tip, other[2], other[0]};
        const auto fold = [&](const Corners& triangle) {
            return std::min(plumpness(triangle), 0.01);
        };
        if (!at_any_cost && fold(left) + fold(right) < fold(own) + fold(other) + 1e-5) return false;
        std::ranges::copy(left, &triangles_[place - place % 3]);
        std::ranges::copy(right, &triangles_[across - across % 3]);
        for (const std::uint32_t vertex : {own[0], other[0], other[1], other[2]})
            around_.erase(points_[vertex]);
        return true;
    }

    const SurfaceMesh& mesh_;
    std::vector<std::uint32_t>& triangles_;
    std::vector<std::uint32_t> points_;
    std::vector<std::uint32_t> twins_;  ///< Rings of the vertices at one point, one for each face.

    /// The places of the points of slivers, for as long as nothing around them has changed.
    std::map<std::uint32_t, std::vector<std::size_t>> around_;
};

}  // namespace

void remove_slivers(const SurfaceMesh& mesh, std::vector<std::uint32_t>& triangles) {
    EdgeTurner turner(mesh, triangles);
    for (int round = 0; round < 10 && turner.part_some();) ++round;
    for (int round = 0; round < 50 && turner.turn_some();) ++round;
    for (int round = 0; round < 10 && turner.drop_some();) ++round;
}

}  // namespace nebula
