#include "editing/edits/written_units.h"
#include "editing/inspect/stability_check.h"
#include "editing_support.h"

namespace nebula::test {
namespace {

using testing::ContainsRegex;

class RealUnits : public Editing {
protected:
    RealUnits() {
        folder.write("system.toml", R"(system.units = "si"

[[body]]
name = "Sun"
kind = "star"
radius = "695700 km"
mass = "1 sun"

[[body]]
name = "Terra"
radius = 6e6
mass = "1 earth"
orbit = { around = "Sun", periapsis = "0.6 au" }

[[body]]
name = "Rock"
mass = 0
position = ["2 au", 0, 0]
velocity = [0, "21 km/s", 0]
)");
    }

    static std::string text(const Project& project) {
        return project.now().file(project.now().root()).document.text();
    }
};

TEST_F(RealUnits, ANumberIsWrittenAsItWasTyped) {
    Project project = open();
    const auto enter = [&](const KeyPath& keys, const char* typed, Dimension dimension) {
        project.change("Set", 0, [&](Revision& revision) {
            set_value(revision, system(keys), parse_quantity(typed, dimension, Units::si));
            write_in_units(revision, system(keys), {unit_in(typed)});
        });
        return text(project);
    };
    // For some of these, the product with the unit over the unit is not the number.
    for (int thousandths = 101; thousandths < 1000; thousandths += 10) {
        const std::string typed = "0." + std::to_string(thousandths) + " rad";
        ASSERT_THAT(enter({"body", "1", "axial_tilt"}, typed.c_str(), Dimension::angle),
                    HasSubstr("axial_tilt = \"" + typed + '"'));
    }
    EXPECT_THAT(enter({"body", "1", "spin_period"}, "28h", Dimension::time),
                HasSubstr("spin_period = \"28 h\""));
    EXPECT_THAT(enter({"body", "1", "spin_period"}, "1680 min", Dimension::time),
                HasSubstr("spin_period = \"1680 min\""));
    EXPECT_THAT(enter({"body", "1", "spin_period"}, "100800", Dimension::time),
                HasSubstr("spin_period = 100800\n"));
    EXPECT_EQ(format_in_unit(100800, Dimension::time, Units::si, "min"), "1680 min");
    EXPECT_EQ(format_in_unit(100800, Dimension::time, Units::si, ""), "28 h");
}

TEST_F(RealUnits, DraggingABodyAndKeepingAPlayedStateKeepTheUnits) {
    Session session{LoadedProject(open()), desktop_host()};
    const auto move_out = [](System& moved, std::size_t body) {
        set_state(moved, body, moved.bodies[body].state + State{Vec3(0.5, 0.25, 0) * si::au});
    };
    session.change_motion("Move", 2, move_out);
    EXPECT_THAT(text(session.project()), HasSubstr(R"(position = ["2.5 au", "0.25 au", 0])"));
    session.change_motion("Move", 1, move_out);
    EXPECT_THAT(text(session.project()), ContainsRegex(R"(semi_major_axis = "[0-9.]{1,8} au")"));
    session.player().step();
    session.player().stop();
    session.keep_played();
    EXPECT_THAT(text(session.project()),
                ContainsRegex(R"(velocity = \["[^"]* km/s", "[^"]* km/s")"));
}

TEST_F(Editing, ChoosingSiMakesTheSameSystemAtRealSizeAndBack) {
    folder.write("system.toml", std::string(written_system) + R"(
[[body]]
name = "Cadet"
kind = "ship"
position = [0, 200, 0]
velocity = [-7, 0, 0]

[[maneuver]]
ship = "Cadet"
at = 20
delta_v = 1
acceleration = 0.5
)");
    Project project = open();
    set(project, system({"system", "integrator"}), "adaptive");
    const System game = project.now().system();
    const auto expect_alike = [&](const System& resized) {
        const double length = resized.bodies[0].radius / game.bodies[0].radius;
        // Kepler's third law.
        const double time =
            std::sqrt(length * length * length * game.bodies[0].gm / resized.bodies[0].gm);
        Simulation first(game);
        Simulation second(resized);
        first.advance_to(100);
        second.advance_to(100 * time);
        for (std::size_t i = 0; i < game.bodies.size(); ++i) {
            // Ten digits are written, and the positions are some hundreds.
            EXPECT_NEAR(distance(second.state(i).position / length, first.state(i).position), 0,
                        1e-5);
            EXPECT_NEAR(resized.bodies[i].radius / length, game.bodies[i].radius, 1e-8);
        }
        EXPECT_NEAR(resized.belts[0].settings.outer_radius / length, 750, 1e-6);
    };
    set(project, system({"system", "units"}), "si");
    EXPECT_EQ(project.now().system().bodies[0].radius, 6.957e8);
    EXPECT_NEAR(project.now().system().bodies[0].gm / 1.3271244e20, 1, 1e-9);
    EXPECT_THAT(project.now().file(path("system.toml")).document.text(),
                ContainsRegex("surface_gravity = \"[0-9.]+ m/s\\^2\" +# Light."));
    expect_alike(project.now().system());
    set(project, system({"system", "units"}), "game");
    EXPECT_EQ(project.now().system().bodies[0].radius, 200);
    expect_alike(project.now().system());
}

TEST_F(Editing, ChoosingSiKeepsNumbersThatAreRealAlready) {
    folder.write("system.toml", "[[body]]\nname = 'A'\nkind = 'star'\nmass = 1.4e30\nradius = 5e8");
    Project project = open();
    set(project, system({"system", "units"}), "si");
    EXPECT_EQ(project.now().system().bodies[0].mass, 1.4e30);
    EXPECT_EQ(project.now().system().bodies[0].radius, 5e8);
}

TEST_F(Editing, EveryExampleSystemTakesTheOtherUnits) {
    for (const char* name : {"halcyon/system.toml", "solar-system.toml", "figure-eight.toml",
                             "flight/school.toml", "flight/earth-orbit.toml"}) {
        Project project = Project::open(disk_sources(), source_path("examples") / name);
        const System before = project.now().system();
        set(project, {project.now().root(), {"system", "units"}},
            before.units == Units::si ? "game" : "si");
        const auto orbits = osculating_orbits(project.now().system());
        for (std::size_t i = 0; const auto& orbit : osculating_orbits(before)) {
            // A low orbit's place is known to ten digits of its distance from the Sun.
            if (orbit) {
                EXPECT_NEAR(orbits[i]->elements.eccentricity, orbit->elements.eccentricity, 1e-5)
                    << name;
            }
            ++i;
        }
    }
}

TEST_F(Editing, ARealSizedSystemStartsWithTheSunAndItsTimeScaleFollowsItsPlanets) {
    Session session{
        LoadedProject(Project::untitled(disk_sources(), new_system_document(path(""), Units::si))),
        desktop_host()};
    EXPECT_EQ(session.now().system().bodies.at(0).radius, 6.957e8);
    EXPECT_DOUBLE_EQ(session.now().system().bodies[0].gm, 1.3271244e20);
    const auto add = [&](const char* name, const char* period) {
        session.change("Add", [&](Revision& revision) {
            revision.edit(revision.root(), [&](Document& document) {
                document.add_table(
                    {"body"}, true,
                    {std::string("name = ") + name, "mass = 0",
                     std::string("orbit = { around = 'Sun', period = ") + period + " }"});
            });
        });
    };
    add("'Slow'", "'360 d'");
    EXPECT_EQ(session.player().time_scale(), 6 * si::day) << "a minute for an orbit";
    session.player().set_time_scale(5);
    add("'Quick'", "'60 d'");
    EXPECT_EQ(session.player().time_scale(), 5);
}

TEST_F(Editing, ANewOceanCoversWhatItsHelpSays) {
    Project project = open();
    project.change("Add", 0, [&](Revision& revision) { add_section(revision, terra({"ocean"})); });
    EXPECT_THAT(planet_file_table().section("ocean")->table->help, HasSubstr("coverage is 0.7"));
    EXPECT_EQ(project.now().file(path("terra.toml")).planet().ocean->coverage, 0.7);
}

}  // namespace
}  // namespace nebula::test
