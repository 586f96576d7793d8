#include <gtest/gtest.h>

#include "orbit/apsides.h"
#include "orbit/kepler.h"

namespace nebula::test {
namespace {

/// With GM = 1 and a = 1, it is at its periapsis of 0.5 at time 0, and at its apoapsis at pi.
State on_ellipse(double time) {
    return propagate({{0.5, 0, 0}, {0, std::sqrt(3.0), 0}}, 1, time);
}

std::optional<Turn> turn_between(const TurnFinder& finder, double from, double to) {
    return finder.find(from, to, on_ellipse(from), on_ellipse(to), on_ellipse);
}

TEST(Apsides, AreWhereKeplerPutsThemWhicheverWayTimeRuns) {
    for (const double direction : {1, -1}) {
        const TurnFinder finder{.direction = direction};
        const auto far = turn_between(finder, 3 - direction, 3 + direction);
        const auto near = turn_between(finder, 6 - direction, 6 + direction);
        ASSERT_TRUE(far && near);
        EXPECT_FALSE(far->is_nearest);
        EXPECT_NEAR(far->time, pi, 1e-12);
        EXPECT_TRUE(near->is_nearest);
        EXPECT_NEAR(near->time, 2 * pi, 1e-12);
    }
    EXPECT_FALSE(turn_between({}, 1, 2));
    EXPECT_FALSE(turn_between({TurnFinder::Wanted::nearest}, 2, 4));
    EXPECT_FALSE(turn_between({TurnFinder::Wanted::farthest}, 5, 7));
}

TEST(Apsides, OneBetweenTwoStretchesIsFoundOnce) {
    EXPECT_TRUE(turn_between({}, -1, 0));
    EXPECT_FALSE(turn_between({}, 0, 1));
    EXPECT_TRUE(TurnFinder{}.find_at_start(0, on_ellipse(0), on_ellipse(1)).value().is_nearest);
}

TEST(Apsides, GiveTheEccentricity) {
    EXPECT_NEAR(eccentricity_at_apsis(on_ellipse(0), 1), 0.5, 1e-12);
    EXPECT_NEAR(eccentricity_at_apsis(on_ellipse(pi), 1), 0.5, 1e-12);
    EXPECT_EQ(eccentricity_between(0.5, 1.5), 0.5);
}

}  // namespace
}  // namespace nebula::test
