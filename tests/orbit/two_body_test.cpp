#include "core/math/hash.h"
#include "orbit/crossing.h"
#include "orbit/kepler.h"
#include "support/orbit_cases.h"

namespace nebula::test {
namespace {

constexpr double mu = 398600.4418;

Elements elements_in(const Json& given) {
    return {given["p"], given["e"], given["i"], given["raan"], given["argp"], given["nu"]};
}

TEST(Kepler, ReferenceCases) {
    const auto cases = orbit_cases("kind", "kepler");
    ASSERT_EQ(cases.size(), 11U);
    for (const Json& c : cases) {
        const State reached = propagate(state_in(c["input"]), c["input"]["mu"], c["input"]["dt"]);
        EXPECT_LE(relative_error(reached, state_in(c["expected"])),
                  c["tolerance"]["rel"].get<double>())
            << c["id"];
    }
}

TEST(Elements, ReferenceCasesHoldBothWays) {
    auto cases = orbit_cases("kind", "state_to_elements");
    for (Json c : orbit_cases("kind", "elements_to_state")) {
        std::swap(c["input"], c["expected"]);
        c["input"]["mu"] = c["expected"]["mu"];
        cases.push_back(c);
    }
    ASSERT_EQ(cases.size(), 10U);
    for (const Json& c : cases) {
        SCOPED_TRACE(c["id"].get<std::string>());
        const Elements expected = elements_in(c["expected"]);
        const Elements got = to_elements(state_in(c["input"]), c["input"]["mu"]);
        EXPECT_NEAR(got.semi_latus_rectum / expected.semi_latus_rectum, 1, 1e-11);
        EXPECT_NEAR(got.eccentricity, expected.eccentricity, 1e-12);
        if (c["expected"].value("a", Json()).is_number()) {
            EXPECT_NEAR(got.semi_major_axis() / c["expected"]["a"].get<double>(), 1, 1e-11);
        }
        for (const auto angle : {&Elements::inclination, &Elements::ascending_node,
                                 &Elements::argument_of_periapsis, &Elements::true_anomaly}) {
            EXPECT_NEAR(std::remainder(got.*angle - expected.*angle, 360), 0, 1e-8);
        }
        EXPECT_LE(relative_error(to_state(expected, c["input"]["mu"]), state_in(c["input"])),
                  1e-11);
    }
}

TEST(TimeOfFlight, ReferenceCases) {
    const auto cases = orbit_cases("kind", "time_of_flight");
    ASSERT_EQ(cases.size(), 5U);
    for (const Json& c : cases) {
        const Json& in = c["input"];
        const auto time = time_of_flight({in["p"], in["e"], 0, 0, 0, in["nu1"]},
                                         {in["p"], in["e"], 0, 0, 0, in["nu2"]}, in["mu"]);
        EXPECT_NEAR(time.value_or(0) / c["expected"]["t"].get<double>(), 1, 1e-10) << c["id"];
    }
}

TEST(TimeOfFlight, AnOpenOrbitPassesEachPlaceOnce) {
    EXPECT_FALSE(time_of_flight({1, 2, 0, 0, 0, 50}, {1, 2, 0, 0, 0, 10}, 1));
    EXPECT_FALSE(time_of_flight({1, 2, 0, 0, 0, 0}, {1, 2, 0, 0, 0, 150}, 1));
}

TEST(TimeOfFlight, AFallFromRestTakesHalfAPeriod) {
    const Elements fall = to_elements({{0, 0, 2}, {0, 0, 0}}, 1);
    EXPECT_DOUBLE_EQ(fall.semi_major_axis(), 1);
    EXPECT_DOUBLE_EQ(std::abs(time_since_periapsis(fall, 1)), pi);
}

TEST(Kepler, EveryConicRoundTripsAndKeepsItsTime) {
    for (std::uint64_t i = 0; i < 20000; ++i) {
        Random random(8, i);
        const Vec3 position = Vec3{random.uniform(-1, 1), random.uniform(-1, 1),
                                   i % 5 == 0 ? 0 : random.uniform(-1, 1)} *
                              1e4;
        const Vec3 sideways{random.uniform(-1, 1), random.uniform(-1, 1),
                            i % 5 == 0 ? 0 : random.uniform(-1, 1)};
        // From well curved down to exactly radial, and from bound through parabolic to open.
        const double curve = i % 7 == 0 ? 0 : std::pow(10, random.uniform(-12, 1));
        const double escape = std::sqrt(2 * mu / length(position));
        const Vec3 heading = normalize(normalize(position) + sideways * curve);
        const State start{position, heading * escape * (i % 3 == 0 ? 1 : random.uniform(0.05, 3))};
        const Elements conic = to_elements(start, mu);
        ASSERT_LT(relative_error(to_state(conic, mu), start), 1e-9) << i;
        const double time = random.uniform(0.01, 0.3) * std::min(conic.period(mu), 1e4);
        const State later = propagate(start, mu, time);
        ASSERT_NEAR(time_of_flight(conic, to_elements(later, mu), mu).value_or(0) / time, 1, 1e-7)
            << i;
    }
}

TEST(HardCase, No7NearlyParabolic) {
    for (const double scale : {1 - 1e-12, 1.0, 1 + 1e-12}) {
        const State reached = propagate({{7000, 0, 0}, {0, 10.6717309052602 * scale, 0}}, mu, 3600);
        EXPECT_LT(length(reached.position - Vec3(-9516.351129, 21504.832750, 0)), 1e-6);
        EXPECT_LT(length(reached.velocity - Vec3(-4.879451472, 3.176603204, 0)), 1e-9);
    }
}

TEST(HardCase, No8CircularEquatorialAndRetrograde) {
    for (const double inclination : {0.0, 180.0}) {
        const State reached = propagate(to_state({7000, 0, inclination}, mu), mu, 1000);
        EXPECT_LT(length(reached.position -
                         Vec3(3311.592402, inclination == 0 ? 6167.118919 : -6167.118919, 0)),
                  1e-6);
        const Elements read = to_elements(reached, mu);
        EXPECT_EQ(read.inclination, inclination);
        EXPECT_EQ(read.argument_of_periapsis, 0);
        EXPECT_LT(length(to_state(read, mu).position - reached.position), 1e-9);
    }
}

TEST(Crossing, NeedsMoreThanOverlappingDistances) {
    const Elements circle{1, 0};
    EXPECT_TRUE(Ellipse(circle).crosses(Ellipse({1.2, 0.5}), 1e-9));
    EXPECT_FALSE(Ellipse(circle).crosses(Ellipse({2, 0.5}), 0.5));
    // Steep, with its nodes 0.2 outside the circle.
    EXPECT_FALSE(Ellipse(circle).crosses(Ellipse({1.2, 0.5, 60, 0, 90}), 0.1));
    EXPECT_TRUE(Ellipse(circle).crosses(Ellipse({1.2, 0.5, 60, 0, 90}), 0.21));
}

}  // namespace
}  // namespace nebula::test
