#include "bake/mesh/convex_hull.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

namespace nebula {
namespace {

using Corners = std::array<std::uint32_t, 3>;

/// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), stopped early.
class GrowingHull {
public:
    explicit GrowingHull(std::span<const Vec3f> points) : points_(points) {
        std::vector<std::uint32_t> all(points.size());
        std::iota(all.begin(), all.end(), 0);
        const auto farthest = [&](const auto& reach) {
            return std::ranges::max(all, {}, [&](std::uint32_t i) { return reach(at(i)); });
        };
        const std::uint32_t a = farthest([](const Vec3& p) { return length(p); });
        const std::uint32_t b = farthest([&](const Vec3& p) { return distance(p, at(a)); });
        const std::uint32_t c =
            farthest([&](const Vec3& p) { return length(cross(p - at(a), at(b) - at(a))); });
        // One triangle with two sides, which the next point makes into a tetrahedron.
        add_facets({{a, b, c}, {a, c, b}}, all);
    }

    std::size_t size() const { return facets_.size(); }

    /// Adds two triangles; or returns false if no point is outside.
    bool grow() {
        const Facet& lowest = *std::ranges::max_element(facets_, {}, &Facet::greatest_height);
        if (lowest.above.empty()) return false;
        const std::uint32_t peak = lowest.highest;
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        std::vector<std::uint32_t> orphans;
        std::erase_if(facets_, [&](const Facet& facet) {
            if (facet.height_of(at(peak)) <= 0) return false;
            for (std::size_t i = 0; i < 3; ++i)
                edges.emplace(facet.corners[i], facet.corners[(i + 1) % 3]);
            orphans.insert(orphans.end(), facet.above.begin(), facet.above.end());
            return true;
        });
        std::vector<Corners> cone;
        for (const auto& [from, to] : edges) {
            if (!edges.contains({to, from})) cone.push_back({from, to, peak});
        }
        add_facets(cone, orphans);
        return true;
    }

    SurfaceMesh mesh() const {
        SurfaceMesh made;
        std::map<std::uint32_t, std::uint32_t> places;
        for (const Facet& facet : facets_) {
            for (const std::uint32_t corner : facet.corners) {
                const auto [entry, is_new] = places.emplace(corner, places.size());
                made.triangles.push_back(entry->second);
                if (!is_new) continue;
                made.positions.push_back(points_[corner]);
                made.normals.push_back(normalize(points_[corner]));
            }
        }
        return made;
    }

private:
    struct Facet {
        Corners corners{};
        Vec3 origin{0};
        Vec3 normal{0};
        std::vector<std::uint32_t> above;
        std::uint32_t highest = 0;
        double greatest_height = 0;

        double height_of(const Vec3& point) const { return dot(point - origin, normal); }
    };

    Vec3 at(std::uint32_t point) const { return points_[point]; }

    void add_facets(const std::vector<Corners>& triangles,
                    const std::vector<std::uint32_t>& points) {
        const std::size_t first = facets_.size();
        for (const Corners& c : triangles)
            facets_.push_back(
                {c, at(c[0]), normalize(cross(at(c[1]) - at(c[0]), at(c[2]) - at(c[0])))});
        for (const std::uint32_t point : points) {
            Facet& facet = *std::ranges::max_element(
                std::span(facets_).subspan(first), {},
                [&](const Facet& other) { return other.height_of(at(point)); });
            const double height = facet.height_of(at(point));
            if (height < 1e-6) continue;
            facet.above.push_back(point);
            if (height > facet.greatest_height) {
                facet.greatest_height = height;
                facet.highest = point;
            }
        }
    }

    std::span<const Vec3f> points_;
    std::vector<Facet> facets_;
};

}  // namespace

SurfaceMesh convex_hull(std::span<const Vec3f> points, std::size_t most_triangles) {
    GrowingHull hull(points);
    while (hull.size() + 2 <= most_triangles && hull.grow()) {
    }
    return hull.mesh();
}

}  // namespace nebula
