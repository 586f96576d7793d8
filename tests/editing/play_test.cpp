#include "editing/edits/body_edits.h"
#include "editing/edits/motion_edits.h"
#include "editing/edits/swarm_edits.h"
#include "editing/inspect/inspection.h"
#include "editing_support.h"
#include "flight/goals.h"

namespace nebula::test {
namespace {

class Play : public Editing {
protected:
    Session& start(const std::string& text) {
        folder.write("system.toml", text);
        session_.emplace(LoadedProject(open()), desktop_host());
        session_->finish();
        return *session_;
    }

    void play_until(double time) {
        session_->player().play();
        session_->player().set_time_scale(10);
        while (session_->player().simulation().time() < time) session_->update(0.05);
        session_->player().pause();
    }

private:
    std::optional<Session> session_;
};

/// The moon falls in after about 10.
std::string falling_moon(const std::string& rule) {
    return "system = { collisions = '" + rule + R"(' }
        body = [{ name = 'Home', mass = 1e6, radius = 20 }, { name = 'Moon', mass = 10, radius = 2, position = [100, 0, 0] }]
        belt = [{ around = 'Moon', count = 7, inner_radius = 30, outer_radius = 40 }])";
}

TEST_F(Play, KeepingThePlayedStateTreatsBeltsAsSavingDoes) {
    for (const bool edits : {false, true}) {
        for (const char* rule : {"merge", "destroy"}) {
            Session& session = start(falling_moon(rule));
            play_until(15);
            if (edits) set(session, system({"body", "0", "spin_period"}), 5.0);
            if (edits) set(session, system({"body", "1", "name"}), "Gone");
            session.player().stop();
            session.keep_played();
            ASSERT_EQ(session.now().settings().belts.size(), 1U) << rule;
            EXPECT_EQ(session.now().settings().belts[0].around, Names{"Home"});
            EXPECT_EQ(session.now().settings().belts[0].count, *rule == 'm' ? 7 : 0) << rule;
        }
    }
}

TEST_F(Play, DebrisAndCratersOutlastEditsAndAreKept) {
    Session& session = start(R"(
        system = { tidal_breakup = true, craters = true, fragments = 40 }
        body = [{ name = 'Home', mass = 1e6, radius = 20 }, { name = 'Moon', mass = 1000, radius = 2, position = [70, 0, 0] }])");
    EXPECT_EQ(session.player().forecast().current().impacts.at(0).fate, Fate::torn);
    play_until(5);  // It is torn at 4.3, and lands at 5.9.
    const System torn = session.player().simulation().snapshot();
    ASSERT_EQ(grain_count(torn), 40U);
    set(session, system({"body", "0", "name"}), "Earth");
    set(session, system({"body", "0", "spin_period"}), 50.0);
    EXPECT_EQ(*session.player().simulation().swarms().at(0).grains, *torn.swarms[0].grains);

    play_until(9);
    const System last = session.player().simulation().snapshot();
    ASSERT_FALSE(last.scars.empty());
    session.player().stop();
    session.keep_played();
    const System& kept = session.now().system();
    EXPECT_EQ(kept.scars, last.scars);
    EXPECT_EQ(kept.swarms.at(0).settings.around, "Earth");
    EXPECT_NEAR(kept.bodies.at(0).mass + kept.swarms[0].mass(), 1.001e6, 1e-6);
}

TEST_F(Play, ANewSwarmGoesOnUntilItsShapeIsChangedAndGoesWithItsBody) {
    Session& session = start(written_system);
    session.change("Swarm", [](Revision& revision) { add_swarm(revision, 1); });
    set(session, system({"swarm", "0", "count"}), std::int64_t{50});
    EXPECT_EQ(session.now().settings().swarms.at(0).kind, SwarmKind::ring);
    play_until(3);
    const auto ring = [&] { return session.player().simulation().swarms().at(0); };
    const GrainList played = *ring().grains;
    set(session, system({"swarm", "0", "restitution"}), 0.9);
    EXPECT_EQ(*ring().grains, played);
    set(session, system({"swarm", "0", "count"}), std::int64_t{80});
    EXPECT_EQ(ring().grains->size(), 80U);
    EXPECT_LT(distance(center_of(*ring().grains).position,
                       session.player().simulation().state(1).position),
              3);

    session.change("Delete", [](Revision& revision) { delete_body(revision, 1, false); });
    EXPECT_TRUE(session.player().simulation().swarms().empty());
}

TEST_F(Play, AnImpactComesBackWithRedo) {
    Session& session = start(falling_moon("merge"));
    play_until(1);
    session.change_motion("Mass", 0,
                          [](System& system, std::size_t body) { set_mass(system, body, 2e6); });
    play_until(15);
    session.undo();
    EXPECT_THAT(session.player().playback()->log(), testing::IsEmpty());
    session.redo();
    ASSERT_EQ(session.player().playback()->log().size(), 1U);
    EXPECT_EQ(session.player().playback()->log()[0].body, "Moon");
}

TEST_F(Play, AShipsPredictedFateIsWhatHappens) {
    for (const auto& [change, fate] : {std::pair{"system.name=Plain", Fate::merged},
                                       {"system.collisions=destroy", Fate::destroyed},
                                       {"body.Home.rogue=true", Fate::destroyed},
                                       {"body.Home.kind=black_hole", Fate::swallowed}}) {
        const System falling =
            scene_of(falling_moon("merge"), {"belt=", "body.Moon.kind=ship", change}).system;
        EXPECT_EQ(make_forecast(Simulation(falling), {}).impacts.at(0).fate, fate) << change;
    }
}

TEST_F(Play, ThePathsOfTwoSwarmsStartAtTheirBodies) {
    const System system = scene_of(R"(
        body = [{ name = 'a', mass = 0, position = [-9, 0, 0] }, { name = 'b', mass = 0, position = [9, 0, 0], velocity = [0, 1, 0] }]
        swarm = [{ kind = 'cluster', around = 'a', count = 20, mass = 1000, radius = 1 },
                 { kind = 'cluster', around = 'b', count = 20, mass = 1000, radius = 1, name = 'more' }])")
                              .system;
    const Forecast forecast = make_forecast(Simulation(system), {});
    ASSERT_EQ(forecast.lines.size(), 2U);
    for (std::size_t i = 0; i < 2; ++i) {
        const auto& [center, path] = std::tie(forecast.lines[i].center, forecast.lines[i].path);
        EXPECT_LT(distance(center_state(system, find_center(system, center)).position +
                               path.points().front().state.position,
                           system.bodies[i].state.position),
                  1e-9);
    }
}

TEST_F(Play, ALoneSwarmHasNoPathToFallShortOf) {
    const Scene scene = scene_of(
        "body = [{ name = 'a', mass = 0 }]\n"
        "swarm = [{ kind = 'galaxy', around = 'a', count = 2000, mass = 1e6, radius = 99 }]");
    EXPECT_EQ(make_forecast(Simulation(scene.system), {}).shortfall, "");
}

TEST_F(Play, AForecastThatFailsSaysWhy) {
    Session& session = start(falling_moon("merge"));
    session.player().forecast().set_settings({.step = -1});
    session.finish();
    EXPECT_THAT(session.player().forecast().current().shortfall, HasSubstr("the step is -1"));
}

/// Each has a period of 2 pi 100^1.5 / 100 = 62.8, and starts at periapsis.
const char* const two_ships = R"([[body]]
name = 'Home'
mass = 1e6
[[body]]
name = 'One'
kind = 'ship'
orbit = { around = 'Home', semi_major_axis = 100, eccentricity = 0.3 }
[[body]]
name = 'Two'
kind = 'ship'
orbit = { around = 'Home', semi_major_axis = 100, eccentricity = 0.3, inclination = 9, ascending_node = 9 }
)";

TEST_F(Play, AGoalAddedInPlayIsSavedAtItsOwnTimeWhateverOtherShipsPlan) {
    Session& session =
        start(std::string(two_ships) + "[[maneuver]]\nship = 'Two'\nat = 500\ndelta_v = 1\n");
    play_until(40);
    session.select(Selection::of_body(1));
    GoalPlanner planner(session.player().simulation(), 1);
    planner.circularize(GoalPlanner::Place::apoapsis);
    session.flight().add_maneuvers("Circularize", planner.maneuvers(), planner.first_node());
    EXPECT_NEAR(std::get<double>(session.now().settings().maneuvers.back().at), 30 * pi, 1e-6);
}

TEST_F(Play, ALongSearchForANodeHoldsUpNeitherPlayNorStepNorThePlanner) {
    folder.write("system.toml", std::string(two_ships) + R"([[maneuver]]
ship = 'One'
at = 0.005
delta_v = 0.01
[[maneuver]]
ship = 'One'
at = 1
orbits = 1000000
delta_v = 1
)");
    Session session{LoadedProject(open()), desktop_host()};
    session.player().forecast().set_settings({.on = false});
    session.player().step();
    session.player().step();
    session.update(0.01);
    EXPECT_TRUE(session.player().is_running());
    session.player().pause();
    EXPECT_EQ(session.player().simulation().time(), 0.005);
    session.player().play();
    session.update(1);
    EXPECT_EQ(session.player().simulation().time(), 0.005);
    EXPECT_TRUE(plot_course(session.player().simulation(), 1, {.most_steps = 100}).cut_short);
}

/// GM is 10,000 in all, and the center of mass starts at x = 9.
const char* const pair_with_planet = R"(system = { integrator = 'adaptive' }
body = [{ name = 'A', mass = 6e5 }, { name = 'B', mass = 4e5, orbit = { around = 'A', semi_major_axis = 25, eccentricity = 0.1 } },
        { name = 'p', mass = 1, orbit = { around = 'A', semi_major_axis = 400, true_anomaly = 180 } }])";

TEST_F(Play, MakeCircularGoesAroundAPairAndItsPathIsDrawnSo) {
    Session& session = start(pair_with_planet);
    EXPECT_THAT(inspect(session.now(), Selection::of_body(2), Tab::physics).advice,
                HasSubstr("encloses both"));
    EXPECT_THAT(center_choices(session.now(), system({"body", "2", "orbit", "around"})),
                testing::ElementsAre(Names{"A"}, Names{"B"}, Names{"A", "B"}));
    session.change_motion("Make circular", 2, make_circular);
    const OrbitSettings orbit = session.now().settings().bodies[2].orbit.value();
    EXPECT_EQ(orbit.around, (Names{"A", "B"}));
    EXPECT_EQ(orbit.semi_major_axis, 409);
    EXPECT_EQ(orbit.eccentricity, std::nullopt);

    session.finish();
    ASSERT_EQ(session.player().forecast().current().lines.size(), 3U);
    for (const Forecast::Line& line : session.player().forecast().current().lines)
        EXPECT_EQ(line.center, (Names{"A", "B"}));
    for (const Vec3& point : session.player().forecast().current().lines[2].path.polyline())
        ASSERT_NEAR(length(point), 409, 2);

    session.change_motion("Make circular", 0, make_circular);
    EXPECT_EQ(session.now().settings().bodies[1].orbit->eccentricity, std::nullopt);
    session.change("Rename", [](Revision& revision) { rename_body(revision, 1, "Beta"); });
    EXPECT_EQ(session.now().settings().bodies[2].orbit->around, (Names{"A", "Beta"}));
}

TEST_F(Play, TheOverviewGoesAlongWithADriftingPair) {
    Session& session = start(pair_with_planet);
    const auto from_pair = [&] {
        return session.view().navigator().camera().position -
               session.player().simulation().center_now({0, 1}).position;
    };
    const Vec3 first = from_pair();
    play_until(100);
    EXPECT_GT(length(session.player().simulation().center_now({0, 1}).position), 800);
    EXPECT_LT(distance(from_pair(), first), 0.1);
}

TEST_F(Play, PathsCanBeSeenFromTheWorld) {
    const Simulation run(scene_of(pair_with_planet).system);
    const Forecast forecast = make_forecast(run, {.span = 50, .reference = Names{}});
    Simulation later = run;
    later.advance_to(50);
    ASSERT_EQ(forecast.lines.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_LT(distance(forecast.lines[i].path.points().back().state.position,
                           later.state(i).position),
                  1e-9);
}

}  // namespace
}  // namespace nebula::test
