#include <random>

#include <fmt/core.h>

#include "api/public_api.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

std::string states_in(const v1::System& system, std::size_t count = SIZE_MAX) {
    std::string text;
    for (std::size_t i = 0; i < std::min(count, system.body_count()); ++i) {
        const nebula_body body = system.body(i);
        text += fmt::format("{} {} {} {} {} {} {} {} {} {}\n", body.name, body.gm, body.radius,
                            body.rotation[2], body.position[0], body.position[1], body.position[2],
                            body.velocity[0], body.velocity[1], body.velocity[2]);
    }
    return text;
}

std::string events_in(v1::System& system) {
    std::string text;
    while (const auto event = system.poll())
        text += fmt::format("{} {} {} {} {}\n", event->time, static_cast<int>(event->kind),
                            event->body, event->other, event->maneuver);
    return text;
}

TEST(Game, PlanetsAndSystemsFromASeedAreTheCommandLines) {
    const Workspace folder;
    folder.must_run(
        "nebula new earth --seed 7 --ocean 0.3 --relief 2 --temperature cold --populate --radius "
        "2km --set planet.name=X -o p.toml\n"
        "nebula new system --seed 3 --kind twin-suns --planets 2 --set system.step=0.02 -o s");
    const v1::Planet made = v1::Planet::make("earth", 7,
                                             {"ocean=0.3", "relief=2", "temperature=cold",
                                              "populate=true", "radius=2km", "planet.name=X"});
    const v1::Planet opened = v1::Planet::open(folder.path("p.toml"));
    const std::vector<v1::Vector> places{{1, 2, 3}, {-3, 1, 0}, {0, -1, 5}};
    EXPECT_EQ(made.sample(places).ground, opened.sample(places).ground);
    EXPECT_EQ(made.sample(places).colors, opened.sample(places).colors);
    EXPECT_STREQ(made.info().name, "X");

    v1::System system = v1::System::make(3, {"kind=twin-suns", "planets=2", "system.step=0.02"});
    v1::System same = v1::System::open(folder.path("s/system.toml"));
    system.advance_to(50);
    same.advance_to(50);
    EXPECT_EQ(states_in(system), states_in(same));
    EXPECT_EQ(system.planet(2).heights(places), same.planet(2).heights(places));

    // A body's planet is the one that it was given.
    const v1::Planet given =
        system.planet(system.add_body("New", {"mass=1", "position=0,0,1e6"}, made));
    EXPECT_EQ(given.sample(places).ground, made.sample(places).ground);
    EXPECT_EQ(given.sample(places).colors, made.sample(places).colors);
    EXPECT_EQ(given.props()->count, made.props()->count);

    EXPECT_THAT(refusal_of([] { v1::Planet::make("erth", 1); }),
                HasSubstr("did you mean \"earth\""));
    EXPECT_THAT(refusal_of([] { v1::Planet::make("earth", 1, {"oceans=1"}); }),
                HasSubstr("did you mean \"ocean\""));
    EXPECT_THAT(refusal_of([] { v1::System::make(-1); }), HasSubstr("seed"));
}

TEST(Game, ShipsComeAndGoWithoutChangingABitOfTheOthers) {
    for (const Method method : all_methods) {
        v1::System left_alone = v1::System::read(busy_system(method));
        v1::System system = left_alone;
        system.advance_to(0.123);
        const std::size_t ship =
            system.add_body("Guest", {"kind=ship", "orbit.around=Sun", "orbit.semi_major_axis=3"});
        EXPECT_EQ(ship, 5U);
        system.advance_to(0.777);
        system.set_throttle(ship, {0, 0, 0.1});
        system.set_body(ship, {"delta_v_budget=3"});
        system.advance_to(1.501);
        system.set_body(system.find("Big"), {"color=#123456"});
        system.remove_body(ship);
        EXPECT_EQ(system.body(ship).alive, 0);
        EXPECT_EQ(system.add_body("Guest", {"kind=ship", "position=9,0,0"}), ship);
        system.advance_to(4);
        left_alone.advance_to(4);
        EXPECT_EQ(states_in(system, 5), states_in(left_alone));
    }
}

TEST(Game, ABodyAddedOrSetLaterMovesAsKeplerSays) {
    v1::System system = v1::System::read(
        "system = { units = 'si' }\n[[body]]\nname = 'Sun'\ngm = 1e20\npinned = true");
    system.advance_to(12345);
    const std::size_t planet =
        system.add_body("P", {"mass=1 earth", "orbit.around=Sun", "orbit.period=100 d"});
    const Vec3 start = three(system.body(planet).position);
    EXPECT_NEAR(length(start), std::cbrt(1e20 * std::pow(100 * si::day / (2 * pi), 2)), 1);
    system.advance_to(12345 + 50 * si::day);
    EXPECT_LT(distance(three(system.body(planet).position), -start), 1);

    // Twice the mass makes the circle's radius the apoapsis of an ellipse with a = 2r/3.
    system.set_body(0, {"gm=2e20"});
    system.advance_to(system.time() + pi * std::sqrt(std::pow(2 * length(start) / 3, 3) / 2e20));
    EXPECT_LT(distance(three(system.body(planet).position), start / 3.0), 1);

    const nebula_body before = system.body(planet);
    system.remove_body(0);
    system.advance_to(system.time() + 1000);
    EXPECT_LT(distance(three(system.body(planet).position),
                       three(before.position) + 1000.0 * three(before.velocity)),
              1e-2);
}

TEST(Game, ARefusedChangeNamesItsCauseAndChangesNothing) {
    v1::System system = v1::System::read(busy_system(Method::leapfrog));
    system.advance_to(0.015);
    system.add_maneuver({.ship = "Probe", .time = 9});
    const std::string before = system.save();
    EXPECT_THAT(refusal_of([&] { system.add_body("Sun", {"mass=1"}); }),
                HasSubstr("another body is named"));
    EXPECT_THAT(refusal_of([&] { system.add_body("A", {"position=5,5,5"}); }),
                HasSubstr("has no mass"));
    EXPECT_THAT(refusal_of([&] { system.add_body("A", {"mas=1"}); }),
                HasSubstr("did you mean \"mass\""));
    EXPECT_THAT(refusal_of([&] { system.add_body("A", {"mass=-1"}); }), HasSubstr("mass=-1"));
    EXPECT_THAT(refusal_of([&] { system.add_body("A", {"mass=1", "planet=nowhere.toml"}); }),
                HasSubstr("nowhere.toml"));
    EXPECT_THAT(
        refusal_of([&] { system.add_body("A", {"mass=1", "orbit.around=Sol", "orbit.period=1"}); }),
        HasSubstr("Sol"));
    EXPECT_THAT(refusal_of([&] { system.set_body(0, {"name=Star"}); }),
                HasSubstr("keeps its name"));
    EXPECT_THAT(refusal_of([&] { system.set_body(4, {"pinned=true"}); }),
                HasSubstr("cancel them first"));
    EXPECT_THAT(refusal_of([&] { system.set_body(9, {}); }), HasSubstr("no body 9"));
    EXPECT_THAT(refusal_of([&] { system.set_throttle(0, {1, 0, 0}); }), HasSubstr("no ship"));
    EXPECT_THAT(refusal_of([&] { system.set_throttle(4, {NAN, 0, 0}); }), HasSubstr("finite"));
    EXPECT_THAT(refusal_of([&] { system.cancel_maneuver(7); }), HasSubstr("id 7"));
    EXPECT_EQ(system.save(), before);

    for (const std::size_t size :
         {std::size_t{0}, before.size() / 2, before.size() - 99, before.find("[game]")})
        EXPECT_THAT(refusal_of([&] { v1::System::load(before.substr(0, size)); }),
                    HasSubstr("saved game"))
            << size;
}

TEST(Game, CancelingABurnStopsItAndGivesBackTheRest) {
    v1::System system =
        v1::System::read("[system]\n[[body]]\nname = 'Ship'\nkind = 'ship'\ndelta_v_budget = 20");
    for (const double time : {5.0, 20.0, 30.0})
        system.add_maneuver({.ship = "Ship",
                             .time = time,
                             .kind = NEBULA_BURN_VECTOR,
                             .delta_v = {time / 5, 0, 0},
                             .acceleration = 0.5});
    system.cancel_maneuver(system.plan(0).at(2).id);
    system.advance_to(4.5);
    system.cancel_maneuver(1);
    ASSERT_EQ(system.plan(0).size(), 1U);
    EXPECT_EQ(system.plan(0)[0].maneuver.time, 20);
    system.advance_to(99);
    EXPECT_NEAR(system.body(0).velocity[0], 0.25 + 4, 1e-12);
    EXPECT_NEAR(system.ship(0).delta_v_left, 20 - 4.25, 1e-12);
}

TEST(Game, AListenerHearsOfABurnAtItsTimeAndMayPlanTheNext) {
    for (const bool watching : {false, true}) {
        v1::System unheard = v1::System::read(busy_system(Method::leapfrog));
        unheard.watch_orbits(watching);
        unheard.add_maneuver({.ship = "Probe", .time = 0, .delta_v = {0.01}});
        v1::System system = unheard;
        std::vector<std::pair<double, std::uint64_t>> heard;
        system.listen([&](const nebula_event& event) {
            if (event.kind != NEBULA_MANEUVER) return;
            heard.emplace_back(system.time(), event.maneuver);
            if (heard.size() == 1)
                system.add_maneuver({.ship = "Probe", .time = 1.234, .delta_v = {0.01}});
            EXPECT_THAT(refusal_of([&] { system.advance_to(9); }), HasSubstr("listener"));
        });
        system.advance_to(3);
        EXPECT_EQ(heard, (decltype(heard){{0, 1}, {1.234, 2}}));
        EXPECT_FALSE(system.poll());
        unheard.add_maneuver({.ship = "Probe", .time = 1.234, .delta_v = {0.01}});
        unheard.advance_to(3);
        EXPECT_EQ(states_in(system), states_in(unheard));

        system.listen([](const nebula_event&) { throw std::logic_error("mine"); });
        system.add_maneuver({.ship = "Probe", .time = 4});
        EXPECT_THROW(system.advance_to(5), std::logic_error);
    }
}

/// Does one random thing that a game might, and says what came of it.
std::string meddle(v1::System& system, std::mt19937 dice) {
    const auto number = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(dice);
    };
    const std::size_t body = dice() % system.body_count();
    const std::size_t ship = system.find("Probe");
    const std::string name = fmt::format("N{}", dice() % 4);
    const std::vector<std::function<void()>> deeds{
        [&] {
            system.add_body(name, {"kind=ship", "landing_speed=9", "landed.on=Big",
                                   fmt::format("landed.at={},9", number(0, 90))});
        },
        [&] {
            system.add_body(name, {"mass=1e-4", "radius=0.02", "orbit.around=Sun",
                                   fmt::format("orbit.period={}", number(3, 9))});
        },
        [&] { system.add_body(name, {"mass=0", "orbit.around=Sun", "orbit.period=4"}); },
        [&] { system.remove_body(std::max<std::size_t>(body, 1)); },
        [&] { system.set_body(body, {fmt::format("spin_period={}", number(5, 9))}); },
        [&] { system.set_body(ship, {"landing_speed=5", "delta_v_budget=0.3"}); },
        [&] { system.move_body(body, {number(1, 2), number(1, 2), 0}, {-0.3, 0.3, 0}); },
        [&] { system.set_throttle(body, {0, 0.1, number(0, 0.9)}, NEBULA_FRAME_SURFACE); },
        [&] { system.set_throttle(ship, {}); },
        [&] {
            system.add_maneuver({.ship = "Probe",
                                 .time = system.time() + 0.3,
                                 .delta_v = {0.02},
                                 .acceleration = 0.05});
        },
        [&] {
            system.add_maneuver({.ship = "Probe", .at = NEBULA_AT_APOAPSIS, .delta_v = {0.02}});
        },
        [&] {
            system.add_maneuver({.ship = "Probe",
                                 .time = system.time(),
                                 .delta_v = {0.02},
                                 .relative_to = system.body(body).name});
        },
        [&] {
            system.set_body(body, {"color=#123456", "orientation=1,2,3", "delta_v_budget=0.2"});
        },
        [&] { system.cancel_maneuver(1 + dice() % 4); }};
    const std::string outcome = refusal_of(deeds[dice() % deeds.size()]);
    system.advance_to(system.time() + number(0, 0.25));
    return outcome + '\n' + states_in(system) + events_in(system);
}

TEST(Game, OneThatIsSavedAndLoadedAtEveryTurnGoesOnWithTheSameBits) {
    for (unsigned seed = 0; seed < 15; ++seed) {
        v1::System system = v1::System::read(busy_system(all_methods[seed % all_methods.size()]));
        v1::System loaded = system;
        for (unsigned turn = 0; turn < 40; ++turn) {
            const std::mt19937 dice(100 * seed + turn);
            ASSERT_EQ(meddle(loaded, dice), meddle(system, dice)) << seed << ' ' << turn;
            loaded = v1::System::load(loaded.save());
        }
    }
}

TEST(Game, ASaveHoldsMadePlanetsWithTheirClimatesAndFindsFilesThatHaveMoved) {
    const Workspace folder;
    folder.must_run("nebula new system --seed 2 --planets 2 -o first");
    v1::System system = v1::System::open(folder.path("first/system.toml"));
    const std::size_t world =
        system.add_body("World",
                        {"mass=1", fmt::format("orbit.around={}", system.body(0).name),
                         "orbit.semi_major_axis=9000"},
                        v1::Planet::make("earth", 5, {"climate.greenhouse=33"}));
    const double temperature = system.planet(world).place({1, 1, 1}).temperature;
    system.move_body(world, {0, 0, 1e6}, {});
    const std::string saved = system.save();
    folder.must_run("mv first second");
    EXPECT_THAT(refusal_of([&] { v1::System::load(saved); }), HasSubstr("first"));
    const v1::System loaded = v1::System::load(saved, folder.path("second/system.toml"));
    EXPECT_EQ(loaded.planet(world).place({1, 1, 1}).temperature, temperature);
    EXPECT_EQ(loaded.planet(1).heights({{1, 2, 3}}), system.planet(1).heights({{1, 2, 3}}));
}

}  // namespace
}  // namespace nebula::test
