#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "api/public_api.h"
#include "core/math/places.h"
#include "orbit/elements.h"

namespace nebula::test {
namespace {

/// A smooth planet of radius 100 with a gravity of 4, and a ship with these keys.
v1::System smooth_world(const std::string& ship, const std::string& planet = "",
                        const std::string& rules = "") {
    return v1::System::read("[system]\nstep = 0.37\n" + rules +
                            "\n[[body]]\nname = 'Ball'\nradius = 100\nsurface_gravity = 4\n" +
                            planet + "\n[[body]]\nname = 'Ship'\nkind = 'ship'\n" + ship + '\n');
}

constexpr double ball_gm = 4e4;

std::vector<nebula_event> events_until(v1::System& system, double time) {
    system.advance_to(time);
    std::vector<nebula_event> events;
    while (const auto event = system.poll()) events.push_back(*event);
    return events;
}

TEST(Landing, ADropLandsAtTheSpeedAndTimeOfAFreeFallOrCrashesIfThatIsTooFast) {
    const double speed = std::sqrt(2 * ball_gm * (1.0 / 100 - 1.0 / 110));
    const double share = 100.0 / 110;
    const double fall = std::sqrt(110.0 * 110 * 110 / (2 * ball_gm)) *
                        (std::sqrt(share * (1 - share)) + std::acos(std::sqrt(share)));
    for (const char* rules : {"", "integrator = 'adaptive'", "collisions = 'none'"}) {
        v1::System gentle = smooth_world("position = [110, 0, 0]\nlanding_speed = 8.6", "", rules);
        const auto events = events_until(gentle, 20);
        ASSERT_EQ(events.size(), 1U) << rules;
        EXPECT_EQ(events[0].kind, NEBULA_LANDING);
        EXPECT_NEAR(events[0].speed, speed, 1e-4);
        EXPECT_NEAR(events[0].time, fall, 1e-5);
        EXPECT_EQ(three(gentle.body(1).position), Vec3(100, 0, 0));

        v1::System hard = smooth_world("position = [110, 0, 0]\nlanding_speed = 8.5", "", rules);
        EXPECT_EQ(events_until(hard, 20).at(0).kind, NEBULA_IMPACT);
        EXPECT_EQ(hard.body(1).alive, 0);
    }
}

TEST(Landing, AShipRestsItsOwnRadiusAboveTheGroundAndStaysThereWhenTheDayChanges) {
    v1::System system =
        smooth_world("position = [0, 103, 0]\nlanding_speed = 9\nradius = 2", "spin_period = 700");
    EXPECT_NEAR(system.ship(1).altitude, 1, 1e-12);
    EXPECT_NEAR(events_until(system, 70).at(0).distance, 102, 1e-4);
    const Vec3 before = three(system.body(1).position);
    EXPECT_NEAR(length(before), 102, 1e-12);
    system.set_body(0, {"spin_period=60"});
    EXPECT_LT(distance(three(system.body(1).position), before), 1e-9);
    EXPECT_NEAR(system.body(0).angular_velocity[2], 2 * pi / 60, 1e-15);
    EXPECT_EQ(std::tuple(system.body(0).solid, system.body(1).solid, system.body(1).kind),
              std::tuple(1, 0, NEBULA_SHIP));
}

TEST(Throttle, InTheShipsFrameItFollowsTheShipsRotation) {
    v1::System system = v1::System::read("[system]\n[[body]]\nname = 'Ship'\nkind = 'ship'");
    system.set_throttle(0, {1, 2, 3}, NEBULA_FRAME_SHIP);
    Vec3 expected(0);
    for (const glm::dquat& turn :
         {glm::angleAxis(2.0, normalize(Vec3(1, -2, 3))), glm::angleAxis(pi / 2, Vec3(0, 1, 0))}) {
        system.turn_ship(0, {turn.x, turn.y, turn.z, turn.w});
        system = v1::System::load(system.save());
        const nebula_ship ship = system.ship(0);
        EXPECT_NEAR(std::abs(dot(turn, glm::dquat(ship.rotation[3], three(ship.rotation)))), 1,
                    1e-12);
        system.advance_to(system.time() + 0.125);
        expected += turn * Vec3(1, 2, 3) * 0.125;
    }
    EXPECT_LT(distance(three(system.body(0).velocity), expected), 1e-12);
}

TEST(Landing, TheSpeedIsOverTheTurningGround) {
    // The equator moves at 2 pi, so a ship at rest in space meets it at that speed.
    v1::System system =
        smooth_world("position = [100.0001, 0, 0]\nlanding_speed = 6", "spin_period = 100");
    const nebula_event crash = events_until(system, 1).at(0);
    EXPECT_EQ(crash.kind, NEBULA_IMPACT);
    EXPECT_NEAR(crash.speed, 2 * pi, 1e-3);
}

TEST(Landing, ALandedShipTurnsWithItsPlanetAndItsVelocityIsItsPathsRate) {
    v1::System upright = smooth_world("landing_speed = 1\nlanded = { on = 'Ball', at = [0, 60] }",
                                      "spin_period = 80");
    upright.watch_orbits();
    EXPECT_TRUE(events_until(upright, 180).empty());
    EXPECT_LT(distance(three(upright.body(1).position), Vec3(0, 50, 50 * std::sqrt(3.0))), 1e-9);

    v1::System system = smooth_world(
        "landing_speed = 1\nlanded = { on = 'Ball', at = [20, -35] }",
        "spin_period = 80\naxial_tilt = 30\nprecession_period = 300\nvelocity = [1, 2, 3]");
    const auto place_at = [&](double time) {
        system.advance_to(time);
        return three(system.body(1).position);
    };
    const Vec3 rate = (place_at(33.001) - place_at(32.999)) / 0.002;
    place_at(33);
    EXPECT_LT(distance(rate, three(system.body(1).velocity)), 1e-6);
}

TEST(Landing, AShipTakesOffOnlyWhenItsThrottleOutweighsIt) {
    v1::System system = smooth_world("landing_speed = 1\nlanded = { on = 'Ball', at = [40, 10] }");
    system.set_throttle(1, {1, 0, 3.99}, NEBULA_FRAME_SURFACE);
    EXPECT_TRUE(events_until(system, 5).empty());
    system.set_throttle(1, {0, 0, 6}, NEBULA_FRAME_SURFACE);
    const auto events = events_until(system, 7);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].kind, NEBULA_TAKEOFF);
    EXPECT_EQ(events[0].time, 5);
    // The engine's work less the rise in potential energy.
    const nebula_ship ship = system.ship(1);
    EXPECT_NEAR(length_squared(three(ship.local_velocity)) / 2,
                6 * ship.altitude - ball_gm * (1.0 / 100 - 1 / (100 + ship.altitude)), 1e-9);
    EXPECT_GT(ship.altitude, 4);
}

TEST(Landing, APlanTakesAShipFromTheGroundToACircle) {
    v1::System system = smooth_world(R"(landing_speed = 1
landed = { on = "Ball" }
[[maneuver]]
ship = "Ship"
at = 2
kind = "vector"
frame = "surface"
delta_v = [0, 0, 20]
[[maneuver]]
ship = "Ship"
at = "apoapsis"
kind = "set"
frame = "surface"
delta_v = [0, 14.142135623730951, 0])");
    // 20 is the speed of a low circle, which straight up reaches two radii.
    system.advance_to(300);
    EXPECT_NEAR(system.ship(1).altitude, 100, 1e-5);
    EXPECT_NEAR(system.body(1).position[1], 0, 1e-9);
}

class Mountains : public testing::Test {
protected:
    Mountains() {
        folder.must_run("nebula new moon --seed 4 --relief 3 --set planet.radius=100 -o p.toml");
    }

    v1::System world(const std::string& ship) const {
        folder.write("s.toml",
                     "[system]\n[[body]]\nname = 'Ball'\nplanet = 'p.toml'\nsurface_gravity = "
                     "4\nspin_period = 500\n"
                     "[[body]]\nname = 'Ship'\nkind = 'ship'\n" +
                         ship + '\n');
        return v1::System::open(folder.path("s.toml"));
    }

    Workspace folder;
};

TEST_F(Mountains, ShipsComeToRestOnPeaksAndInPitsButOnlyWithTheKey) {
    const v1::Planet planet = v1::Planet::open(folder.path("p.toml"));
    std::vector<double> radii;
    for (const Vec3f& up : random_directions(30)) {
        v1::System system = world("landing_speed = 99\nposition = [0, 0, 500]");
        system.move_body(1, vector_of(Vec3(up) * 140.0), {});
        const nebula_event landing = events_until(system, 60).at(0);
        const nebula_ship ship = system.ship(1);
        const double ground = planet.heights({vector_of(three(ship.local_position))})[0];
        EXPECT_NEAR(landing.distance, ground, 1e-3);
        EXPECT_NEAR(length(three(ship.local_position)), ground, 1e-4);
        radii.push_back(ground);
    }
    EXPECT_LT(std::ranges::min(radii), 99.5);
    EXPECT_GT(std::ranges::max(radii), 100.5);

    v1::System plain = world("position = [140, 0, 0]");
    EXPECT_NEAR(events_until(plain, 60).at(0).distance, 100, 1e-9);
}

TEST_F(Mountains, ALowOrbitEndsAtTheFirstGroundThatIsHigher) {
    const v1::Planet planet = v1::Planet::open(folder.path("p.toml"));
    std::vector<v1::Vector> equator(36000);
    for (std::size_t i = 0; i < equator.size(); ++i)
        equator[i] = vector_of(direction_at(0.01 * static_cast<double>(i), 0));
    const std::vector<double> ground = planet.heights(equator);
    const double radius = std::lerp(ground[0], std::ranges::max(ground), 0.9);
    const auto first = std::ranges::find_if(ground, [&](double height) { return height > radius; });
    v1::System system = world(fmt::format(
        "landing_speed = 1\norbit = {{ around = 'Ball', semi_major_axis = {} }}", radius));
    const nebula_event crash = events_until(system, 60).at(0);
    EXPECT_EQ(crash.kind, NEBULA_IMPACT);
    const double gain = std::sqrt(ball_gm / radius) / radius / degree - 360.0 / 500;
    EXPECT_NEAR(crash.time * gain, 0.01 * static_cast<double>(first - ground.begin()), 0.011);
}

TEST_F(Mountains, TheCommandLineLandsSavesAndGoesOnWithTheSameBits) {
    world(R"(landing_speed = 30
position = [90, 80, 20]
throttle = [0.5, 0, 1]
throttle_frame = "surface"
delta_v_budget = 30
[[maneuver]]
ship = "Ship"
at = 14
kind = "vector"
frame = "surface"
delta_v = [2, 0, 9]
acceleration = 9)");
    const auto last_row = [&](const std::string& command) {
        return folder.must_run(command + " | tail -n 1");
    };
    const std::string whole = last_row("nebula simulate s.toml --until 40 --events e.csv");
    EXPECT_THAT(folder.must_run("cut -d , -f 2 e.csv | grep -v apsis | tr '\\n' ' '"),
                HasSubstr("landing maneuver takeoff budget_spent landing"));
    for (const char* time : {"2.3", "11.1", "13.9", "16.2", "39"}) {
        folder.must_run(
            fmt::format("nebula simulate s.toml --until {} --every 0.7 --save later.toml", time));
        EXPECT_EQ(last_row("nebula simulate later.toml --until 40"), whole) << time;
    }
    EXPECT_THAT(folder.read("later.toml"), HasSubstr("landed = { on = \"Ball\""));
    EXPECT_THAT(
        folder.must_run("nebula info later.toml"),
        testing::AllOf(HasSubstr("ship, on Ball"), testing::Not(HasSubstr("eccentricity"))));
    EXPECT_THAT(
        folder
            .run(
                "nebula transfer later.toml --ship Ship --to Ball --periapsis-altitude 5 -o t.toml")
            .err,
        HasSubstr("stands on"));
}

TEST(Landing, MistakesAreNamed) {
    const auto mistake = [](const std::string& ship, const std::string& planet = "") {
        return refusal_of([&] { smooth_world(ship, planet); });
    };
    EXPECT_THAT(mistake("landed = { on = 'Ball' }"), HasSubstr("needs a landing_speed"));
    EXPECT_THAT(mistake("landing_speed = 1\nlanded = { on = 'Bal' }"),
                HasSubstr("did you mean \"Ball\""));
    EXPECT_THAT(mistake("landing_speed = 1\nposition = [1, 2, 3]\nlanded = { on = 'Ball' }"),
                HasSubstr("keep one"));
    EXPECT_THAT(mistake("landing_speed = 1\nlanded = { on = 'Ball' }", "kind = 'star'"),
                HasSubstr("cannot stand on"));
    v1::System system = smooth_world("position = [500, 0, 0]\nlanding_speed = 1");
    system.add_body("Gas", {"mass=5", "position=9000,0,0"}, v1::Planet::make("gas-giant", 1));
    EXPECT_THAT(refusal_of([&] { system.set_body(1, {"landed.on=Gas"}); }), HasSubstr("is gas"));
}

TEST(Throttle, ItAddsToAPlannedBurnAndStopsWhenTheBudgetIsUsedUp) {
    v1::System system = smooth_world("position = [500, 0, 0]\ndelta_v_budget = 10", "",
                                     "gravitational_constant = 1");
    system.set_body(0, {"mass=0"});
    system.add_maneuver({.ship = "Ship",
                         .time = 3,
                         .kind = NEBULA_BURN_VECTOR,
                         .delta_v = {0, 0, 4},
                         .acceleration = 2});
    system.set_throttle(1, {0, 0.5, 0});
    system.advance_to(5);
    EXPECT_NEAR(system.ship(1).delta_v_left, 10 - 4 - 2.5, 1e-12);
    const nebula_event last = events_until(system, 20).back();
    EXPECT_EQ(std::pair(last.kind, last.time), std::pair(NEBULA_BUDGET_SPENT, 12.0));
    // The 6 that are left to the throttle last until time 12.
    EXPECT_LT(distance(three(system.body(1).velocity), Vec3(0, 6, 4)), 1e-12);
    EXPECT_LT(distance(three(system.body(1).position), Vec3(500, 36 + 48, 4 * 17)), 1e-10);
    EXPECT_EQ(system.ship(1).delta_v_left, 0);
    EXPECT_EQ(three(system.ship(1).throttle), Vec3(0));
}

TEST(Throttle, AManeuverAtAnApsisWaitsForItAndThenFindsTheNewOne) {
    v1::System system =
        smooth_world("orbit = { around = 'Ball', periapsis = 150, apoapsis = 200 }");
    system.add_maneuver({.ship = "Ship", .at = NEBULA_AT_APOAPSIS, .delta_v = {0.1}});
    system.advance_to(1);
    system.set_throttle(1, {0.4, 0, 0}, NEBULA_FRAME_VELOCITY);
    EXPECT_TRUE(events_until(system, 6).empty());
    system.set_throttle(1, {});
    const nebula_body ship = system.body(1);
    const Elements conic = to_elements({three(ship.position), three(ship.velocity)}, ball_gm);
    EXPECT_GT(conic.apoapsis(), 300);
    EXPECT_NEAR(events_until(system, 200).at(0).distance, conic.apoapsis(), 1e-6);
}

}  // namespace
}  // namespace nebula::test
