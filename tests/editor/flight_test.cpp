#include <QColorDialog>
#include <QListWidget>

#include "core/files.h"
#include "editor_driver.h"

namespace nebula::test {
namespace {

class Flying : public Editor {
protected:
    Flying() {
        folder.write("ships.toml", R"([[body]]
name = "Terra"
radius = 50
gm = 25000
pinned = true

[[body]]
name = "Luna"
radius = 14
gm = 300
orbit = { around = "Terra", semi_major_axis = 480, true_anomaly = 150 }

[[body]]
name = "Cadet"
kind = "ship"
orbit = { around = "Terra", periapsis = 130, apoapsis = 190, true_anomaly = 60 }
)");
        start("ships.toml");
        select("Cadet");
    }

    void drag_prograde(double pixels) {
        place_of("Cadet");
        const Gizmo gizmo = *session().flight().planner().gizmo(session().view().projection());
        const Vec2 from = gizmo.handles.at(0).at;
        const Vec2 to = from + normalize(from - gizmo.node) * pixels;
        drag(&window->viewport(), QPointF(from.x, from.y).toPoint(), QPointF(to.x, to.y).toPoint());
    }

    /// Executes what is planned, flies past it, and expects the very state that the preview has
    /// there.
    void expect_the_previewed_orbit() {
        session().finish();
        const Course preview = *session().flight().preview();
        EXPECT_THAT(find<QLabel>("outcome")->text().toStdString(), HasSubstr("Periapsis"));
        press(Qt::Key_X);
        if (!session().player().is_running()) click("play");
        await([&] { return !session().player().playback()->burns().empty(); }, "the burn");
        const PathPoint& end = preview.legs.back().path.points().back();
        Simulation on = session().player().simulation();
        on.advance_to(end.time);
        EXPECT_EQ(on.state(2), end.state);
    }

    Elements orbit() { return to_elements(session().player().simulation().state(2), 25000); }
};

TEST_F(Flying, MDragAndXPutTheShipOnThePreviewedOrbit) {
    click("play");
    await([&] { return session().player().simulation().time() > 0.5; }, "time to pass");
    press(Qt::Key_M);
    EXPECT_TRUE(session().flight().is_planning() && !session().player().is_running());
    drag_prograde(25);
    EXPECT_GT(session().flight().planner().delta_v().x, 0.5);
    expect_the_previewed_orbit();
    EXPECT_TRUE(session().player().is_running());
    EXPECT_GT(orbit().apoapsis(), 210);
    press(QKeySequence::Save);
    EXPECT_THAT(folder.read("ships.toml"), HasSubstr("[[maneuver]]\nship = \"Cadet\""));
}

TEST_F(Flying, TheSameAtApoapsisWithAWarpToIt) {
    press(Qt::Key_F);
    const Vec3 eye = session().view().navigator().camera().position;
    press(Qt::Key_M);
    place_of("Cadet");
    EXPECT_LT(distance(session().view().navigator().camera().position, eye), 1e-6);
    press(Qt::Key_A);
    EXPECT_FALSE(session().view().navigator().is_flying());
    const double node = session().flight().planner().node_time();
    drag_prograde(15);
    type("node 1", "0.1");
    EXPECT_EQ(session().flight().planner().delta_v().y, 0.1);
    session().finish();
    const Course preview = *session().flight().preview();
    click("Execute");
    EXPECT_EQ(context->now().settings().maneuvers.at(0).at,
              decltype(ManeuverSettings::at)("apoapsis"));
    click("Warp to node");
    await([&] { return session().player().playback() && !session().player().is_running(); },
          "the warp");
    EXPECT_THAT(session().player().simulation().time(),
                testing::AllOf(testing::Gt(0.89 * node), testing::Lt(node)));
    click("play");
    await([&] { return session().player().simulation().time() > node; }, "the burn");
    const ManeuverReport& burn = session().player().playback()->burns().at(0).report;
    EXPECT_NEAR(dot(normalize(burn.state.position), normalize(burn.state.velocity)), 0, 1e-12);
    EXPECT_GT(orbit().periapsis(), 140);
    const PathPoint& end = preview.legs.back().path.points().back();
    Simulation on = session().player().simulation();
    on.advance_to(end.time);
    EXPECT_EQ(on.state(2), end.state);
}

TEST_F(Flying, EscCancelsAndGoalsFillAListThatCanBeEdited) {
    press(Qt::Key_M);
    drag_prograde(20);
    press(Qt::Key_Escape);
    EXPECT_FALSE(session().flight().is_planning() || session().project().has_edits());

    in_dialog([&](QWidget* dialog) { type("altitude", "170", dialog); });
    choose_in_menu("Hohmann transfer…");
    session().finish();
    EXPECT_NEAR(session().flight().selected_course()->orbit->elements.semi_major_axis(), 220, 1e-6);
    const double second = session().flight().selected_course()->maneuvers.at(1).time;
    EXPECT_EQ(find<QListWidget>("", find("maneuver"))->count(), 2);
    type("maneuver.delta_v", "1.5");
    session().finish();
    EXPECT_GT(session().flight().selected_course()->maneuvers.at(1).time, second + 1);
    press(QKeySequence::Undo);
    press(QKeySequence::Undo);

    in_dialog([&](QWidget* dialog) { type("periapsis_altitude", "5", dialog); });
    answer("Add to the plan", "Passes 5 above Luna");
    choose_in_menu("Luna…");
    session().finish();
    EXPECT_EQ(session().flight().selected_course()->orbit->primary, "Luna");
    await([&] { return find<QLabel>("plan total")->text().startsWith("Its plan takes"); },
          "the total");
}

TEST_F(Flying, WithItsKeysOffThePlannerStillHasItsButtonsAndMenu) {
    in_dialog([&](QWidget* dialog) {
        click("keyboard", dialog);
        click("OK", dialog);
    });
    choose_in_menu("Planner settings…");
    press(Qt::Key_M);
    EXPECT_FALSE(session().flight().is_planning());
    click("Plan a maneuver");
    ASSERT_TRUE(session().flight().is_planning());
    press(Qt::Key_P);
    EXPECT_EQ(session().flight().planner().node(), Planner::Node::now);
    choose_in_menu("Put the node at apoapsis");
    type("node 0", "0.1");
    choose_in_menu("Execute the maneuver");
    EXPECT_EQ(context->now().settings().maneuvers.at(0).at,
              decltype(ManeuverSettings::at)("apoapsis"));
}

TEST_F(Flying, TheArrowHasTheColorThatIsSet) {
    in_dialog([&](QWidget* dialog) {
        in_dialog([](QWidget* picker) {
            qobject_cast<QColorDialog*>(picker)->setCurrentColor(0x12ff34);
            QTest::keyClick(picker, Qt::Key_Return);
        });
        click("arrow_color", dialog);
        click("OK", dialog);
    });
    choose_in_menu("Planner settings…");
    press(Qt::Key_M);
    type("node 0", "1.5");
    await(
        [&] {
            const auto gizmo = session().flight().planner().gizmo(session().view().projection());
            const Vec2 tip = *gizmo->arrow_tip;
            return window->viewport().grab().toImage().pixelColor(
                       QPointF(tip.x, tip.y).toPoint()) == QColor(0x12ff34);
        },
        "the arrow in its color");
}

TEST_F(Flying, APlannedManeuverIsWrittenInTheUnitsThatWereTyped) {
    set(session(), {path("ships.toml"), {"system", "units"}}, "si");
    press(Qt::Key_M);
    type("node 0", "0.25 km/s");
    type("node Time", "20 min");
    click("Execute");
    EXPECT_THAT(context->now().file(path("ships.toml")).document.text(),
                testing::AllOf(HasSubstr("at = \"20 min\""), HasSubstr("[\"0.25 km/s\", 0, 0]")));
}

TEST_F(Flying, EditsDuringPlayLeaveWhatHasFiredAlone) {
    session().flight().add_maneuvers("Two", {{.ship = "Cadet", .at = 0.1, .delta_v = 0.5},
                                             {.ship = "Cadet", .at = 900.0, .delta_v = 0.5}});
    click("play");
    await([&] { return session().player().simulation().time() > 0.2; }, "the first burn");
    type("body.name", "Ace");
    session().flight().add_maneuvers("Third", {{.ship = "Ace", .at = 950.0, .delta_v = 0.25}});
    const std::vector<Maneuver> left = session().player().simulation().snapshot().maneuvers;
    ASSERT_EQ(left.size(), 2U);
    EXPECT_EQ(std::pair(left[0].number, left[1].number), std::pair(1UL, 2UL));
    click("stop");
    click("Offer");
    EXPECT_EQ(context->now().settings().maneuvers.size(), 2U);
}

}  // namespace
}  // namespace nebula::test
