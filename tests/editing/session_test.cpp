#include "editing/edits/body_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/inspect/slider_scale.h"
#include "editing/view/pointer.h"
#include "editing/view/render_thread.h"
#include "editing_support.h"

namespace nebula::test {
namespace {

class Sandbox : public Editing {
protected:
    Sandbox() {
        session.view().navigator().resize(800, 600);
        session.view().overview(true);
        session.finish();
    }

    const Body& live(const char* name) {
        now_ = session.player().simulation().snapshot();
        return now_.bodies[find_body(now_, name)];
    }
    Vec2 pixel(const char* name) {
        return *pixel_at(session.view().navigator().camera(), live(name).state.position);
    }

    void run_to(double time) {
        session.player().play();
        while (session.player().simulation().time() < time) session.update(0.1);
        session.player().pause();
    }

    Session session{LoadedProject(open()), desktop_host()};
    Pointer pointer{session};

private:
    System now_;
};

TEST(Forecast, FollowsKeplerAndMarksTheApsides) {
    const Scene scene = scene_of(
        "body = [{ name = 'Sun', mass = 1e6, pinned = true }, { name = 'P', mass = 0, orbit = { "
        "around = 'Sun', semi_major_axis = 100, eccentricity = 0.5, true_anomaly = 90 } }]");
    const Forecast forecast = make_forecast(Simulation(scene.system), {});
    ASSERT_EQ(forecast.lines.size(), 1U);
    // The last stretch, of 0.15 radians at most, is cut in proportion.
    EXPECT_NEAR(forecast.lines[0].path.points().back().time, 2 * pi * std::sqrt(1e6 / 1e4), 0.03);
    // Leapfrog at this step is good to about (step * v / r)^2, or 1e-5 of the size.
    for (const Vec3& point : forecast.lines[0].path.polyline())
        EXPECT_NEAR(length(point) + 0.5 * point.x, 75, 0.005);
    ASSERT_EQ(forecast.lines[0].marks.size(), 2U);
    EXPECT_EQ(forecast.lines[0].marks[0].kind, EventKind::apoapsis);
    EXPECT_NEAR(distance(forecast.lines[0].marks[0].position, {-150, 0, 0}), 0, 0.02);
    EXPECT_NEAR(distance(forecast.lines[0].marks[1].position, {50, 0, 0}), 0, 0.02);
}

TEST(Forecast, IsTheRunsOwnFutureWithItsImpacts) {
    const Scene scene = open_scene(disk_sources(), source_path("examples/halcyon/system.toml"));
    Simulation run(scene.system);
    const Forecast forecast = make_forecast(run, {.steps = 40000, .reference = Names{"Haven"}});
    run.advance_to(400);
    const std::vector<Event> impacts = run.take_impacts();
    ASSERT_EQ(impacts.size(), 2U);
    ASSERT_EQ(forecast.impacts.size(), 2U);
    EXPECT_EQ(forecast.impacts[0].time, impacts[0].time);
    EXPECT_EQ(forecast.impacts[0].fate, Fate::destroyed);
    EXPECT_LT(impacts[0].time / usual_time_scale(scene.system), 10) << "seconds of play";
    EXPECT_EQ(forecast.impacts[1].fate, Fate::swallowed);
    const auto line = std::ranges::find(forecast.lines, "Majesty", &Forecast::Line::body);
    EXPECT_EQ(line->path.points().back().state, run.state(find_body(scene.system, "Majesty")) -
                                                    run.state(find_body(scene.system, "Haven")));
    EXPECT_FALSE(make_forecast(run, {}, [](const Forecast&) { return false; }).finished);
}

TEST(Sliders, ReachTheirRangesAndFindTheirValuesAgain) {
    const auto ends = [](const Field& field) {
        return std::pair(SliderScale::of(field, 1)->value_at(0),
                         SliderScale::of(field, 1)->value_at(1));
    };
    for (const auto& [key, most] : {std::pair{"strength", 10},
                                    {"octaves", 8},
                                    {"frequency", 5},
                                    {"persistence", 5},
                                    {"ground_level", 5}})
        EXPECT_GE(ends(*layer_table().field(key)).second, most);
    EXPECT_EQ(ends(*layer_table().field("lacunarity")), std::pair(-2.5, 10.0));
    const Field& radius = *system_file_table().section("body")->table->field("radius");
    EXPECT_EQ(ends(radius).second, 1000);
    for (const double value : {0.05, 50.0, 6.37e6})
        EXPECT_EQ(SliderScale::of(radius, value)
                      ->value_at(SliderScale::of(radius, value)->share_of(value)),
                  value);
    EXPECT_FALSE(SliderScale::of(*layer_table().field("seed"), 1));
}

TEST_F(Sandbox, APlanetKeepsWhatAnEditDoesNotTouch) {
    const auto planet = [&] {
        session.finish();
        return session.looks().current().planets.at(path("terra.toml"))->planet();
    };
    const PlanetPointer first = planet();
    set(session, system({"body", "1", "surface_gravity"}), 3.0);
    EXPECT_EQ(planet(), first);
    set(session, terra({"color", "roughness"}), 0.5);
    EXPECT_EQ(planet()->shared_shape(), first->shared_shape());
    EXPECT_NE(planet()->shared_painter(), first->shared_painter());
    session.looks().set_automatic(false);
    set(session, terra({"layer", "0", "strength"}), 0.1);
    EXPECT_EQ(planet()->shared_shape(), first->shared_shape());
    EXPECT_TRUE(session.looks().is_outdated());
    session.looks().regenerate();
    EXPECT_GT(planet()->shape().highest(), first->shape().highest());
    session.looks().set_automatic(true);
    const PlanetPointer sound = planet();
    set(session, terra({"layer", "0", "strength"}), 10.0);
    EXPECT_EQ(planet(), sound);
    EXPECT_THAT(session.looks().current().problems.at(0).message,
                HasSubstr("through the planet's center"));
}

TEST_F(Sandbox, AColorChangeBuildsNoMeshAndAShapeChangeShowsInTheNextPicture) {
    session.view().navigator().resize(200, 200);
    session.view().follow(1, true);
    RenderThread render_thread(Quality::low, desktop_host());
    std::vector<RenderThread::Picture> pictures;
    const auto show = [&] {
        session.finish();
        render_thread.show(session.view().compose());
        for (pictures.clear(); render_thread.is_busy();
             std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            if (auto picture = render_thread.take()) pictures.push_back(std::move(*picture));
        }
        return pictures.back().report.meshes_built;
    };
    const std::size_t meshes = show();
    set(session, terra({"color", "gradient"}), Gradient{{0, color_of(0xff0000)}});
    EXPECT_EQ(show(), meshes);
    const std::size_t middle = std::size_t{4} * (100 * 200 + 100);
    EXPECT_GT(pictures.back().pixels.at(middle), 3 * pictures.back().pixels.at(middle + 1));
    set(session, terra({"layer", "0", "strength"}), 0.2);
    EXPECT_GE(show(), meshes + 6);
    EXPECT_TRUE(pictures.back().report.settled && pictures.back().report.up_to_date);
}

TEST_F(Sandbox, ClickingSelectsAndDraggingMovesABodyWithItsMoon) {
    pointer.move(pixel("Sun"));
    EXPECT_EQ(session.view().compose().bodies[0].highlight, Highlight::hovered);
    const Vec2 from = pixel("Terra");
    pointer.press(from - Vec2(2, 0), Pointer::Button::select);
    EXPECT_EQ(session.selection().body(), 1U);
    for (const double left : {10, 25, 40}) pointer.move(from - Vec2(2 + left, 15));
    pointer.release();
    EXPECT_NEAR(distance(pixel("Terra"), from - Vec2(40, 15)), 0, 0.01);
    const Vec3 luna = live("Luna").state.position;
    EXPECT_NEAR(distance(live("Terra").state.position, luna), 12, 1e-9);
    EXPECT_NEAR(distance(live("Terra").state.velocity, {0, 5, 0}), 0, 1e-5);
    EXPECT_EQ(session.project().depth(), 1U);
    session.change_motion("Circle", 1, make_circular);
    EXPECT_FALSE(session.now().settings().bodies[1].orbit->eccentricity);
    pointer.press({5, 5}, Pointer::Button::select);
    pointer.release();
    EXPECT_EQ(session.selection(), Selection{});
}

TEST_F(Sandbox, TheArrowsTipSetsTheVelocityAndThePathFollows) {
    session.select(Selection::of_body(1));
    const VelocityArrow arrow = *pointer.arrow();
    pointer.press(arrow.tip, Pointer::Button::select);
    const Vec2 halfway = glm::mix(arrow.tail, arrow.tip, 0.5);
    pointer.move(halfway);
    EXPECT_NEAR(distance(pointer.arrow()->tip, halfway), 0, 0.01);
    // Perspective makes the nearer half of the arrow a little less than half of it.
    const double speed = length(live("Terra").state.velocity);
    EXPECT_NEAR(speed, 2.5, 0.15);
    session.finish();
    const auto& marks = session.player().forecast().current().lines.at(0).marks;
    const double axis = 1 / (2 / 400.0 - speed * speed / 1e4);
    EXPECT_NEAR(
        length(std::ranges::find(marks, EventKind::periapsis, &Forecast::Mark::kind)->position),
        2 * axis - 400, 0.5);
    EXPECT_TRUE(pointer.cancel());
    EXPECT_FALSE(session.project().has_edits());
}

TEST_F(Sandbox, PlayGivesTheSimulationsOwnBitsAndStopGoesBack) {
    run_to(30);
    set(session, terra({"layer", "0", "strength"}), 0.1);
    set(session, system({"body", "1", "color"}), color_of(0xff0000));
    session.player().set_time_scale(33);
    run_to(60);
    Simulation alone(open_scene(disk_sources(), path("system.toml")).system);
    alone.advance_to(session.player().simulation().time());
    EXPECT_EQ(session.player().simulation().state(2), alone.state(2));
    session.player().stop();
    EXPECT_EQ(live("Terra").state.position, Vec3(400, 0, 0));
    session.keep_played();
    EXPECT_EQ(session.player().simulation().time(), alone.time());
    EXPECT_EQ(live("Luna").state, alone.state(2));
    session.undo();
    EXPECT_EQ(session.player().simulation().time(), 0);
}

TEST_F(Sandbox, AuthoringDuringPlayTouchesOnlyWhatItChanges) {
    run_to(100);
    const State terra_then = live("Terra").state;
    session.change_motion("Mass", 2,
                          [](System& running, std::size_t body) { set_mass(running, body, 2); });
    EXPECT_FALSE(session.project().has_edits());
    set(session, system({"body", "1", "name"}), "Gaia");
    set(session, system({"body", "2", "orbit", "semi_major_axis"}), 15.0);
    session.change("New",
                   [](Revision& revision) { add_body(revision, suggest_body(revision, 3)); });
    EXPECT_EQ(live("Gaia").state, terra_then);
    EXPECT_NEAR(distance(live("Luna").state.position, terra_then.position), 15, 1e-9);
    EXPECT_EQ(live("Luna").mass, 2);
    EXPECT_EQ(session.view().compose().bodies.size(), 4U);
    while (!session.undo_label().empty()) session.undo();
    EXPECT_EQ(live("Luna").mass, 1);
    EXPECT_EQ(live("Terra").state, terra_then);
}

TEST_F(Sandbox, AnImpactExplodesAndTheCameraGoesToTheHeir) {
    session.view().follow(2, true);
    session.player().play();
    session.change_motion("Speed", 2,
                          [](System& running, std::size_t body) { set_speed(running, body, 0); });
    while (session.player().playback()->log().empty()) session.update(0.05);
    EXPECT_EQ(session.player().playback()->log()[0].other, "Terra");
    EXPECT_EQ(session.view().compose().explosions.size(), 1U);
    EXPECT_EQ(session.view().followed(), 1U);
    session.player().stop();
    session.keep_played();
    EXPECT_EQ(session.now().system().bodies.size(), 2U);
}

TEST_F(Sandbox, ATimeScaleBeyondTheMachineShowsInThePace) {
    session.player().set_time_scale(1e9);
    session.player().play();
    for (int i = 0; i < 5; ++i) session.update(0.2);
    EXPECT_LT(session.player().pace(), 0.01);
    EXPECT_GT(session.player().simulation().time(), 0);
}

TEST_F(Sandbox, TheCameraNeverEntersTheGround) {
    const auto altitude = [&] {
        const DrawnBody body = session.view().compose().bodies[1];
        const Vec3 place = (session.view().navigator().camera().position - body.position) *
                           body.axes / body.radius;
        return length(place) - surface_radius(body.surface->shape(), normalize(place));
    };
    session.view().follow(1, true);
    for (int i = 0; i < 100; ++i) {
        session.view().navigator().zoom(1);
        session.view().navigator().turn({300, 0});
        session.update(0.1);
        ASSERT_GT(altitude(), 0);
    }
    EXPECT_LT(altitude(), 0.05);
    session.view().follow(1, true);
    session.update(0);
    session.view().toggle_flight();
    session.view().navigator().zoom(20);
    session.view().navigator().steer({0.05, 0, -1}, 0);
    double least = HUGE_VAL;
    for (int i = 0; i < 200; ++i) {
        session.update(0.25);
        least = std::min(least, altitude());
    }
    EXPECT_THAT(least, testing::AllOf(testing::Gt(0), testing::Lt(0.01)));
}

TEST_F(Sandbox, TheOverviewHasAllOfAnOrbitFromASlantAndFromTheTop) {
    session.change("Alone", [&](Revision& revision) {
        delete_body(revision, 2, false);
        remove_section(revision, system({"belt", "0"}));
    });
    set(session, system({"body", "0", "radius"}), 1.0);
    set(session, system({"body", "1", "radius"}), 1.0);
    set(session, system({"system", "integrator"}), "adaptive");
    for (const double e : {0.0, 0.6, 0.9, 0.99}) {
        set(session, system({"body", "1", "orbit", "eccentricity"}), e);
        for (const auto from : {Navigator::From::slant, Navigator::From::top}) {
            session.view().overview(true, from);
            session.finish();
            const View view = session.view().compose();
            Vec2 reach(0);
            double farthest = 0;
            for (const Vec3& point : view.paths.at(0).points) {
                reach =
                    glm::max(reach, glm::abs(*pixel_at(view.camera, point) / Vec2(400, 300) - 1.0));
                farthest = std::max(farthest, length(point));
            }
            EXPECT_NEAR(farthest, 400 * (1 + e), 1) << e;
            EXPECT_THAT(std::max(reach.x, reach.y),
                        testing::AllOf(testing::Gt(0.7), testing::Lt(1)))
                << e;
            EXPECT_EQ(view.camera.axes[2].z > 0.999, from == Navigator::From::top);
        }
    }
}

TEST_F(Sandbox, NoEditLeavesTheCameraInOrOnABody) {
    const auto expect_clear = [&](const char* when) {
        session.update(1);
        for (const Body& body : session.now().system().bodies)
            EXPECT_GT(distance(session.view().navigator().camera().position, body.state.position),
                      1.5 * body.radius)
                << body.name << ' ' << when;
    };
    for (const auto& [when, look] :
         std::initializer_list<std::pair<const char*, std::function<void()>>>{
             {"in the overview", [&] { session.view().overview(true); }},
             {"at the star", [&] { session.view().follow(0, true); }},
             {"at a planet", [&] { session.view().follow(1, true); }},
             {"in flight", [&] { session.view().toggle_flight(); }}}) {
        for (const auto& [key, value] : {std::pair{system({"body", "0", "radius"}), Value(7e8)},
                                         {system({"body", "0", "radius"}), Value(6000.0)},
                                         {system({"system", "units"}), Value("si")}}) {
            look();
            session.update(1);
            set(session, key, value);
            expect_clear(when);
            session.undo();
            expect_clear(when);
            EXPECT_LT(length(session.view().navigator().camera().position), 1e5) << when;
        }
    }
}

TEST_F(Sandbox, ZoomingIntoTheStarLeadsStraightOutAgain) {
    session.change("Alone", [&](Revision& revision) {
        delete_body(revision, 2, false);
        revision.conclude();
        delete_body(revision, 1, false);
        remove_section(revision, system({"belt", "0"}));
    });
    session.view().overview(true);
    const auto after_zooming = [&](int notches, double way) {
        for (int i = 0; i < notches; ++i) {
            session.view().navigator().zoom(way);
            session.update(0.1);
        }
        return length(session.view().navigator().camera().position);
    };
    const double nearest = after_zooming(100, 1);
    EXPECT_NEAR(nearest, 20.1, 0.1);
    EXPECT_GT(after_zooming(1, -1), nearest);
}

TEST_F(Sandbox, TheCenterDotPicksWithoutFlying) {
    session.view().follow(1, true);
    session.update(0);
    session.view().set_options({.center_dot = true});
    pointer.press({5, 5}, Pointer::Button::select);
    pointer.move({5, 50});
    pointer.release();
    EXPECT_EQ(session.selection(), Selection{}) << "a drag only turns the view";
    pointer.press({5, 5}, Pointer::Button::select);
    pointer.release();
    EXPECT_EQ(session.selection().body(), 1U);
    session.view().navigator().pan({700, 0});
    session.update(0);
    pointer.press({5, 5}, Pointer::Button::select);
    pointer.release();
    EXPECT_EQ(session.selection(), Selection{});
}

TEST_F(Sandbox, HintsWaitForEachDeedInTurn) {
    session.player().play();
    EXPECT_EQ(session.hints().current(), Lesson::hover);
    pointer.move(pixel("Terra"));
    EXPECT_EQ(session.hints().current(), Lesson::pick);
    session.select(Selection::of_body(1));
    EXPECT_EQ(session.hints().current(), Lesson::change);
    set(session, terra({"planet", "seed"}), std::int64_t{2});
    EXPECT_EQ(session.hints().current(), Lesson::deselect);
    session.select({});
    EXPECT_EQ(session.hints().current(), Lesson::play);
    session.player().play();
    session.view().toggle_flight();
    session.update(0.1);
    EXPECT_EQ(session.hints().current(), Lesson::fly);
    session.view().navigator().steer({0, 0, -1}, 0);
    session.update(0.1);
    EXPECT_FALSE(session.hints().current());
}

TEST_F(Editing, ANewEditLeavesNoChangeOfTheRunningSystemToRedo) {
    Session session(LoadedProject(open()), desktop_host());
    session.player().play();
    session.change("Belt", [](Revision& revision) {
        add_section(revision, Address{revision.root()} / "belt");
    });
    session.change_motion("Circle", 2, make_circular);
    session.undo();
    session.undo();
    session.change("Delete", [](Revision& revision) { delete_body(revision, 2, false); });
    EXPECT_EQ(session.redo_label(), "");
}

}  // namespace
}  // namespace nebula::test
