#include "noise/simplex.h"

#include <algorithm>

#include "core/math/hash.h"
#include "support/support.h"

namespace nebula::test {
namespace {

std::vector<double> noise_at(const std::vector<Vec3>& places, std::uint64_t seed) {
    const std::vector<Octave> octaves = make_octaves({.seed = seed});
    std::vector<double> values;
    for (std::size_t first = 0; first < places.size(); first += batch_size) {
        PointBatch points{.count = std::min(batch_size, places.size() - first)};
        for (std::size_t i = 0; i < points.count; ++i) {
            const Vec3f place(places[first + i]);
            points.x[i] = place.x;
            points.y[i] = place.y;
            points.z[i] = place.z;
        }
        FloatBatch sums;
        fractal_noise(octaves, points, sums);
        for (std::size_t i = 0; i < points.count; ++i) values.push_back(2.0 * sums[i] - 1);
    }
    return values;
}

std::vector<Vec3> scattered(std::size_t count, double size, const Vec3& shift = Vec3(0)) {
    std::vector<Vec3> places;
    for (std::uint64_t i = 0; i < count; ++i) {
        Random random(5, i);
        places.push_back(Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} *
                             size +
                         shift);
    }
    return places;
}

double mean_product(const std::vector<double>& a, const std::vector<double>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum / static_cast<double>(a.size());
}

/// The definition in docs/architecture.md, with none of the kernel's shortcuts: every lattice
/// point nearby is summed, so this is continuous by construction.
double by_definition(const Vec3& place, const Octave& octave) {
    const std::array<Vec3, 12> gradients{{{1, 1, 0},
                                          {-1, 1, 0},
                                          {1, -1, 0},
                                          {-1, -1, 0},
                                          {1, 0, 1},
                                          {-1, 0, 1},
                                          {1, 0, -1},
                                          {-1, 0, -1},
                                          {0, 1, 1},
                                          {0, -1, 1},
                                          {0, 1, -1},
                                          {0, -1, -1}}};
    const Vec3 lattice =
        Vec3(place.y + place.z, place.x + place.z, place.x + place.y) + Vec3(octave.shift);
    double sum = 0;
    for (int n = 0; n < 64; ++n) {
        const glm::ivec3 point =
            glm::ivec3(glm::floor(lattice)) + glm::ivec3(n & 3, (n >> 2) & 3, n >> 4) - 1;
        const Vec3 d = lattice - Vec3(point);
        const Vec3 offset = (d.x + d.y + d.z) / 2 - d;
        const glm::uvec3 cell = glm::uvec3(point) + 0x4B400000U;
        std::uint32_t h =
            cell.x * 0x8DA6B343U + cell.y * 0xD8163841U + cell.z * 0xCB1AB31FU + octave.key;
        h = (h ^ (h >> 15U)) * 0x2C1B3C6DU;
        sum += std::pow(std::max(0.5 - length_squared(offset), 0.0), 4) *
               dot(gradients[((h >> 16U) * 12) >> 16U], offset);
    }
    return 76.88 * sum;
}

TEST(Simplex, MatchesItsDefinition) {
    const std::vector<Vec3> places = scattered(5000, 4);
    const std::vector<double> values = noise_at(places, 3);
    const Octave octave = make_octaves({.seed = 3}).front();
    for (std::size_t i = 0; i < places.size(); ++i) {
        // Floats near 8 are 1e-6 apart, and the slope is under 8.
        ASSERT_NEAR(values[i], by_definition(places[i], octave), 2e-5);
    }
}

TEST(Simplex, HasNoJumps) {
    std::vector<Vec3> line;
    line.reserve(300000);
    for (int i = 0; i < 300000; ++i) line.push_back(Vec3(0.61, -0.37, 0.7) * (i * 1e-4 - 15));
    const std::vector<double> values = noise_at(line, 1);
    // Smooth noise bends by under 1e-6 a step, leaving rounding; a reach of 0.6 jumps by 4e-3.
    for (std::size_t i = 2; i < values.size(); ++i) {
        ASSERT_LT(std::abs(values[i] - 2 * values[i - 1] + values[i - 2]), 1e-4) << i;
    }
}

TEST(Simplex, FillsItsRangeEvenly) {
    const std::vector<double> values = noise_at(scattered(400000, 200), 7);
    EXPECT_THAT(std::ranges::max(values), testing::AllOf(testing::Gt(0.97), testing::Le(1)));
    EXPECT_THAT(std::ranges::min(values), testing::AllOf(testing::Lt(-0.97), testing::Ge(-1)));
    EXPECT_NEAR(mean_product(values, std::vector<double>(values.size(), 1)), 0, 0.003);  // 5 sigma.
}

TEST(Simplex, NeitherSeedsNorLatticeShiftsRepeatIt) {
    constexpr std::size_t count = 40000;
    constexpr double chance = 5 / 200.0;  // 5 sigma of a correlation over that many points.
    const std::vector<Vec3> places = scattered(count, 100);
    const std::vector<double> base = noise_at(places, 0);
    const double variance = mean_product(base, base);
    for (const unsigned bit : {0U, 8U, 31U, 32U, 62U}) {
        EXPECT_NEAR(mean_product(base, noise_at(places, std::uint64_t{1} << bit)) / variance, 0,
                    chance)
            << bit;
    }
    for (const Vec3& shift :
         {Vec3(0.5), Vec3(-0.5, 0.5, 0.5), Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1),
          Vec3(1, 1, 0), Vec3(0, 0, 2), Vec3(256, 0, 0), Vec3(128)}) {
        EXPECT_NEAR(mean_product(base, noise_at(scattered(count, 100, shift), 0)) / variance, 0,
                    chance)
            << shift.x << ' ' << shift.y << ' ' << shift.z;
    }
}

}  // namespace
}  // namespace nebula::test
