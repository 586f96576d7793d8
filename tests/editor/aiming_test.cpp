#include "pilot.h"

namespace nebula::test {
namespace {

TEST_F(Pilot, FliesFromEarthOrbitToALowLunarOrbitByHandInUnder40Gestures) {
    open_example("flight/earth-orbit.toml");
    const auto place = [&](const char* name) { return session().view().place_of({name}).value(); };
    click_row("Earth");
    key(Qt::Key_G);
    turn_wheel({50, 50}, -18);
    click_row("Pioneer");
    choose("target", "Moon");
    gestures += 2;
    const Vec3 camera = session().view().navigator().camera().position;
    key(Qt::Key_M);
    EXPECT_EQ(session().view().navigator().camera().position, camera);

    tune(0, 1, [&] { return std::abs(conic().apoapsis() - 4.3e8); });
    // Around the Earth, to where the pass is closest.
    const Vec2 earth = session().view().projection().pixel_at(place("Earth")).value();
    drag_from(gizmo().node, [&](const auto& move) {
        std::pair best(HUGE_VAL, earth);
        for (int angle = 0; angle < 360; angle += 2) {
            const Vec2 at = earth + Vec2(direction_at(angle, 0)) * 150.0;
            move(at);
            if (miss() < best.first) best = {miss(), at};
        }
        move(best.second);
    });
    ASSERT_LT(miss(), 6e7);
    key(Qt::Key_X);

    // A correction on the way.
    key(Qt::Key_M);
    key(Qt::Key_U);
    const std::vector<Vec3> path = shown().legs[0].path.polyline(si::day);
    drag_from(session().view().projection().pixel_at(place("Earth") + path.back()).value(),
              [](const auto& /*move*/) {});
    ASSERT_NEAR(session().flight().planner().node_time(), si::day, 0.2 * si::day);
    const auto error = [&] { return std::abs(miss() - 1937.4e3); };
    for (std::size_t i = 0; i < 6 && error() > 40e3; ++i)
        tune((i + 1) % 2, 1, error, error() < 500e3 ? Qt::ShiftModifier : Qt::NoModifier);
    key(Qt::Key_X);

    key(Qt::Key_M);
    key(Qt::Key_P);
    EXPECT_EQ(session().flight().planner().maneuver().relative_to, "Moon");
    tune(0, -1, [&] { return conic().eccentricity; });
    const double capture = session().flight().planner().node_time();
    key(Qt::Key_X);

    ++gestures;
    session().player().seek(capture + 1);
    for (int minutes = 1; minutes < 600; minutes += 10) {
        session().player().seek(capture + 60 * minutes);
        session().finish();
        EXPECT_NEAR(distance(place("Pioneer"), place("Moon")) - 1737.4e3, 200e3, 100e3) << minutes;
    }
    EXPECT_LT(gestures, 40);
    RecordProperty("gestures", gestures);
}

TEST_F(Pilot, ADragSlowsAsTheOrbitGrowsAndAMarkerReopensItsManeuver) {
    open_example("lessons/moon.toml");
    key(Qt::Key_M);
    hold_key(Qt::Key_Right, [&] { return session().flight().planner().node_time() > 60; });
    const Gizmo::Handle handle = gizmo().handles[0];
    const Vec2 way = normalize(handle.at - gizmo().node);
    drag_from(handle.at, [&](const auto& move) {
        for (double pulled = 8, far_side = conic().apoapsis(); far_side < 3e8; pulled += 8) {
            move(handle.at + way * pulled);
            EXPECT_LT(conic().apoapsis(), 1.25 * far_side);
            far_side = conic().apoapsis();
        }
    });
    key(Qt::Key_X);
    key(Qt::Key_M);
    key(Qt::Key_A);
    turn_wheel(point(gizmo().handles[2].at), 3);
    const Vec3 nudged = session().flight().planner().delta_v();
    EXPECT_TRUE(nudged.x == 0 && nudged.y > 0);
    const QPoint node = point(gizmo().node);
    key(Qt::Key_X);

    EXPECT_THAT(window->viewport().pointer().marker_at({node.x(), node.y()}).value().text,
                HasSubstr("above Earth"));
    QTest::mouseClick(viewport(), Qt::LeftButton, {}, node);
    EXPECT_EQ(session().flight().planner().delta_v(), nudged);
    QTest::keyClick(viewport(), Qt::Key_Up);
    key(Qt::Key_X);
    const std::vector<ManeuverSettings>& plan = context->now().settings().maneuvers;
    ASSERT_EQ(plan.size(), 2U);
    EXPECT_GT(std::get<Vec3>(plan[1].delta_v).x, 0);
    EXPECT_EQ(std::get<std::string>(plan[1].at), "apoapsis");
}

TEST_F(Pilot, HandlesStayApartAndOnTheScreenFromEverySide) {
    open_example("lessons/hohmann.toml");
    key(Qt::Key_M);
    for (int turn = 0; turn < 200; ++turn) {
        session().view().navigator().go_to(
            {direction_at(turn * 50, 0) * (turn % 4 * 4e7), 2e7, turn * 45.0, turn % 7 * 30 - 90.0},
            true);
        session().update(0);
        const std::vector<Gizmo::Handle> handles = gizmo().handles;
        for (const Gizmo::Handle& handle : handles) {
            EXPECT_TRUE(viewport()->rect().adjusted(20, 20, -20, -20).contains(point(handle.at)))
                << turn;
            EXPECT_EQ(std::ranges::count_if(handles,
                                            [&](const Gizmo::Handle& other) {
                                                return distance(other.at, handle.at) < 20;
                                            }),
                      1)
                << turn;
        }
    }
}

}  // namespace
}  // namespace nebula::test
