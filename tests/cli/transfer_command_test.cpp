#include <sstream>

#include "simulation/run/simulation.h"
#include "support/support.h"

namespace nebula::test {
namespace {

class TransferCommand : public testing::Test {
protected:
    TransferCommand() {
        folder.must_run(R"(cp -r "$SOURCE/examples/solar" "$SOURCE/examples/solar-system.toml" .
            printf '\n# Ours.\n[[body]]\nname = "Ship"\nkind = "ship"\norbit = { around = "Earth", semi_major_axis = "6571 km", inclination = 10 }\n' >> solar-system.toml)");
    }

    /// In kilometers from the center, by the events of `simulate`.
    double flown_periapsis(const std::string& target, const std::string& until) const {
        std::istringstream row(folder.must_run(
            "nebula simulate out.toml -q -o states.csv --events events.csv --until " + until +
            " && grep -m1 ',periapsis,Ship," + target + ",' events.csv | cut -d, -f5"));
        double meters = NAN;
        row >> meters;
        return meters / 1000;
    }

    Workspace folder;
};

TEST_F(TransferCommand, PassesTheMoonAtTheAltitudeAsked) {
    EXPECT_THAT(folder.must_run("nebula transfer solar-system.toml --ship Ship --to Moon "
                                "--periapsis-altitude 100km --porkchop p.svg -o out.toml"),
                HasSubstr("Passes 100 km above Moon"));
    EXPECT_NEAR(flown_periapsis("Moon", "40d"), 1737.4 + 100, 1);
    EXPECT_THAT(folder.read("out.toml"), testing::StartsWith(folder.read("solar-system.toml")));
    EXPECT_THAT(folder.read("events.csv"), HasSubstr(",maneuver,Ship,Earth,"));
    EXPECT_THAT(folder.read("p.svg"), HasSubstr(">Ship to Moon</text>"));
    // A Hohmann transfer to the Moon's mean distance takes 3.13 km/s.
    EXPECT_NEAR(
        *size_of(open_scene(disk_sources(), folder.path("out.toml")).settings.maneuvers.at(0)),
        3130, 50);
}

TEST_F(TransferCommand, ArrivesAtMarsAndIsCaptured) {
    folder.must_run(
        "nebula transfer solar-system.toml --ship Ship --to Mars --periapsis-altitude 400km "
        "--capture -o both.toml");
    const Scene scene = open_scene(disk_sources(), folder.path("both.toml"));
    Simulation flown(scene.system);
    const std::size_t ship = find_body(scene.system, "Ship");
    for (int day = 1; flown.has_plan(ship); ++day) flown.advance_to(day * si::day);
    const ManeuverReport capture = flown.take_maneuvers().at(1);
    EXPECT_NEAR(distance(capture.state.position, capture.reference_state.position),
                3389.5e3 + 400e3, 10e3);
    const std::size_t mars = find_body(scene.system, "Mars");
    EXPECT_LT(to_elements(flown.state(ship) - flown.state(mars), scene.system.bodies[mars].gm)
                  .eccentricity,
              1e-4);
}

TEST_F(TransferCommand, PassesOverAWindowThatOtherBodiesMakeDear) {
    folder.must_run(
        "nebula transfer \"$SOURCE/examples/flight/school.toml\" --ship Tutor --to Luna "
        "--periapsis-altitude 6 -o out.toml");
    const Scene scene = open_scene(disk_sources(), folder.path("out.toml"));
    const auto& bodies = scene.system.bodies;
    const auto from_home = [&](const char* name) {
        return bodies[find_body(scene.system, name)].state - bodies[0].state;
    };
    const double low = length(from_home("Tutor").position);
    const double high = length(from_home("Luna").position);
    const double hohmann = std::sqrt(bodies[0].gm / low) * (std::sqrt(2 * high / (low + high)) - 1);
    EXPECT_LT(*size_of(scene.settings.maneuvers.back()), 1.1 * hohmann);
}

TEST_F(TransferCommand, SaysWhyItCannotAndWritesNothing) {
    for (const auto& [flags, status, reason] :
         {std::tuple{"--ship Venus --to Mars --periapsis-altitude 1", 2, "is no ship"},
          {"--ship Ship --to Earth --periapsis-altitude 1", 2, "already"},
          {"--ship Ship --to Moon --periapsis-altitude 1au", 2, "sphere of influence"},
          {"--ship Ship --to Moon --periapsis-altitude=-5km", 2, "above 0"},
          {"--ship Ship --to Mon --periapsis-altitude 1", 2, "\"Moon\""},
          {"--ship Ship --to Moon --periapsis-altitude 9km --set body.Ship.delta_v_budget=100", 1,
           "of the budget is left"}}) {
        const Outcome outcome =
            folder.run(std::string("nebula transfer solar-system.toml -o out.toml ") + flags);
        EXPECT_EQ(outcome.status, status) << flags;
        EXPECT_THAT(outcome.err, HasSubstr(reason));
        EXPECT_FALSE(std::filesystem::exists(folder.path("out.toml")));
    }
}

TEST_F(TransferCommand, SimulateWarnsOfAManeuverThatIsLeftOut) {
    folder.write(
        "round.toml",
        "body = [{ name = 'P', mass = 1e6 }, { name = 'S', kind = 'ship', orbit = { around = 'P', "
        "period = 9 } }]\n[[maneuver]]\nship = 'S'\nat = 'apoapsis'\ndelta_v = 1\n");
    EXPECT_THAT(
        folder.run("nebula simulate round.toml --until 1 -q").err,
        HasSubstr(
            "round.toml:2:1: \"S\" left this maneuver out: its orbit around \"P\" is a circle"));
    EXPECT_THAT(folder.must_run("nebula simulate round.toml --until 1 --set maneuver.0.at=0.5 "
                                "--set maneuver.0.kind=set --set maneuver.0.delta_v=0,0,1 --events "
                                "e.csv >/dev/null && cat e.csv"),
                HasSubstr("0.5,maneuver,S,P,"));
}

}  // namespace
}  // namespace nebula::test
