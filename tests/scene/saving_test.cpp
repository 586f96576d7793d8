#include "scene/saving.h"

#include "prediction/recorder.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

std::string run_and_list_events(Simulation& simulation, double until) {
    std::string log;
    Recorder(
        simulation,
        [&](const Event& event) {
            log += simulation.name(event.body) + std::string(name_of(event.kind)) +
                   bytes_of(std::vector{event.time, event.distance()});
        },
        std::nullopt)
        .advance_to(until);
    return log;
}

TEST(Saving, ResumesBitForBitWithEveryEventOnce) {
    for (const Method method : all_methods) {
        for (const double direction : {1.0, -1.0}) {
            SCOPED_TRACE(name_of(method));
            std::string text = busy_system(method);
            Simulation whole(scene_of(text).system);
            Simulation scout = whole;
            const std::string expected_events = run_and_list_events(whole, 7 * direction);
            // Stops at the start, within a step, on the grid, and just before and at each impact.
            std::vector<double> stops{0, 0.0037, 0.5, 7};
            scout.advance_to(7 * direction);
            for (const Event& impact : scout.take_impacts()) {
                if (impact.body < 9)
                    stops.insert(stops.end(),
                                 {std::abs(impact.time) - 1e-7, std::abs(impact.time)});
            }
            std::ranges::sort(stops);
            std::string events;
            std::string states;
            for (const double stop : stops) {
                const Scene scene = scene_of(text);
                std::vector<std::string> notices;
                Simulation simulation = start_simulation(scene, notices);
                ASSERT_THAT(notices, testing::IsEmpty()) << stop;
                events += run_and_list_events(simulation, stop * direction);
                states = state_bytes(simulation);
                text = saved_text(scene, simulation, "s.toml");
            }
            EXPECT_TRUE(states == state_bytes(whole));
            EXPECT_TRUE(events == expected_events);
            EXPECT_THAT(text, HasSubstr("name = \"Sun\"  # stays"));
            EXPECT_THAT(text, testing::Not(HasSubstr("Small")));
        }
    }
}

TEST(Saving, AnEditToThePhysicsIsHeededWithANotice) {
    const Scene scene = scene_of(busy_system(Method::leapfrog));
    Simulation simulation(scene.system);
    simulation.advance_to(0.105);
    const std::string text = saved_text(scene, simulation, "s.toml");
    const auto notices_after = [&](const std::string& change) {
        std::vector<std::string> notices;
        start_simulation(scene_of(text, {change}), notices);
        return notices;
    };
    for (const char* change :
         {"body.Sun.color=#f00", "body.Probe.name=Voyager", "body.Big.spin_period=3"}) {
        EXPECT_THAT(notices_after(change), testing::IsEmpty()) << change;
    }
    for (const char* change : {"body.Sun.mass=2", "system.step=0.02", "body.Probe.velocity=0,0,0",
                               "belt.0.count=9", "resume.state=1 2"}) {
        EXPECT_THAT(notices_after(change), testing::ElementsAre(HasSubstr("[resume] is ignored")))
            << change;
    }
}

TEST(Saving, ACheckpointCutAnywhereIsRefused) {
    Simulation simulation(ship_around_earth(low_circle));
    simulation.advance_to(100);
    const std::vector<double> checkpoint = simulation.checkpoint();
    for (std::size_t size = 0; size <= checkpoint.size(); ++size) {
        EXPECT_EQ(Simulation::resume(simulation.snapshot(), std::span(checkpoint).first(size))
                      .has_value(),
                  size == checkpoint.size());
    }
}

}  // namespace
}  // namespace nebula::test
