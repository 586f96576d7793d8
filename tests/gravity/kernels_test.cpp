#include "core/math/hash.h"
#include "gravity/forces/forces.h"
#include "gravity/forces/mutual_pulls.h"
#include "gravity/forces/proximity.h"
#include "gravity/integrators/kepler_rows.h"
#include "orbit/kepler.h"
#include "support/support.h"

namespace nebula::test {
namespace {

Vec3Rows scattered(std::size_t rows, double size, std::uint64_t seed) {
    Vec3Rows points(rows);
    for (std::size_t i = 0; i < rows; ++i) {
        Random random(seed, i);
        points.set(
            i, Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)} * size);
    }
    return points;
}

std::string bytes_in(const Vec3Rows& values, std::size_t rows) {
    std::vector<Vec3> listed(rows);
    for (std::size_t i = 0; i < rows; ++i) listed[i] = values[i];
    return bytes_of(listed);
}

Vec3Rows pulls(std::size_t sources, const Vec3Rows& position) {
    Gravity gravity{std::vector<double>(sources, 3), std::vector<double>(position.size(), 1)};
    gravity.mobility.resize(position.stride());
    Vec3Rows found(position.size());
    find_accelerations(gravity, position, {}, found);
    return found;
}

TEST(Pulls, AreNewtonsAtAnyScaleWithTheSameBitsEverywhere) {
    for (const double size : {1e-40, 3e-20, 1e-19, 1.0, 1e12, 2e18, 1e19, 1e50}) {
        for (const std::size_t sources : {2U, 5U, 8U, 9U, 10U, 13U, 17U, 41U}) {
            const Vec3Rows position = scattered(sources, size, 1);
            const Vec3Rows found = pulls(sources, position);
            for (std::size_t row = 0; row < sources; ++row) {
                glm::vec<3, long double> sum(0);
                long double strength = 0;
                for (std::size_t other = 0; other < sources; ++other) {
                    const glm::vec<3, long double> offset(position[other] - position[row]);
                    if (other == row) continue;
                    sum += offset * (3 / std::pow(length(offset), 3));
                    strength += 3 / dot(offset, offset);
                }
                ASSERT_LT(length((found[row] - Vec3(sum)) / static_cast<double>(strength)), 1e-15)
                    << size << ' ' << sources;
            }
            EXPECT_EQ(bytes_in(pulls(sources, scattered(sources + 3, size, 1)), sources),
                      bytes_in(found, sources));
            expect_same_bits_everywhere(
                [&] { return bytes_in(pulls(sources, position), sources); });
        }
    }
}

/// Unequal masses, of which every seventh is pinned.
Gravity crowd(std::size_t sources, std::size_t rows) {
    Gravity gravity{std::vector<double>(sources), std::vector<double>(padded(rows))};
    for (std::size_t row = 0; row < sources; ++row) gravity.gm[row] = Random(5, row).uniform(1, 9);
    for (std::size_t row = 0; row < rows; ++row) gravity.mobility[row] = row % 7 == 3 ? 0 : 1;
    return gravity;
}

std::string checked_pulls(std::size_t sources, const Vec3Rows& position, std::size_t every) {
    const Gravity gravity = crowd(sources, position.size());
    EXPECT_GT(mutual_rows(gravity), 0U);
    Vec3Rows found(position.size());
    find_accelerations(gravity, position, {}, found);
    for (std::size_t row = 0; row < position.size(); row += every) {
        glm::vec<3, long double> sum(0);
        long double strength = 0;
        for (std::size_t other = 0; other < sources; ++other) {
            const glm::vec<3, long double> offset(position[other] - position[row]);
            const long double squared = dot(offset, offset);
            if (squared == 0) continue;
            sum += offset * (gravity.gm[other] / (squared * std::sqrt(squared)));
            strength += gravity.gm[other] / squared;
        }
        const Vec3 miss = found[row] - Vec3(sum) * gravity.mobility[row];
        // Rounding grows as the root of the number of terms.
        EXPECT_LT(length(miss / static_cast<double>(strength)), 1.1e-16 * std::sqrt(sources))
            << sources << ' ' << row;
    }
    return bytes_in(found, sources);
}

TEST(Pulls, OfACrowdAreNewtonsWithTheSameBitsEverywhere) {
    // Even and odd counts of tiles, a short tile, and sources beyond the last.
    for (const std::size_t sources : {1024U, 1152U, 1207U}) {
        expect_same_bits_everywhere(
            [&] { return checked_pulls(sources, scattered(sources, 1, 1), 97); });
        EXPECT_EQ(checked_pulls(sources, scattered(sources + 21, 1, 1), 1),
                  checked_pulls(sources, scattered(sources, 1, 1), 1));
    }
    checked_pulls(8500, scattered(8500, 1, 1), 41);  // More tiles than teams.
}

TEST(Pulls, OfACrowdHoldAtAnyScaleAndAtOnePlace) {
    for (const double size : {1e-40, 1e-18, 1e19, 1e50})
        checked_pulls(1030, scattered(1030, size, 1), 1);
    Vec3Rows position = scattered(1030, 1, 1);
    position.set(700, position[5]);
    position.set(1029, position[6]);
    expect_same_bits_everywhere([&] { return checked_pulls(1030, position, 5); });
}

TEST(Leap, OfACrowdIsAKickADriftAndAKick) {
    for (const std::size_t sources : {300U, 1030U}) {
        const std::size_t rows = sources + 9;
        const Gravity gravity = crowd(sources, rows);
        Step step{.end = 0.5, .duration = 0.5, .before = Motion(rows), .after = Motion(rows)};
        step.before.position = scattered(rows, 100, 1);
        step.before.velocity = scattered(rows, 1, 2);
        const Vec3Rows first = scattered(rows, 1, 3);
        Vec3Rows acceleration = first;
        kick_drift_kick(gravity, {0.125, 0.375}, step, acceleration);
        Vec3Rows second(rows);
        find_accelerations(gravity, step.after.position, {}, second);
        EXPECT_EQ(bytes_in(acceleration, rows), bytes_in(second, rows));
        for (std::size_t row = 0; row < rows; ++row) {
            const Vec3 drift = step.before.velocity[row] + first[row] * 0.125;
            ASSERT_EQ(step.after.position[row], step.before.position[row] + drift * 0.5) << row;
            ASSERT_EQ(step.after.velocity[row], drift + second[row] * 0.375) << row;
        }
    }
}

TEST(Pulls, AreNoneBetweenBodiesAtOnePlace) {
    for (const std::size_t sources : {3U, 6U, 9U, 10U, 13U, 41U}) {
        for (const std::size_t twin : {std::size_t{1}, sources - 1}) {
            Vec3Rows position(sources);
            for (std::size_t row = 1; row < sources; ++row) position.set(row, {0, 2, 0});
            position.set(twin, Vec3(0));
            expect_same_bits_everywhere([&] {
                const Vec3Rows found = pulls(sources, position);
                for (std::size_t row = 0; row < sources; ++row) {
                    const double others =
                        row == 0 || row == twin ? static_cast<double>(sources - 2) : -2;
                    EXPECT_EQ(found[row], Vec3(0, others * 3 / 4, 0)) << sources << ' ' << row;
                }
                return bytes_in(found, sources);
            });
        }
    }
}

TEST(Pulls, ReachEveryTasksRowsFromAFarSource) {
    constexpr std::size_t rows = 3000;
    Vec3Rows position = scattered(rows, 1, 4);
    position.set(0, {1e30, 0, 0});
    const Vec3Rows found = pulls(1, position);
    for (std::size_t row = 1; row < rows; ++row) ASSERT_DOUBLE_EQ(found[row].x, 3e-60) << row;
}

TEST(Conics, AgreeWithTheGeneralSolverWithTheSameBitsEverywhere) {
    constexpr std::size_t rows = 1501;
    Orbits from(rows);
    from.motion.position = scattered(rows, 1, 2);
    from.motion.velocity = scattered(rows, 1, 3);
    from.measure();
    std::vector<double> mu(rows, 1);
    mu.resize(padded(rows));
    for (const double time : {1e-4, -0.03, 0.2, 7.0}) {
        Orbits reached(rows);
        const Motion& to = reached.motion;
        expect_same_bits_everywhere([&] {
            kick_and_follow_conics(mu, from, Vec3Rows(rows), 0, time, reached);
            return bytes_in(to.position, rows) + bytes_in(to.velocity, rows);
        });
        for (std::size_t row = 0; row < rows; ++row) {
            const State expected = propagate(from.motion[row], 1, time);
            ASSERT_LT(distance(to[row].position, expected.position), 1e-14) << time << ' ' << row;
            ASSERT_LT(distance(to[row].velocity, expected.velocity),
                      1e-13 * length(expected.velocity))
                << time << ' ' << row;
        }
    }
}

/// Balls of radius 1 rest 100 apart, but for one that flies through another in the step.
std::vector<Proximity::Pair> pairs_when(std::size_t rows, std::size_t sources,
                                        const Proximity::Pair& crossing, double miss) {
    Step step{.end = 1, .duration = 1, .before = Motion(rows), .after = Motion(rows)};
    for (std::size_t row = 0; row < rows; ++row) {
        const bool flies = row == crossing.first;
        const Vec3 middle(100.0 * static_cast<double>(flies ? crossing.second : row),
                          flies ? miss : 0, 0);
        const Vec3 velocity(0, 0, flies ? 10 : 0);
        step.before.set(row, {middle - velocity / 2.0, velocity});
        step.after.set(row, {middle + velocity / 2.0, velocity});
    }
    Proximity proximity(std::vector<double>(rows, 1));
    return proximity.near_pairs({std::vector<double>(sources, 1)}, step, false);
}

TEST(Proximity, FindsAnyPairOfAnySmallSystemAndNoOther) {
    expect_same_bits_everywhere([] {
        std::vector<Proximity::Pair> found;
        for (std::size_t rows = 2; rows <= Proximity::few_rows + 2; ++rows) {
            for (const std::size_t sources : {std::size_t{1}, rows - 1, rows}) {
                for (Proximity::Pair pair(1, 0); pair.first < rows; ++pair.first) {
                    for (pair.second = 0; pair.second < std::min(pair.first, sources);
                         ++pair.second) {
                        found = pairs_when(rows, sources, pair, 1.9);
                        EXPECT_EQ(found, std::vector{pair}) << rows;
                        EXPECT_THAT(pairs_when(rows, sources, pair, 40), testing::IsEmpty())
                            << rows;
                    }
                }
            }
        }
        return bytes_of(found);
    });
}

}  // namespace
}  // namespace nebula::test
