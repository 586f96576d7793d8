#include <QDockWidget>

#include "core/files.h"
#include "editor/panels/graphs_panel.h"
#include "pilot.h"

namespace nebula::test {
namespace {

/// Follows the lessons' own words.
class Student : public Pilot {
protected:
    std::size_t step() { return session().guide().progress().step(); }

    void play_to_step(std::size_t next) {
        ASSERT_EQ(step() + 1, next);
        play_until([&] { return step() == next; });
    }

    void expect_all_done() { EXPECT_EQ(step(), context->now().settings().lesson->steps.size()); }
    const Graph& graph() {
        await([&] { return session().study().options().graphs; }, "the graph");
        session().finish();
        return session().study().trace().graph;
    }
    Vec2 pixel_at_body(const char* name) {
        return session()
            .view()
            .projection()
            .pixel_at(session().view().place_of({name}).value())
            .value();
    }
};

TEST_F(Student, OfKeplersLaws) {
    open_example("lessons/kepler.toml");
    play_to_step(1);
    play_to_step(2);
    const auto& areas = graph().curves();
    ASSERT_EQ(areas.size(), 4U);
    for (const Graph::Curve& curve : areas)
        EXPECT_NEAR(
            std::pow(curve.points[0].y / si::year, 2) / std::pow(curve.points[0].x / si::au, 3), 1,
            1e-3)
            << curve.body;
    click("Done");
    const VelocityArrow arrow = window->viewport().pointer().arrow().value();
    drag_from(arrow.tip, [&](const auto& move) {
        for (int pulled = 5;
             pulled < 200 && osculating_orbits(session().player().simulation().snapshot())
                                     .back()
                                     ->elements.semi_major_axis() < 3.9 * si::au;
             ++pulled)
            move(arrow.tip + normalize(arrow.tip - arrow.tail) * (1.0 * pulled));
    });
    settle();
    expect_all_done();
}

TEST_F(Student, OfEnergyAndEscape) {
    open_example("lessons/energy.toml");
    play_to_step(1);
    for (const double size : {1.2e8, -5e8}) {
        key(Qt::Key_M);
        key(Qt::Key_P);
        tune(0, 1, [&] { return std::abs(conic().inverse_axis() - 2 / size); });
        key(Qt::Key_X);
        play_to_step(step() + 1);
    }
    play_to_step(4);
}

TEST_F(Student, OfHohmannsTransfer) {
    open_example("lessons/hohmann.toml");
    key(Qt::Key_M);
    tune(0, 1, [&] { return std::abs(conic().apoapsis() - 42164e3); });
    key(Qt::Key_X);
    play_to_step(1);
    key(Qt::Key_M);
    key(Qt::Key_A);
    tune(0, 1, [&] { return conic().eccentricity; });
    key(Qt::Key_X);
    play_to_step(2);
    // The legend has the speed after the burn, at which the clock has stopped.
    const Simulation& now = session().player().simulation();
    const Chart chart =
        chart_of(graph().curves(), Measure::time, {.units = Units::si, .now = now.time()});
    EXPECT_THAT(
        chart.words.at(1).text,
        HasSubstr(
            measure_text(length(now.state(1).velocity), Measure::speed, Units::si).substr(0, 4)));
    // The burn is a leap: by vis-viva, from about 1.6 km/s at the apoapsis to 3.1 on the circle.
    const double burn = session().player().playback()->burns().back().report.time;
    std::vector<double> around;
    for (const Vec3& point : graph().curves().front().points) {
        if (std::abs(point.z - burn) < 0.01) around.push_back(point.y);
    }
    ASSERT_GE(around.size(), 2U);
    EXPECT_NEAR(around.front(), 1600, 100);
    EXPECT_NEAR(around.back(), 3075, 100);
    click("Back");
    settle();
    EXPECT_EQ(step(), 1U);
    click("Done");
    click("Done");
    expect_all_done();

    const QSize size = window->size();
    session().player().seek(600);
    settle();
    session().flight().reopen(1);
    settle();
    EXPECT_LE(window->minimumSizeHint().height(), 720);
    EXPECT_EQ(window->size(), size);
}

TEST_F(Student, OfTheMoonAndBack) {
    open_example("lessons/moon.toml");
    key(Qt::Key_M);
    tune(0, 1, [&] { return std::abs(conic().apoapsis() - 3.9e8); });
    hold_key(Qt::Key_Right, [&] { return miss() < 1737e3 + 1000e3; });
    key(Qt::Key_X);
    play_to_step(1);
    key(Qt::Key_M);
    key(Qt::Key_P);
    tune(0, -1, [&] { return conic().eccentricity; });
    key(Qt::Key_X);
    play_to_step(2);
    key(Qt::Key_M);
    tune(0, 1, [&] { return std::abs(session().flight().planner().delta_v().x - 950); });
    hold_key(Qt::Key_Right, [&] { return miss() == 0; });
    key(Qt::Key_X);
    play_to_step(3);
}

TEST_F(Student, OfAGravityAssist) {
    open_example("lessons/assist.toml");
    const auto escapes = [&] {
        const Course::Leg& leg = shown().legs.back();
        return leg.center == Names{"Sun"} &&
               !is_bound(leg.path.points().back().state, 1.3271244e20);
    };
    key(Qt::Key_M);
    ASSERT_FALSE(escapes());
    hold_key(Qt::Key_Up, [&] { return miss() < 2e9; });
    EXPECT_TRUE(escapes());
    key(Qt::Key_X);
    play_to_step(1);
}

TEST_F(Student, OfLagrangePoints) {
    open_example("lessons/lagrange.toml");
    play_to_step(1);
    const Vec2 moon = pixel_at_body("Moon");
    play_to_step(2);
    EXPECT_LT(distance(pixel_at_body("Moon"), moon), 2);
    key(Qt::Key_M);
    type("node 0", "10");
    key(Qt::Key_X);
    play_to_step(3);
    play_to_step(4);
}

TEST_F(Student, ScrubsThrowsMeasuresAndSavesAGraphAndAViewpoint) {
    open_example("lessons/energy.toml");
    auto* timeline = find("timeline");
    QTest::mouseClick(timeline, Qt::LeftButton, {}, timeline->rect().center());
    settle();
    EXPECT_GT(session().player().simulation().time(), 3600);
    type("go to time", "1 h");
    settle();
    EXPECT_EQ(session().player().simulation().time(), 3600);

    // That was past the first step's goal.
    ASSERT_EQ(step(), 1U);
    choose_in_menu("Velocity and force arrows");
    key(Qt::Key_K);
    drag_from(pixel_at_body("Earth"), [&](const auto& move) { move(pixel_at_body("Probe")); });
    EXPECT_EQ(window->viewport().pointer().sketch().notes.at(0).text,
              format_quantity(length(session().player().simulation().state(1).position),
                              Dimension::length, Units::si));

    key(Qt::Key_B);
    const Vec2 start = pixel_at_body("Earth") + Vec2(0, 90);
    drag_from(start, [&](const auto& move) {
        move(start + Vec2(40, 0));
        move(start + Vec2(85, 0));
        session().finish();
        EXPECT_EQ(session().player().forecast().current().lines.back().body,
                  context->now().system().bodies.back().name);
    });
    ASSERT_EQ(context->now().system().bodies.size(), 3U);
    EXPECT_LT(
        osculating_orbits(session().player().simulation().snapshot())[2]->elements.eccentricity,
        0.05);
    key(QKeySequence::Undo);
    EXPECT_EQ(context->now().system().bodies.size(), 2U);

    graph();
    for (const auto& [kind, file] : {std::pair("The picture", "g.svg"), {"Its numbers", "g.csv"}}) {
        answer(kind, "What should the file hold?");
        choose_file(path(file));
        click("Save…", window->findChild<QDockWidget*>("Graphs"));
    }
    EXPECT_THAT(read_file(path("g.svg")), HasSubstr("Kinetic energy"));
    EXPECT_TRUE(
        read_file(path("g.csv")).starts_with("time,name,kinetic_energy,potential_energy,energy\n"));

    session().guide().save_viewpoint("Mine");
    const ViewpointSettings& saved = context->now().settings().viewpoints.back();
    EXPECT_EQ(std::tuple(saved.follow, saved.distance, saved.show),
              std::tuple("Earth", 1.7e8, Names{"arrows"}));
}

}  // namespace
}  // namespace nebula::test
