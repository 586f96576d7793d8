#include <fmt/core.h>

#include "simulation/model/osculation.h"
#include "support/support.h"

namespace nebula::test {
namespace {

System rock_with(const std::string& keys) {
    return scene_of(
               "body = [{ name = 'Sun', gm = 1, position = [300, -70, 9] }, { name = 'Rock', mass "
               "= 0, orbit = { around = 'Sun', " +
               keys + " } }]")
        .system;
}

Elements conic_with(const std::string& keys) {
    return osculating_orbits(rock_with(keys))[1].value().elements;
}

TEST(MeanAnomaly, FollowsKeplersEquation) {
    // M = E - e sin E, and tan(v / 2) = sqrt((1 + e) / (1 - e)) tan(E / 2).
    for (const double e : {0.01, 0.4, 0.97}) {
        for (const double eccentric : {0.3, 2.0, 4.5}) {
            const double mean = (eccentric - e * std::sin(eccentric)) / degree;
            const double expected = 2 *
                                    std::atan2(std::sqrt(1 + e) * std::sin(eccentric / 2),
                                               std::sqrt(1 - e) * std::cos(eccentric / 2)) /
                                    degree;
            const Elements conic = conic_with(fmt::format(
                "semi_major_axis = 2, eccentricity = {}, mean_anomaly = {}", e, mean - 720));
            EXPECT_NEAR(conic.true_anomaly, expected, 1e-8);
            EXPECT_NEAR(mean_anomaly_of(conic), mean, 1e-8);
        }
    }
    // M = e sinh H - H, and tan(v / 2) = sqrt((e + 1) / (e - 1)) tanh(H / 2).
    const Elements open = conic_with(fmt::format(
        "periapsis = 1, eccentricity = 3, mean_anomaly = {}", (3 * std::sinh(2.0) - 2) / degree));
    EXPECT_NEAR(open.true_anomaly, 2 * std::atan(std::sqrt(2.0) * std::tanh(1.0)) / degree, 1e-8);
}

TEST(MeanAnomaly, IsRefusedForAParabolaAndBesideATrueOne) {
    EXPECT_THAT(error_of([] { rock_with("periapsis = 1, eccentricity = 1, mean_anomaly = 5"); }),
                HasSubstr("a parabola has no mean anomaly"));
    EXPECT_THAT(error_of([] { rock_with("periapsis = 1, true_anomaly = 5, mean_anomaly = 5"); }),
                HasSubstr("both give the place"));
}

TEST(Parabola, EscapesHoweverItIsRounded) {
    for (int angle = -179; angle < 180; angle += 7) {
        const Elements conic =
            conic_with(fmt::format("periapsis = 1.3, eccentricity = 1, inclination = 21, "
                                   "ascending_node = {0}, true_anomaly = {0}",
                                   angle));
        EXPECT_FALSE(conic.is_bound()) << angle;
        EXPECT_EQ(conic.semi_major_axis(), HUGE_VAL);
    }
    EXPECT_TRUE(conic_with("periapsis = 1, eccentricity = 0.9999999").is_bound());
}

}  // namespace
}  // namespace nebula::test
