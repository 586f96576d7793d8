#include "planet/geography/detail/ground_warp.h"

#include <ranges>
#include <utility>

#include "core/math/hash.h"
#include "core/math/vectorized.h"
#include "planet/shape/survey.h"

namespace nebula {

GroundWarp::GroundWarp(std::uint64_t seed) {
    for (const double frequency : {700, 70}) {
        Bend& bend = bends_.emplace_back();
        for (std::size_t axis = 0; axis < 3; ++axis)
            bend[axis] = make_octaves({hash(seed, 3 * bends_.size() + axis), 1, frequency}).front();
    }
}

void GroundWarp::shift(const Bend& bend, const PointBatch& at, float sign, PointBatch& points) {
    std::array<FloatBatch, 3> noise;
    for (std::size_t axis = 0; axis < 3; ++axis) fractal_noise({&bend[axis], 1}, at, noise[axis]);
    // The noise, from 0 to 1, rises by 3.4 at most in a unit of its own.
    const float reach = sign * 0.08F / bend[0].frequency;
    vectorized([&, reach] {
        const std::size_t count = points.count;
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            const float x = noise[0][i] - 0.5F;
            const float y = noise[1][i] - 0.5F;
            const float z = noise[2][i] - 0.5F;
            const float outward = x * at.x[i] + y * at.y[i] + z * at.z[i];
            points.x[i] += (x - at.x[i] * outward) * reach;
            points.y[i] += (y - at.y[i] * outward) * reach;
            points.z[i] += (z - at.z[i] * outward) * reach;
        }
    });
}

void GroundWarp::to_grid(PointBatch& points) const {
    for (const Bend& bend : bends_) shift(bend, points, 1, points);
    vectorized([&] {
        for (std::size_t i = 0; i < points.count; ++i) points.set(i, normalize(points[i]));
    });
}

std::vector<Vec3f> GroundWarp::to_planet(std::span<const Vec3f> places, int rounds) const {
    std::vector<Vec3f> directions(places.size());
    for_batches(places, [&](std::size_t first, PointBatch points) {
        for (const auto& bend : std::views::reverse(bends_)) {
            const PointBatch bent = points;
            for (int round = 0; round < rounds; ++round) {
                const PointBatch guess = std::exchange(points, bent);
                shift(bend, guess, -1, points);
            }
        }
        for (std::size_t i = 0; i < points.count; ++i)
            directions[first + i] = normalize(Vec3(points[i]));
    });
    return directions;
}

}  // namespace nebula
