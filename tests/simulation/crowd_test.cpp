#include "core/math/hash.h"
#include "orbit/crossing.h"
#include "prediction/recorder.h"
#include "support/support.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

System swarm(std::size_t count) {
    System system = system_of({}, Method::leapfrog, 0.002);
    system.collisions = Collisions::none;
    for (std::size_t i = 0; i < count; ++i) {
        Random random(3, i);
        const auto point = [&] {
            return Vec3{random.uniform(-1, 1), random.uniform(-3, 3), random.uniform(-0.2, 0.2)};
        };
        const Vec3 position = point();
        system.bodies.push_back(body(
            std::to_string(i), 1e-3 * std::pow(0.85, static_cast<double>(i)), position, point()));
    }
    return system;
}

TEST(Crowd, EachPrimaryIsTheSmallestSphereAround) {
    const System system = swarm(300);
    const Hierarchy hierarchy(system);
    std::size_t nested = 0;
    for (std::size_t i = 1; i < system.bodies.size(); ++i) {
        const auto from = [&](std::size_t other) {
            return distance(system.bodies[i].state.position, system.bodies[other].state.position);
        };
        std::size_t best = 0;
        for (std::size_t other = 1; other < i; ++other) {
            const double sphere = hierarchy.sphere_of_influence(other);
            if (from(other) < std::min(sphere, from(*hierarchy.primary(other, {}))) &&
                sphere < hierarchy.sphere_of_influence(best))
                best = other;
        }
        EXPECT_EQ(hierarchy.primary(i, {}), best) << i;
        nested += best > 0 ? 1 : 0;
    }
    EXPECT_GT(nested, 50U);
}

TEST(Crowd, EveryClosePassIsFound) {
    // Far from a heavy body and without gravity, all move on straight lines whose passes are known.
    System system = swarm(150);
    for (Body& each : system.bodies) each = {.name = each.name, .mass = 1e-14, .state = each.state};
    system.bodies[0] = {.name = "Far", .mass = 1, .state = {{1e4, 0, 0}}};
    const double reach = approach_spheres * 1e4 * std::pow(1e-14, 0.4);
    std::set<BodyPair> expected;
    std::set<BodyPair> possible;
    for (std::size_t i = 1; i < system.bodies.size(); ++i) {
        for (std::size_t heavier = 1; heavier < i; ++heavier) {
            const auto [r, v] = system.bodies[i].state - system.bodies[heavier].state;
            const double time = -dot(r, v) / length_squared(v);
            const double least = length(r + v * time);
            if (time > 0 && time < 1 && least < 1.01 * reach) possible.emplace(i, heavier);
            // Nearer than a third of that, one becomes the other's primary.
            if (time > 0 && time < 1 && least < 0.99 * reach && least > 0.34 * reach)
                expected.emplace(i, heavier);
        }
    }
    std::set<BodyPair> found;
    Simulation simulation(system);
    Recorder(
        simulation,
        [&](const Event& event) {
            if (event.kind == EventKind::closest_approach) found.emplace(event.body, event.other);
        },
        std::nullopt)
        .advance_to(1);
    EXPECT_THAT(found, testing::IsSubsetOf(possible));
    EXPECT_THAT(found, testing::IsSupersetOf(expected));
    EXPECT_GT(expected.size(), 30U);
}

TEST(Crowd, TheQuickTestPassesEveryPairOfOrbitsThatComeNear) {
    std::size_t near = 0;
    std::size_t ruled_out = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed, 7);
        std::array<Elements, 2> conics{};
        std::array<std::vector<Vec3>, 2> points;
        for (const std::size_t i : {0U, 1U}) {
            conics[i] = {random.uniform(0.9, 1.1), random.uniform(0.2, 0.5), random.uniform(0, 40),
                         random.uniform(0, 360), random.uniform(0, 360)};
            for (int angle = 0; angle < 360; angle += 3) {
                conics[i].true_anomaly = angle;
                points[i].push_back(to_state(conics[i], 1).position);
            }
        }
        double least = HUGE_VAL;
        for (const Vec3& a : points[0]) {
            for (const Vec3& b : points[1]) least = std::min(least, distance(a, b));
        }
        const bool may = Ellipse(conics[0]).may_cross(Ellipse(conics[1]), 0.04);
        EXPECT_TRUE(may || least > 0.04) << seed;
        near += least <= 0.04 ? 1 : 0;
        ruled_out += may ? 0 : 1;
    }
    EXPECT_GT(near, 30U);
    EXPECT_GT(ruled_out, 30U);
}

TEST(Crowd, ARunWithEventsCanBeCanceledAtEveryStep) {
    Simulation simulation(swarm(600));
    Recorder recorder(simulation, [](const Event& /*event*/) {}, std::nullopt);
    EXPECT_THROW(recorder.advance_to(1, Progress([](double /*share*/) { return false; })),
                 Canceled);
    EXPECT_EQ(simulation.steps_taken(), 1);
}

}  // namespace
}  // namespace nebula::test
