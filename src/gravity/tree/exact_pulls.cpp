#include "gravity/tree/exact_pulls.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/math/vectorized.h"
#include "core/work/parallel.h"

namespace nebula {
namespace {

constexpr std::size_t exact_block = 256;

/// A block's terms. Those that are not set stay 0.
using Terms = std::array<double, exact_block>;

/// In a fixed order that vectors of any width can follow.
inline double sum_of_terms(const Terms& terms) {
    std::array<double, 8> strands{};
    for (std::size_t first = 0; first < exact_block; first += strands.size()) {
#pragma omp simd
        for (std::size_t i = 0; i < 8; ++i) strands[i] += terms[first + i];
    }
    return std::accumulate(strands.begin(), strands.end(), 0.0);
}

/// Between points and the rows of one block.
double block_depth(std::span<const PointMass> points, const Vec3Rows& position,
                   std::span<const double> gm, double softening, std::size_t begin) {
    const std::size_t count = std::min(exact_block, gm.size() - begin);
    return vectorized([&, x = position.data() + begin, stride = position.stride(),
                       own = gm.data() + begin, soft = softening * softening] {
        Terms terms{};
        for (const PointMass point : points) {
#pragma omp simd
            for (std::size_t i = 0; i < count; ++i) {
                const double dx = point.position.x - x[i];
                const double dy = point.position.y - x[stride + i];
                const double dz = point.position.z - x[2 * stride + i];
                const double squared = dx * dx + dy * dy + dz * dz;
                const double depth = point.gm / std::sqrt(squared + soft);
                terms[i] += squared > 0 ? depth : 0;
            }
        }
        for (std::size_t i = 0; i < count; ++i) terms[i] *= own[i];
        return sum_of_terms(terms);
    });
}

template <class DepthOf>
double sum_over_blocks(std::size_t rows, const DepthOf& depth_of) {
    std::vector<double> sums(rows / exact_block + 1);
    parallel_for(rows, exact_block, [&](std::size_t begin, std::size_t end) {
        sums[begin / exact_block] = depth_of(begin, end);
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// Adds to the rows from `begin` to `end`, which are at most a block, and to `recoils`.
void pull_on_block(std::span<const PointMass> points, const Vec3Rows& position,
                   std::span<const double> gm, double soft, std::size_t begin, std::size_t end,
                   Vec3Rows& acceleration, std::span<Vec3> recoils) {
    const bool pulls_back = begin < gm.size();
    Terms own{};
    if (pulls_back) std::copy_n(&gm[begin], std::min(end, gm.size()) - begin, own.begin());
    vectorized([&, x = position.data() + begin, sum = acceleration.data() + begin,
                stride = position.stride(), count = end - begin] {
        std::array<Terms, 3> back{};
        for (std::size_t k = 0; k < points.size(); ++k) {
            const PointMass point = points[k];
#pragma omp simd
            for (std::size_t i = 0; i < count; ++i) {
                const double dx = point.position.x - x[i];
                const double dy = point.position.y - x[stride + i];
                const double dz = point.position.z - x[2 * stride + i];
                const double squared = dx * dx + dy * dy + dz * dz + soft;
                const double over_cube = 1 / (squared * std::sqrt(squared));
                const double pull = squared > 0 ? over_cube : 0;
                sum[i] += dx * (point.gm * pull);
                sum[stride + i] += dy * (point.gm * pull);
                sum[2 * stride + i] += dz * (point.gm * pull);
                back[0][i] = dx * (own[i] * pull);
                back[1][i] = dy * (own[i] * pull);
                back[2][i] = dz * (own[i] * pull);
            }
            if (pulls_back)
                recoils[k] -=
                    Vec3(sum_of_terms(back[0]), sum_of_terms(back[1]), sum_of_terms(back[2]));
        }
    });
}

}  // namespace

std::vector<PointMass> point_masses(const Vec3Rows& position, std::span<const double> gm) {
    std::vector<PointMass> points(gm.size());
    for (std::size_t row = 0; row < gm.size(); ++row) points[row] = {position[row], gm[row]};
    return points;
}

std::vector<Vec3> add_exact_pulls(std::span<const PointMass> points, const Vec3Rows& position,
                                  std::span<const double> gm, double softening,
                                  Vec3Rows& acceleration) {
    std::vector recoils(points.size(), Vec3(0));
    if (points.empty()) return recoils;
    const std::size_t grain =
        exact_block * std::max(64 / points.size(), gm.size() / (256 * exact_block) + 1);
    std::vector parts(gm.size() / grain + 1, recoils);
    parallel_for(position.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin; first < end; first += exact_block)
            pull_on_block(points, position, gm, softening * softening, first,
                          std::min(first + exact_block, end), acceleration,
                          parts[std::min(begin / grain, parts.size() - 1)]);
    });
    for (const std::vector<Vec3>& part : parts)
        std::ranges::transform(recoils, part, recoils.begin(), std::plus());
    return recoils;
}

double exact_depth(std::span<const PointMass> points, const Vec3Rows& position,
                   std::span<const double> gm, double softening) {
    return sum_over_blocks(gm.size(), [&](std::size_t begin, std::size_t /*end*/) {
        return block_depth(points, position, gm, softening, begin);
    });
}

double exact_depth(const Vec3Rows& position, std::span<const double> gm, double softening) {
    const std::vector<PointMass> all = point_masses(position, gm);
    return sum_over_blocks(gm.size(), [&](std::size_t begin, std::size_t end) {
        return block_depth(std::span(all).first(begin), position, gm, softening, begin) +
               block_depth(std::span(all).subspan(begin, end - begin), position, gm, softening,
                           begin) /
                   2;
    });
}

}  // namespace nebula
