#include "core/text.h"
#include "document/csv/csv_cells.h"
#include "editing/editing_support.h"
#include "study/lesson_progress.h"
#include "study/pair.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

constexpr const char* comet_system = R"(
system = { gravitational_constant = 1, integrator = "wisdom-holman" }
body = [{ name = "Sun", mass = 3, radius = 0.01 }, { name = "Comet", mass = 1, orbit = { around = "Sun", semi_major_axis = 2, eccentricity = 0.6, inclination = 20 } }]
)";

TEST(Measures, AgreeWithTheTwoBodyProblemAndChangeNoResult) {
    const Workspace folder;
    folder.write("s.toml", comet_system);
    const std::string run = "nebula simulate s.toml --until 20 --every 2.5 ";
    const std::string table =
        folder.must_run(run +
                        "--measure "
                        "distance,speed,energy,angular_momentum,swept_area,period,eccentricity,"
                        "inclination,total_energy --graph g.svg");
    const double momentum = std::sqrt(4 * 2 * (1 - 0.36));
    int checked = 0;
    for (const CsvRow& row : split_cells(table, ',').rows) {
        if (row[1].text == "Sun") {
            EXPECT_EQ(row[10].text, "");
        }
        if (row[1].text != "Comet") continue;
        const auto cell = [&](std::size_t column) {
            return parse_number(row.at(column).text).value();
        };
        EXPECT_NEAR(cell(11), std::sqrt(4 * (2 / cell(10) - 1 / 2.0)), 1e-12);
        EXPECT_NEAR(cell(12), -4 / (2 * 2.0), 1e-12);
        EXPECT_NEAR(cell(13), momentum, 1e-12);
        EXPECT_NEAR(cell(14), momentum / 2 * cell(0), 1e-10);
        EXPECT_NEAR(cell(15), 2 * pi * std::sqrt(8 / 4.0), 1e-10);
        EXPECT_NEAR(cell(16), 0.6, 1e-12);
        EXPECT_NEAR(cell(17), 20, 1e-10);
        // That of the orbit, and of the pair's drift.
        EXPECT_NEAR(cell(18), -3 / (2 * 2.0) + 0.5 * (4 * 1.6 / 0.8) / 4, 1e-11);
        ++checked;
    }
    EXPECT_EQ(checked, 9);
    EXPECT_THAT(folder.read("g.svg"), HasSubstr(">Swept area<"));
    for (const Method method : all_methods) {
        folder.write("busy.toml", busy_system(method));
        const std::string busy = "nebula simulate busy.toml -q --until 6 --every 1 --rocks ";
        EXPECT_EQ(folder.must_run(busy +
                                  "--measure swept_area,apoapsis --graph g.svg | cut -d , -f 1-10"),
                  folder.must_run(busy))
            << name_of(method);
    }
    EXPECT_THAT(folder.run(run + "--measure sped").err, HasSubstr("speed"));
}

TEST(Measures, TheSweptAreaFollowsABurnWhateverIsWritten) {
    const Workspace folder;
    folder.write("s.toml", R"(system.gravitational_constant = 1
body = [{ name = "Sun", mass = 1 }, { name = "Ship", kind = "ship", orbit = { around = "Sun", semi_major_axis = 1 } }]
maneuver = [{ ship = "Ship", at = 3, delta_v = 0.2 }])");
    EXPECT_NEAR(parse_number(trim(folder.must_run("nebula simulate s.toml --until 10 --measure "
                                                  "swept_area | tail -n 1 | cut -d , -f 11")))
                    .value(),
                (3 + 1.2 * 7) / 2, 2e-3);
}

TEST(LagrangePoints, AreWhereTheTablesHaveThemAndKeepWhatIsPutThere) {
    const double share = 0.01215;
    System system = system_of({body("Earth", 1 - share, {-share, 0, 0}, {0, -share, 0}),
                               body("Moon", share, {1 - share, 0, 0}, {0, 1 - share, 0})},
                              Method::adaptive);
    const BodyPairing pair = pairing_of(system, 1).value();
    for (const auto& [number, x] :
         {std::pair{1, 0.8369}, {2, 1.1557}, {3, -1.0051}, {4, 0.5 - share}})
        EXPECT_NEAR(pair.lagrange_point(number).position.x, x, 1e-4);
    EXPECT_GT(pair.lagrange_point(4).position.y, 0);
    for (int number = 1; number <= 5; ++number)
        system.bodies.push_back(body(std::to_string(number), 0,
                                     pair.lagrange_point(number).position,
                                     pair.lagrange_point(number).velocity));
    const System later = run(system, 2);
    for (int number = 1; number <= 5; ++number)
        EXPECT_LT(miss(later.bodies[static_cast<std::size_t>(number) + 1],
                       pairing_of(later, 1)->lagrange_point(number).position),
                  1e-9);
}

TEST(Lessons, MistakesAreNamedAndAMissingBodyIsOnlyAWarning) {
    const auto step = [](const std::string& keys) {
        return scene_of(comet_system + ("[[lesson.step]]\ntext = 'Go'\n" + keys));
    };
    EXPECT_THAT(error_of([&] { step("body = 'Comet'\nwhen = ['excentricity < 1']"); }),
                HasSubstr("eccentricity"));
    EXPECT_THAT(error_of([&] { step("body = 'Comet'\nwhen = ['speed = 1']"); }),
                HasSubstr("no condition"));
    EXPECT_THAT(error_of([&] { step("when = ['speed > 1']"); }), HasSubstr("name it"));
    EXPECT_THAT(error_of([&] { step("viewpoint = 'Top'"); }), HasSubstr("no viewpoint"));
    EXPECT_THAT(step("body = 'Comit'").warnings.at(0), HasSubstr("Comet"));
}

TEST_F(Editing, TheTimelineGivesEachMomentExactlyAcrossAChange) {
    Session editing(LoadedProject(open()), desktop_host());
    Player& player = editing.player();
    const auto bytes_at = [&](double time) {
        player.seek(time);
        editing.finish();
        return state_bytes(player.simulation());
    };
    Simulation plain(editing.now().system());
    plain.advance_to(77.7);
    EXPECT_EQ(bytes_at(77.7), state_bytes(plain));
    bytes_at(200);
    editing.change_motion("Push", 1,
                          [](System& system, std::size_t body) { set_speed(system, body, 5.5); });
    const std::string late = bytes_at(900);
    const std::string middle = bytes_at(333.3);
    EXPECT_EQ(bytes_at(77.7), state_bytes(plain));
    EXPECT_EQ(bytes_at(900), late);
    bytes_at(0);
    EXPECT_EQ(bytes_at(333.3), middle);
    plain.advance_to(333.3);
    EXPECT_NE(middle, state_bytes(plain));
}

TEST_F(Editing, AGoalIsNotMissedAtAnyTimeScaleAndFollowsARenamedBody) {
    folder.write("system.toml",
                 comet_system + std::string("[[lesson.step]]\ntext = 'Fall'\nbody = 'Comet'\nwhen "
                                            "= ['time > 1', 'distance < 0.81']"));
    Session editing(LoadedProject(open()), desktop_host());
    editing.change("Rename", [](Revision& revision) { rename_body(revision, 1, "Halley"); });
    editing.player().seek(5);
    editing.finish();
    EXPECT_EQ(editing.guide().progress().step(), 0U);
    editing.player().seek(13);
    editing.finish();
    EXPECT_EQ(editing.guide().progress().step(), 1U);
}

}  // namespace
}  // namespace nebula::test
