#include "flight/planner.h"

#include "orbit/kepler.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

using Key = Planner::Key;
using Stage = Planner::Stage;

/// A ship at its periapsis on +X, seen from straight above, so that the normal points at the
/// camera.
class Planning : public testing::Test {
protected:
    static System elliptic() {
        System system = ship_around_earth({{7000, 0, 0}, {0, 8, 0}});
        system.bodies[1].kind = BodyKind::ship;
        return system;
    }

    bool press(Key key) { return planner.press(key, simulation, 1); }
    Gizmo gizmo() const { return *planner.gizmo(projection); }

    /// Along the axis as it is seen, and a little across it.
    void drag(int axis, double pixels) {
        const Vec2 handle = gizmo().handles.at(2 * static_cast<std::size_t>(axis)).at;
        const Vec2 along = normalize(handle - gizmo().node);
        ASSERT_TRUE(planner.mouse_down(handle, projection));
        EXPECT_EQ(planner.stage(), Stage::axis_held);
        planner.mouse_move(handle + along * pixels + Vec2(-along.y, along.x) * 30.0, projection);
        planner.mouse_up();
    }

    Simulation simulation{elliptic()};
    Projection projection{.position = {7000, 0, 40000}, .focal_length = 1000, .size = {1000, 800}};
    Planner planner;
    double period = to_elements(simulation.state(1), earth_gm).period(earth_gm);
};

TEST_F(Planning, DragsFollowTheFormulaAndAddUpOnEveryAxis) {
    EXPECT_FALSE(press(Key::apoapsis));
    EXPECT_TRUE(press(Key::open));
    EXPECT_EQ(planner.stage(), Stage::axes_shown);
    EXPECT_NEAR(distance(gizmo().handles[0].at - gizmo().node, {0, -80}), 0, 1e-9);
    const auto change = [&](double pixels) {
        return 1.5 * low_circle.velocity.y *
               (std::exp(pixels / (planner.settings().sensitivity * 800)) - 1);
    };
    drag(0, 50);
    drag(0, -20);
    drag(1, 10);
    drag(2, -100);
    EXPECT_NEAR(distance(planner.delta_v(), {change(50) - change(20), change(10), -change(100)}), 0,
                1e-12);
    for (const Gizmo::Handle& handle : gizmo().handles)
        EXPECT_GT(distance(handle.at, gizmo().node), 40);

    const Vec3 world(planner.delta_v().z, planner.delta_v().x, planner.delta_v().y);
    planner.set_settings({.frame = ManeuverFrame::world, .arrow = false});
    EXPECT_NEAR(distance(planner.delta_v(), world), 0, 1e-12);
    EXPECT_FALSE(gizmo().arrow_tip);
    const Course preview = plot_course(Simulation(planner.with_maneuver()), 1);
    press(Key::execute);
    EXPECT_EQ(planner.stage(), Stage::idle);
    simulation.add_maneuver({planner.take_result()->maneuver});
    EXPECT_FALSE(planner.take_result());
    const PathPoint& end = preview.legs.back().path.points().back();
    simulation.advance_to(end.time);
    EXPECT_EQ(simulation.state(1), end.state);
}

TEST_F(Planning, TheNodeGoesToApsidesAndPickedPoints) {
    press(Key::open);
    EXPECT_FALSE(gizmo().ghost);
    press(Key::apoapsis);
    EXPECT_NEAR(planner.node_time(), period / 2, 1e-7);
    EXPECT_TRUE(gizmo().ghost);
    EXPECT_NEAR(distance(gizmo().node + gizmo().toward.value_or(Vec2(0)),
                         *projection.pixel_at(
                             propagate(simulation.state(1), earth_gm, period / 2).position)),
                0, 1e-6);
    planner.set_orbits(2);
    EXPECT_NEAR(planner.node_time(), 2.5 * period, 1e-7);
    planner.set_orbits(0);
    const Vec2 point =
        *projection.pixel_at(propagate(simulation.state(1), earth_gm, 1500).position);
    EXPECT_FALSE(planner.mouse_down(point, projection));
    press(Key::pick);
    EXPECT_FALSE(planner.mouse_down({1, 1}, projection));
    EXPECT_TRUE(planner.mouse_down(point, projection));
    // A pixel is 40 km, or 5 s of flight.
    EXPECT_NEAR(planner.node_time(), 1500, 1);

    // Where a handle lies on the path, the handle gets the mouse.
    planner.set_settings({.handle_size = 30});
    press(Key::pick);
    const double time = planner.node_time();
    drag(0, 5);
    EXPECT_EQ(planner.node_time(), time);
}

TEST_F(Planning, EscTakesBackOneThingAtATime) {
    press(Key::open);
    drag(0, 10);
    const Vec3 kept = planner.delta_v();
    planner.mouse_down(gizmo().handles[0].at, projection);
    planner.mouse_move({0, 0}, projection);
    press(Key::cancel);
    EXPECT_EQ(planner.delta_v(), kept);
    press(Key::cancel);
    EXPECT_EQ(planner.stage(), Stage::idle);
    EXPECT_FALSE(planner.take_result() || press(Key::cancel));
}

TEST_F(Planning, AHostThatOwnsADeviceKeepsItsEvents) {
    planner.set_settings({.keyboard = false, .mouse = false});
    EXPECT_FALSE(press(Key::open));
    planner.open(simulation, 1);
    EXPECT_FALSE(planner.mouse_down(gizmo().handles[0].at, projection) || press(Key::execute));
    planner.set_delta_v({0.5, 0, 0});
    planner.set_acceleration(0.001);
    planner.execute();
    simulation.add_maneuver({planner.take_result()->maneuver});
    const ManeuverReport burn = fly_plan(simulation, 1).at(0);
    EXPECT_EQ(std::pair(burn.time, burn.duration), std::pair(0.0, 500.0));
}

TEST_F(Planning, ANodeThatIsNotThereIsRefusedAndTheOldOneStays) {
    simulation.add_maneuver({{.ship = "Ship", .at = 100.0, .delta_v = 5.0}, 7});
    press(Key::open);
    EXPECT_THAT(error_of([&] { press(Key::apoapsis); }), HasSubstr("escaping"));
    EXPECT_THAT(error_of([&] { planner.place_at(-1); }), HasSubstr("past"));
    drag(0, 5);
    press(Key::execute);
    EXPECT_EQ(planner.take_result()->before, 7U);
}

TEST_F(Planning, ANodeTooManyOrbitsAheadIsRefused) {
    press(Key::open);
    press(Key::apoapsis);
    EXPECT_THAT(error_of([&] { planner.set_orbits(1'000'000); }), HasSubstr("too far ahead"));
}

}  // namespace
}  // namespace nebula::test
