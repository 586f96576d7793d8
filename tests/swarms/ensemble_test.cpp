#include <numeric>

#include <nlohmann/json.hpp>

#include "simulation/analysis/odds.h"
#include "simulation/analysis/orbit_fix.h"
#include "simulation/analysis/safe_orbits.h"
#include "swarms/swarm_support.h"

namespace nebula::test {
namespace {

Family family_of(const System& system) {
    return {{.bodies = std::vector<BodySettings>(system.bodies.size())}, system};
}

/// Each comes out as it would alone. Returns their bits, and counts the steps taken in lanes.
std::string run_in_lanes(const std::vector<System>& systems, double until,
                         std::vector<std::int64_t>* hurried = nullptr) {
    std::vector<Simulation> runs(systems.begin(), systems.end());
    std::vector<Simulation*> all(runs.size());
    std::iota(all.begin(), all.end(), runs.data());
    std::string bytes;
    Simulation::hurry_together(all, until / 3);
    Simulation::hurry_together(all, until);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (hurried != nullptr) hurried->push_back(runs[i].steps_taken());
        runs[i].advance_to(until);
        Simulation alone(systems[i]);
        alone.advance_to(until);
        EXPECT_TRUE(all_bytes(runs[i]) == all_bytes(alone)) << i;
        EXPECT_EQ(runs[i].checkpoint(), alone.checkpoint()) << i;
        EXPECT_EQ(runs[i].take_impacts(), alone.take_impacts()) << i;
        bytes += all_bytes(runs[i]);
    }
    return bytes;
}

/// Two planets so many mutual Hill radii apart.
std::string two_neighbors(double spacing) {
    const double half = spacing * std::cbrt(2e-4 / 3) / 2;
    return fmt::format(R"(
        system = {{ gravitational_constant = 1, integrator = "wisdom-holman", step = 0.1 }}
        [[body]]
        name = "Sun"
        mass = 1
        [[body]]
        name = "Inner"
        mass = 1e-4
        orbit = {{ around = "Sun", semi_major_axis = 1 }}
        [[body]]
        name = "Outer"
        mass = 1e-4
        orbit = {{ around = "Sun", semi_major_axis = {}, true_anomaly = 180 }})",
                       (1 + half) / (1 - half));
}

TEST(Ensemble, EachCopyEqualsItsSingleRunWithTheSameBitsEverywhere) {
    for (const Method method : {Method::wisdom_holman, Method::leapfrog}) {
        System system = ephemeris(2000, method, 4 * si::day);
        std::erase_if(system.bodies, [](const Body& each) { return each.name == "Moon"; });
        system.bodies.push_back(body("Comet", 0, {3 * si::au, 0, 0}, {0, 9e3, 2e3}));
        std::vector<System> copies;
        for (std::size_t copy = 0; copy < 11; ++copy) {
            copies.push_back(nudged(system, family_of(system), 1e-3, copy));
            // Lanes may differ in their masses, and in the order of their orbits.
            copies.back().bodies[5].gm *= 1 + 0.1 * static_cast<double>(copy);
            if (copy % 4 == 1)
                std::swap(copies.back().bodies[2].state, copies.back().bodies[7].state);
        }
        std::vector<std::int64_t> hurried;
        run_in_lanes(copies, -1200 * si::day, &hurried);
        EXPECT_GT(std::ranges::min(hurried), 295);
        expect_same_bits_everywhere([&] { return run_in_lanes(copies, 401 * si::day); });
    }
}

TEST(Ensemble, ACopyThatCollidesLeavesItsLaneInTime) {
    for (const Method method : {Method::wisdom_holman, Method::leapfrog}) {
        std::vector<System> copies;
        for (const double height : {0.0, 0.3, 0.015, 0.4, 0.0199, 0.0201})
            copies.push_back(system_of(
                {body("Sun", 1, Vec3(0), Vec3(0), 0.1), body("A", 1e-9, {1, 0, 0}, {0, 1, 0}, 0.01),
                 body("B", 1e-9, Vec3(-1, 0, 0) * (1 + height),
                      Vec3(0, 1, 0) / std::sqrt(1 + height), 0.01)},
                method, 0.01));
        copies[0].bodies[0].pinned = true;
        std::vector<std::int64_t> hurried;
        run_in_lanes(copies, 3, &hurried);
        EXPECT_LT(hurried[0], 160);
        EXPECT_GT(hurried[1], 295);
        EXPECT_EQ(run(copies[0], 2).bodies.size(), 2);  // They meet a quarter of the way around.
    }
}

TEST(FewBodies, StepsInRegistersHaveTheBitsOfSingleSteps) {
    for (const std::size_t count : {2U, 4U, 5U, 8U, 9U}) {
        System system = ephemeris(2000, Method::leapfrog, si::day);
        std::erase_if(system.bodies, [](const Body& each) { return each.name == "Moon"; });
        system.bodies.resize(count);
        system.bodies[0].pinned = count == 8;
        if (count == 4) system.bodies[2].mass = system.bodies[2].gm = 0;
        // The last one falls into the Sun on the way.
        system.bodies.back().state = system.bodies[0].state + State{{0, 0, si::au}, Vec3(0)};
        system.bodies[0].radius = 0.1 * si::au;
        expect_same_bits_everywhere([&] {
            Simulation whole(system);
            Simulation single(system);
            whole.advance_to(system.time + 300 * si::day);
            for (int day = 1; day <= 300; ++day) single.advance_to(system.time + day * si::day);
            EXPECT_EQ(whole.checkpoint(), single.checkpoint()) << count;
            EXPECT_EQ(whole.take_impacts().size(), 1) << count;
            return all_bytes(whole);
        });
    }
}

TEST(Ensemble, FindsTheKirkwoodGapAtThreeToOne) {
    // Wisdom (1982): at a third of Jupiter's period, 2.50 au, eccentricities leap to 0.3 and more.
    const Scene scene = scene_of(R"(
        system = { units = "si", integrator = "wisdom-holman", step = "40 d" }
        [[body]]
        name = "Sun"
        mass = "1 Msun"
        [[body]]
        name = "Jupiter"
        mass = 1.898e27
        orbit = { around = "Sun", semi_major_axis = "5.203 au", eccentricity = 0.048 })");
    const SafetyWish wish{.around = {0},
                          .until = 30000 * si::year,
                          .nearest = 2.36 * si::au,
                          .farthest = 2.64 * si::au,
                          .most_eccentricity = 0.15,
                          .columns = 15,
                          .rows = 1,
                          .copies = 8};
    const std::vector<SafetyCell> cells = map_safe_orbits(scene.settings, scene.system, wish);
    const SafetyCell wildest = std::ranges::max(cells, {}, &SafetyCell::highest_eccentricity);
    EXPECT_NEAR(wish.axis_at(static_cast<double>(wildest.number)) / si::au, 5.203 / std::cbrt(9),
                0.02);
    EXPECT_GT(wildest.highest_eccentricity, 0.3);
    for (const SafetyCell& cell : cells) {
        if (std::abs(wish.axis_at(static_cast<double>(cell.number)) / si::au - 2.5) < 0.04)
            continue;
        EXPECT_LT(cell.highest_eccentricity, 0.25) << cell.number;
    }
}

TEST(Ensemble, TheChaosTimeOfLagrangesTriangleIsRouths) {
    // Three equal masses leave their triangle at a rate of the turning's over the root of 2.
    System triangle = system_of({}, Method::adaptive);
    for (const double angle : {0, 120, 240}) {
        const Vec3 out(std::cos(angle * degree), std::sin(angle * degree), 0);
        triangle.bodies.push_back(
            body(std::to_string(angle), std::sqrt(3.0), out, cross(Vec3(0, 0, 1), out)));
    }
    EXPECT_NEAR(find_chaos_time(triangle, family_of(triangle), 100).value_or(0),
                std::numbers::sqrt2, 0.15);

    const System calm = scene_of(two_neighbors(20)).system;
    EXPECT_EQ(find_chaos_time(calm, family_of(calm), 20000), std::nullopt);
}

TEST(Ensemble, GivesOddsOnEitherSideOfHillsLimit) {
    // Gladman (1993): from 2 sqrt(3) mutual Hill radii apart, two round orbits can never meet.
    const Workspace folder;
    folder.write("near.toml", two_neighbors(2.2));
    folder.write("far.toml", two_neighbors(8));
    const auto odds = [&](const std::string& flags) {
        return nlohmann::json::parse(
            folder.must_run("nebula stability --until 3000 --json " + flags))["odds"];
    };
    EXPECT_EQ(odds("far.toml")["survivors"], 17);
    EXPECT_TRUE(odds("far.toml --copies 1").is_null());
    const auto near = odds("near.toml --copies 9 --worst worst.toml");
    EXPECT_EQ(near["survivors"], 0);
    EXPECT_LT(near["chaos_time"], 300);
    EXPECT_EQ(odds("worst.toml --copies 2")["failures"][0]["what"], near["failures"][0]["what"]);
    EXPECT_THAT(folder.must_run("nebula stability near.toml --until 3000"),
                HasSubstr("Odds: 0 of 17 copies survived"));
}

TEST(Ensemble, AFixWithAMarginSurvivesBeingOffByThat) {
    const Scene scene = scene_of(two_neighbors(2.2));
    const auto fix = find_fix(scene.settings, 3000, {}, 0.02);
    ASSERT_TRUE(fix);
    EXPECT_EQ(fix->margin, 0.02);
    const auto gap = [](const SystemSettings& settings) {
        return *settings.bodies[2].orbit->semi_major_axis /
               *settings.bodies[1].orbit->semi_major_axis;
    };
    EXPECT_GT(gap(fix->settings), 1.01 * gap(find_fix(scene.settings, 3000)->settings));
    for (const double factor : {0.981, 1.019}) {
        SystemSettings off = fix->settings;
        *off.bodies[fix->changes.front().body].orbit->semi_major_axis *= factor;
        const System system = build_system(off);
        EXPECT_TRUE(check_stability(Simulation(system), Family(off, system), 3000).survived())
            << factor;
    }
}

TEST(Ensemble, AMapInShardsIsTheWholeMap) {
    const Workspace folder;
    folder.write("s.toml", two_neighbors(12));
    const std::string command = "nebula safe-orbits s.toml --until 300 --columns 13 --rows 2 ";
    EXPECT_THAT(folder.must_run(command + "-o whole"),
                HasSubstr("A round orbit around Sun is safe from 0.5 to"));
    folder.must_run(command + "--shard 3/3 -o parts && " + command + "--shard 1/3 -o parts");
    // A part of another map does not count.
    folder.must_run(command + "--shard 2/3 --mass 1e-9 -o parts && test ! -e parts/map.csv");
    folder.must_run(command + "--shard 2/3 -o parts");
    EXPECT_EQ(folder.read("parts/map.csv"), folder.read("whole/map.csv"));
    EXPECT_EQ(folder.read("parts/map.svg"), folder.read("whole/map.svg"));
    EXPECT_THAT(folder.read("whole/map.csv"), HasSubstr("orbits crossing"));

    folder.write("bad.toml", two_neighbors(1.5));
    EXPECT_THAT(folder.run("nebula safe-orbits bad.toml --until 3000 -o none").err,
                HasSubstr("does not survive as it is"));
}

}  // namespace
}  // namespace nebula::test
