#include "bake/mesh/mesh_error.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

constexpr double places_tried = 500'000;
constexpr std::size_t places_climbed = 2048;

struct Probe {
    std::size_t triangle = 0;
    Vec2f weights{0};  ///< Of its second and third corners.
    float error = 0;
};

void keep_worst(std::vector<Probe>& probes, std::size_t count) {
    if (probes.size() <= count) return;
    std::ranges::nth_element(probes, probes.begin() + static_cast<std::ptrdiff_t>(count),
                             std::greater{}, &Probe::error);
    probes.resize(count);
    probes.shrink_to_fit();
}

struct Gauge {
    const SurfaceMesh& mesh;
    const Shape& shape;
    Sea sea;
    double footprint;

    Vec3f point(std::size_t triangle, const Vec2f& weights) const {
        const std::uint32_t* corners = &mesh.triangles[3 * triangle];
        const Vec3f& origin = mesh.positions[corners[0]];
        return origin + (mesh.positions[corners[1]] - origin) * weights.x +
               (mesh.positions[corners[2]] - origin) * weights.y;
    }

    double area(std::size_t triangle) const {
        const Vec3f origin = point(triangle, {0, 0});
        return length(cross(point(triangle, {1, 0}) - origin, point(triangle, {0, 1}) - origin)) /
               2;
    }

    void read(std::span<Probe> probes) const {
        std::vector<Vec3f> directions(probes.size());
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const Vec3f place = point(probes[i].triangle, probes[i].weights);
            probes[i].error = length(place);
            directions[i] = place / probes[i].error;
        }
        std::vector<float> heights(probes.size());
        shape.heights(directions, sea, heights, footprint);
        for (std::size_t i = 0; i < probes.size(); ++i)
            probes[i].error = std::abs(probes[i].error - 1 - heights[i]);
    }

    /// Tries ever nearer places in each probe's triangle, and moves to any that is worse.
    void climb(std::vector<Probe>& probes, const Progress& progress) const {
        constexpr std::size_t rounds = 96;
        for (std::size_t round = 0; round < rounds; ++round) {
            progress.item(round, rounds).report(0);
            const double reach = std::pow(0.93, round);
            std::vector<Probe> trials = probes;
            for (std::size_t i = 0; i < trials.size(); ++i) {
                Random random(round, i);
                Vec2f& weights = trials[i].weights;
                weights += Vec2f{random.uniform(-reach, reach), random.uniform(-reach, reach)};
                weights = glm::max(weights, 0.0F);
                weights /= std::max(weights.x + weights.y, 1.0F);
            }
            read(trials);
            for (std::size_t i = 0; i < trials.size(); ++i) {
                if (trials[i].error > probes[i].error) probes[i] = trials[i];
            }
        }
    }
};

}  // namespace

MeshError measure_error(const SurfaceMesh& mesh, const Shape& shape, Sea sea,
                        const Progress& progress) {
    // Detail that is far smaller than a triangle adds next to nothing, and is slow to find.
    const double edge = std::sqrt(8 * pi / static_cast<double>(mesh.triangle_count()));
    const Gauge gauge{mesh, shape, sea, edge / 64};
    struct Batch {
        std::vector<Probe> worst;
        double squares = 0;
        double area = 0;
    };
    const std::size_t grain = mesh.triangle_count() / 64 + 1;
    std::vector<Batch> batches(64);
    const double density = places_tried / (4 * pi * std::pow(1.0 + shape.highest(), 2));
    parallel_for(mesh.triangle_count(), grain, progress.part(0, 0.8),
                 [&](std::size_t begin, std::size_t end) {
                     Batch& batch = batches[begin / grain];
                     std::vector<double> areas;
                     for (std::size_t triangle = begin; triangle < end; ++triangle) {
                         const double area = gauge.area(triangle);
                         const auto count =
                             static_cast<std::size_t>(std::min(area * density, places_tried)) + 1;
                         Random random(0, triangle);
                         for (std::size_t i = 0; i < count; ++i) {
                             const Vec2f weights{random.uniform(), random.uniform()};
                             batch.worst.push_back(
                                 {triangle, weights.x + weights.y > 1 ? 1.0F - weights : weights});
                             areas.push_back(area / static_cast<double>(count));
                         }
                         batch.area += area;
                     }
                     gauge.read(batch.worst);
                     for (std::size_t i = 0; i < areas.size(); ++i)
                         batch.squares += areas[i] * batch.worst[i].error * batch.worst[i].error;
                     keep_worst(batch.worst, places_climbed);
                 });
    Batch all;
    for (const Batch& batch : batches) {
        all.worst.insert(all.worst.end(), batch.worst.begin(), batch.worst.end());
        all.squares += batch.squares;
        all.area += batch.area;
    }
    keep_worst(all.worst, places_climbed);
    gauge.climb(all.worst, progress.part(0.8, 1));
    return {std::ranges::max(all.worst, {}, &Probe::error).error,
            std::sqrt(all.squares / all.area)};
}

}  // namespace nebula
