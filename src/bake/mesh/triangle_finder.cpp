#include "bake/mesh/triangle_finder.h"

#include <algorithm>
#include <numeric>

#include "bake/mesh/cube_sphere.h"
#include "core/work/parallel.h"

namespace nebula {

TriangleFinder::TriangleFinder(const SurfaceMesh& mesh, std::size_t face,
                               const std::function<Vec2(std::uint32_t)>& place_of)
    : bins_across_(static_cast<std::uint32_t>(resolution_within(mesh.triangle_count()) - 1)),
      bin_starts_(bins_across_ * bins_across_ + 1) {
    std::vector<std::pair<glm::uvec2, glm::uvec2>> reaches;
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::uint32_t* corners = &mesh.triangles[first];
        if (atlas::face_at(mesh.coordinates[corners[0]]) != face) continue;
        const Vec2 a = place_of(corners[0]);
        const Vec2 b = place_of(corners[1]);
        const Vec2 c = place_of(corners[2]);
        const glm::dmat2 edges(b - a, c - a);
        if (std::abs(determinant(edges)) < 1e-12) continue;
        triangles_.push_back({corners, a, inverse(edges)});
        // Drawn in a little, so that a grid's triangle is in one bin and not in nine.
        const double margin = 2e-3 / bins_across_;
        reaches.emplace_back(bin_of(glm::min(a, glm::min(b, c)) + margin),
                             bin_of(glm::max(a, glm::max(b, c)) - margin));
    }
    const auto for_bins = [&](const auto& task) {
        for (std::uint32_t i = 0; i < reaches.size(); ++i) {
            const auto& [low, high] = reaches[i];
            for (std::uint32_t y = low.y; y <= high.y; ++y) {
                for (std::uint32_t x = low.x; x <= high.x; ++x) task(y * bins_across_ + x, i);
            }
        }
    };
    for_bins([&](std::uint32_t bin, std::uint32_t /*triangle*/) { ++bin_starts_[bin]; });
    std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
    binned_.resize(bin_starts_.back());
    for_bins(
        [&](std::uint32_t bin, std::uint32_t triangle) { binned_[--bin_starts_[bin]] = triangle; });
}

inline glm::uvec2 TriangleFinder::bin_of(const Vec2& place) const {
    return glm::clamp((place + 1.0) * (0.5 * bins_across_), 0.0, bins_across_ - 1.0);
}

inline std::pair<const TriangleFinder::Triangle*, Vec3f> TriangleFinder::nearest(
    const Vec2& place) const {
    const Vec2f inside(glm::clamp(place, -1.0, 1.0));
    const glm::uvec2 cell = bin_of(place);
    const std::uint32_t bin = cell.y * bins_across_ + cell.x;
    std::pair best(triangles_.data(), Vec3f(1, 0, 0));
    float deepest = -HUGE_VALF;
    for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1] && deepest < 0; ++i) {
        const Triangle& triangle = triangles_[binned_[i]];
        const Vec2f later = triangle.to_weights * (inside - triangle.origin);
        const Vec3f weights(1 - later.x - later.y, later);
        if (const float depth = std::min({weights.x, weights.y, weights.z}); depth > deepest) {
            deepest = depth;
            best = {&triangle, weights};
        }
    }
    return best;
}

TriangleFinder::Spot TriangleFinder::find(const Vec2& place) const {
    const auto [triangle, weights] = nearest(place);
    return {triangle->corners, weights};
}

TriangleFinder::Run TriangleFinder::find_run(const Vec2& place, double step) const {
    const auto [triangle, weights] = nearest(place);
    Run run{{triangle->corners, weights}, {triangle->corners}};
    if (std::abs(place.x) >= 1) {
        run.count += static_cast<std::size_t>(std::max(-1 - place.x, 0.0) / step);
        return run;
    }
    const Vec2f later = triangle->to_weights[0] * static_cast<float>(step);
    run.change.weights = {-later.x - later.y, later};
    auto steps = static_cast<float>((1 - place.x) / step);
    for (int corner = 0; corner < 3; ++corner) {
        // Along an edge, rounding must not end the run.
        const float falls = std::max(-run.change.weights[corner], 1e-9F);
        steps = std::min(steps, (weights[corner] + 1e-5F) / falls);
    }
    run.count += static_cast<std::size_t>(static_cast<int>(std::max(steps, 0.0F)));
    return run;
}

std::vector<float> heights_on(const SurfaceMesh& mesh, std::span<const Vec3f> directions) {
    std::vector<float> heights(directions.size());
    parallel_for(face_count, 1, [&](std::size_t face, std::size_t /*end*/) {
        const TriangleFinder finder(mesh, face, [&](std::uint32_t vertex) {
            return flat_place(face, mesh.positions[vertex]);
        });
        const Vec3f out(cube_faces[face].normal);
        for (std::size_t i = 0; i < directions.size(); ++i) {
            if (face_of(directions[i]) != face) continue;
            const TriangleFinder::Spot spot = finder.find(flat_place(face, directions[i]));
            // Under a perspective it is the inverse of the depth that varies evenly.
            float nearness = 0;
            for (int corner = 0; corner < 3; ++corner)
                nearness += spot.weights[corner] / dot(mesh.positions[spot.corners[corner]], out);
            heights[i] = 1 / (nearness * dot(directions[i], out)) - 1;
        }
    });
    return heights;
}

}  // namespace nebula
