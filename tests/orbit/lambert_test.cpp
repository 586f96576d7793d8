#include "orbit/lambert.h"

#include "core/math/hash.h"
#include "orbit/kepler.h"
#include "support/orbit_cases.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

double relative_miss(const Vec3& got, const Json& expected) {
    return distance(got, vec(expected)) / length(vec(expected));
}

TEST(Lambert, MatchesTheReferenceCases) {
    const std::vector<Json> cases = orbit_cases("kind", "lambert");
    ASSERT_EQ(cases.size(), 12U);
    for (const Json& each : cases) {
        const Json& in = each["input"];
        LambertProblem problem{in["mu"],          vec(in["r1"]),
                               vec(in["r2"]),     in["tof"],
                               in["revolutions"], {0, 0, in["prograde"] == true ? 1 : -1}};
        const std::vector<LambertArc> arcs = solve_lambert(problem);
        const Json& expected = each["expected"]["solutions"];
        const double tolerance = each["tolerance"]["rel"];
        ASSERT_EQ(arcs.size(), expected.size()) << each["id"];
        for (std::size_t i = 0; i < arcs.size(); ++i) {
            EXPECT_LT(relative_miss(arcs[i].departure, expected[i]["v1"]), tolerance) << each["id"];
            EXPECT_LT(relative_miss(arcs[i].arrival, expected[i]["v2"]), tolerance) << each["id"];
        }
        if (!arcs.empty()) continue;
        for (const double side : {-1, 1}) {
            problem.time = each["expected"]["minimum_tof"].get<double>() * (1 + side * tolerance);
            EXPECT_EQ(solve_lambert(problem).size(), side > 0 ? 2U : 0U);
        }
    }
}

TEST(Lambert, GivesTheLaunchEnergyOfMars2020) {
    const Json mars = orbit_cases("id", "mars-2020").at(0);
    const Json& in = mars["input"];
    const Json& expected = mars["expected"];
    const LambertArc arc =
        solve_lambert({in["mu"], vec(in["earth_r"]), vec(in["mars_r"]), in["tof"]}).at(0);
    EXPECT_LT(relative_miss(arc.departure, expected["v1"]), 1e-9);
    EXPECT_NEAR(length_squared(arc.departure - vec(in["earth_v"])) / expected["c3"].get<double>(),
                1, 1e-9);
    EXPECT_NEAR(
        distance(arc.arrival, vec(in["mars_v"])) / expected["arrival_v_infinity"].get<double>(), 1,
        1e-9);

    // The same with the planets where our own run from 2000 puts them.
    Simulation run(ephemeris(2000));
    const auto from_sun = [&](const char* name, const char* date) {
        run.advance_to((in[date].get<double>() - 2451545) * si::day);
        return (run.state(find_body(run.system(), name)) - run.state(0)) * 1e-3;
    };
    const State earth = from_sun("Earth", "depart_jd_tdb");
    const Vec3 launch = solve_lambert({in["mu"], earth.position,
                                       from_sun("Mars", "arrive_jd_tdb").position, in["tof"]})
                            .at(0)
                            .departure;
    EXPECT_NEAR(length_squared(launch - earth.velocity) / expected["c3"].get<double>(), 1,
                mars["tolerance"]["c3_rel_when_planets_come_from_own_integration"].get<double>());
}

TEST(Lambert, CallsNoNonsenseASuccess) {
    for (const double time : {0, -100})
        EXPECT_THAT(error_of([&] { solve_lambert({earth_gm, {7000, 0, 0}, {0, 9000, 0}, time}); }),
                    HasSubstr("above 0"));
    EXPECT_NEAR(
        distance(
            solve_lambert({earth_gm, {7000, 0, 0}, {-21000, 0, 0}, 8242.767278}).at(0).departure,
            {0, 9.241990066, 0}),
        0, 1e-9);
    EXPECT_THAT(error_of([] {
                    solve_lambert({earth_gm, {7000, 0, 0}, {-21000, 0, 0}, 8000, 0, {1, 0, 0}});
                }),
                HasSubstr("plane is undefined"));
    EXPECT_THAT(error_of([] { solve_lambert({earth_gm, {7000, 0, 0}, {9000, 0, 0}, 8000}); }),
                HasSubstr("plane is undefined"));
}

TEST(Lambert, EveryArcArrives) {
    std::size_t arcs = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        Random random(seed, 0);
        const auto place = [&] {
            return Vec3{random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-1, 1)};
        };
        const LambertProblem problem{1, place(), place(), std::exp(random.uniform(-1, 4)),
                                     static_cast<int>(seed % 3)};
        for (const LambertArc& arc : solve_lambert(problem)) {
            EXPECT_LT(relative_error(propagate({problem.from, arc.departure}, 1, problem.time),
                                     {problem.to, arc.arrival}),
                      1e-8)
                << seed;
            ++arcs;
        }
    }
    EXPECT_GT(arcs, 250U);
}

}  // namespace
}  // namespace nebula::test
