#include "prediction/prediction.h"

#include "support/systems.h"

namespace nebula::test {
namespace {

using Ending = Prediction::Ending;

TEST(Prediction, IsTheLiveRunBitForBit) {
    for (const Method method : all_methods) {
        Simulation live(scene_of(busy_system(method)).system);
        live.advance_to(0.1234);
        live.take_impacts();
        const Prediction future = predict(live, {.span = 7});
        EXPECT_FALSE(future.approximate || future.is_cut_short());
        live.advance_to(future.reached);
        for (const Path& path : future.paths) {
            if (live.is_alive(path.body())) {
                EXPECT_EQ(path.points().back().state, live.state(path.body())) << name_of(method);
            }
        }
        std::vector<Event> foreseen = future.events;
        std::erase_if(foreseen, [](const Event& event) { return event.kind != EventKind::impact; });
        std::vector<Event> happened = live.take_impacts();
        std::erase_if(happened, [](const Event& event) { return event.body >= 5; });  // Rocks.
        EXPECT_EQ(foreseen.size(), 2U);
        EXPECT_TRUE(foreseen == happened) << name_of(method);
    }
}

TEST(HardCase, No1PredictedPathIsTheRealPath) {
    Simulation live(ship_around_earth({{6678, 0, 0}, {0, 10.832299895496, 0}}));
    const State foreseen = predict(live, {.span = 430260.095810}).paths[1].points().back().state;
    live.advance_to(430260.095810);
    EXPECT_LT(length(foreseen.position - Vec3(-384400, 0, 0)), 0.01);
    EXPECT_EQ(foreseen, live.state(1));
}

TEST(HardCase, No12ACutShortPredictionSaysSo) {
    const Prediction future =
        predict(Simulation(ship_around_earth(low_circle)), {.span = 12 * si::day, .steps = 100});
    EXPECT_EQ(future.ending, Ending::out_of_steps);
    EXPECT_THAT(future.reached, testing::AllOf(testing::Gt(1000), testing::Lt(si::day)));
    EXPECT_EQ(future.paths[1].points().back().time, future.reached);
}

TEST(Prediction, RunsForANumberOfStepsOrACoarserOne) {
    const Simulation live(ship_around_earth(low_circle, Method::leapfrog, 2));
    const Prediction exact = predict(live, {.steps = 100});
    EXPECT_EQ(exact.reached, 200);
    EXPECT_EQ(exact.ending, Ending::complete);
    const Prediction rough = predict(live, {.steps = 100, .coarse_step = 30});
    EXPECT_EQ(rough.reached, 3000);
    EXPECT_TRUE(rough.approximate);
}

TEST(Prediction, DeliversAsItGoesAndCanBeCanceled) {
    std::vector<double> reached;
    const Prediction future = predict(Simulation(ship_around_earth(low_circle)), {.span = 1e12},
                                      [&](const Prediction& so_far) {
                                          reached.push_back(so_far.paths[1].points().back().time);
                                          return reached.size() < 3;
                                      });
    EXPECT_EQ(future.ending, Ending::canceled);
    ASSERT_EQ(reached.size(), 3U);
    EXPECT_TRUE(0 < reached[0] && reached[0] < reached[1] && reached[2] == future.reached);
}

TEST(Prediction, FindsApsidesAtKeplersTimes) {
    const State start{{7000, 0, 0}, {0, 9, 0}};
    const Elements conic = to_elements(start, earth_gm);
    const double period = conic.period(earth_gm);
    for (const auto& [method, step] :
         {std::pair{Method::adaptive, 0.0}, {Method::wisdom_holman, 1.3 * period}}) {
        for (const double direction : {1.0, -1.0}) {
            const auto events = predict(Simulation(ship_around_earth(start, method, step)),
                                        {.span = 2.2 * period * direction})
                                    .events;
            ASSERT_EQ(events.size(), 4U);
            for (std::size_t i = 0; i < 4; ++i) {
                EXPECT_EQ(events[i].kind, i % 2 == 0 ? EventKind::apoapsis : EventKind::periapsis);
                EXPECT_NEAR(events[i].time, direction * static_cast<double>(i + 1) * period / 2,
                            1e-6);
                EXPECT_NEAR(events[i].distance(), i % 2 == 0 ? conic.apoapsis() : 7000, 1e-6);
            }
        }
    }
    EXPECT_THAT(predict(Simulation(ship_around_earth(low_circle)), {.span = 1e5}).events,
                testing::IsEmpty());
}

TEST(Prediction, FindsClosestApproachesAndEscapes) {
    // The planet's sphere of influence has the radius 0.01. Both ships are at their closest at time
    // 0.
    const State planet{{1, 0, 0}, {0, 1, 0}};
    const System system = system_of(
        {body("star", 1, Vec3(0)), body("planet", 1e-5, planet.position, planet.velocity),
         body("near", 0, {1.001, 0, 0}, {0, 1, 2}), body("far", 0, {1.02, 0, 0}, {0, 1, 0.5})},
        Method::adaptive);
    std::vector<Event> events = predict(Simulation(run(system, -0.1)), {.span = 30}).events;
    const auto first = [&](EventKind kind, std::size_t who, std::size_t other) {
        const auto found = std::ranges::find_if(events, [&](const Event& e) {
            return e.kind == kind && e.body == who && e.other == other;
        });
        return found == events.end() ? Event{.time = NAN} : *found;
    };
    EXPECT_NEAR(first(EventKind::closest_approach, 3, 1).time, 0, 1e-9);
    EXPECT_NEAR(first(EventKind::closest_approach, 3, 1).distance(), 0.02, 1e-9);
    EXPECT_NEAR(first(EventKind::periapsis, 2, 1).distance(), 0.001, 1e-9);
    EXPECT_NEAR(first(EventKind::escape, 2, 1).distance(), 0.01, 1e-6);
    EXPECT_NEAR(first(EventKind::escape, 2, 0).distance(), 10, 0.1);
}

TEST(Prediction, AMoonDrawsAnEllipseAroundItsPlanet) {
    const Prediction future =
        predict(Simulation(ephemeris(2000)), {.span = 28 * si::day, .paths = {.reference = {3}}});
    for (const PathPoint& point : future.paths[3].points()) EXPECT_EQ(point.state, State{});
    EXPECT_THAT(future.paths[4].points().size(),
                testing::AllOf(testing::Gt(100U), testing::Lt(250U)));
    for (const Vec3& point : future.paths[4].polyline()) EXPECT_NEAR(length(point), 3.82e8, 0.26e8);
}

TEST(Prediction, ThinsPathsInBoundedMemoryAndSaysWhenOneIsFull) {
    const auto path_over = [](double orbits) {
        return predict(Simulation(ship_around_earth(low_circle)),
                       {.span = orbits * 5828.5, .paths = {.max_points = 200}})
            .paths[1];
    };
    EXPECT_FALSE(path_over(8).is_full());
    const Path full = path_over(100);
    EXPECT_TRUE(full.is_full());
    EXPECT_EQ(full.points().size(), 200U);
    for (const Vec3& point : full.polyline()) ASSERT_NEAR(length(point), 7000, 1.5);
}

}  // namespace
}  // namespace nebula::test
