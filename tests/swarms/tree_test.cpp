#include <set>

#include "gravity/tree/crowd_pulls.h"
#include "gravity/tree/near_pairs.h"
#include "simulation/analysis/stability.h"
#include "simulation/model/family.h"
#include "simulation/swarms/random_draws.h"
#include "simulation/swarms/star_swarms.h"
#include "swarms/swarm_support.h"

namespace nebula::test {
namespace {

struct Cloud {
    explicit Cloud(std::size_t count, const Vec3& center = Vec3(0), double scale = 1)
        : position(count), gm(count) {
        for (const Grain& star : make_cluster({count, 7, 1, scale, 1})) {
            position.set(star.number, center + star.state.position);
            gm[star.number] = star.mass * (1 + star.number % 3);
        }
    }

    Vec3 exact_pull(const Vec3& place, double softening) const {
        Vec3 sum(0);
        for (std::size_t i = 0; i < gm.size(); ++i) {
            const Vec3 offset = position[i] - place;
            if (offset != Vec3(0))
                sum +=
                    offset * gm[i] * std::pow(length_squared(offset) + softening * softening, -1.5);
        }
        return sum;
    }

    /// Of the first 200, sorted.
    std::vector<double> errors(const Crowding& crowding) const {
        Vec3Rows pulls(position.size());
        find_crowd_pulls(crowding, gm, position, pulls);
        std::vector<double> found;
        for (std::size_t i = 0; i < 200; ++i) {
            const Vec3 exact = exact_pull(position[i], crowding.softening);
            found.push_back(distance(pulls[i], exact) / length(exact));
        }
        std::ranges::sort(found);
        return found;
    }

    Vec3Rows position;
    std::vector<double> gm;
};

/// Named bodies that are large enough to meet now and then.
System crowd_of_bodies(std::size_t count, double radius, Summation gravity) {
    System system = system_of({}, Method::leapfrog, 0.01);
    for (const Grain& star : make_cluster({count, 3, 1, 1, 1}))
        system.bodies.push_back(body(std::to_string(star.number), star.mass, star.state.position,
                                     star.state.velocity, radius));
    system.gravity = gravity;
    system.softening = 0.03;
    return system;
}

TEST(Tree, PullsHaveTheStatedAccuracyAtAnyScaleAndPlace) {
    for (const auto& [center, scale] :
         {std::pair(Vec3(0), 1.0), {Vec3(1.5e11, 0, 0), 1e3}, {Vec3(0), 1e21}, {Vec3(0), 1e-9}}) {
        const Cloud cloud(5000, center, scale);
        for (const double softening : {0.0, 0.05 * scale}) {
            const std::vector<double> errors = cloud.errors({0.5, softening});
            EXPECT_LT(errors[100], 1.8e-3) << scale;  // What REBOUND's tree has at this angle.
            EXPECT_LT(errors.back(), 2e-2) << scale;
        }
    }
    const Cloud cloud(5000);
    // The first term that is left out goes as the square of the angle.
    EXPECT_NEAR(cloud.errors({0.5, 0})[100] / cloud.errors({0.25, 0})[100], 4, 1);
    EXPECT_LT(cloud.errors({0, 0.05}).back(), 1e-13);
}

TEST(Tree, KeepsMomentumAndAStarsPullExactly) {
    Cloud cloud(3000);
    cloud.gm[300] = 1e7;
    Vec3Rows pulls(3000);
    find_crowd_pulls({0.5, 0}, cloud.gm, cloud.position, pulls);
    EXPECT_LT(cloud.errors({0.5, 0}).back(), 1e-8);

    cloud.gm[300] = cloud.gm[0];
    find_crowd_pulls({0.5, 0}, cloud.gm, cloud.position, pulls);
    Vec3 net(0);
    for (std::size_t i = 0; i < 3000; ++i) net += pulls[i] * cloud.gm[i];
    EXPECT_LT(length(net), 1e-14);
}

TEST(Tree, ThePotentialIsThatOfAllPairs) {
    const Cloud cloud(1000);
    double depth = 0;
    for (std::size_t i = 0; i < 1000; ++i) {
        for (std::size_t j = 0; j < i; ++j)
            depth += cloud.gm[i] * cloud.gm[j] /
                     std::hypot(distance(cloud.position[i], cloud.position[j]), 0.01);
    }
    EXPECT_NEAR(CrowdField({0, 0.01}, cloud.gm, cloud.position).depth() / depth, 1, 1e-12);
    EXPECT_NEAR(CrowdField({0.5, 0.01}, cloud.gm, cloud.position).depth() / depth, 1, 2e-4);
}

TEST(Tree, TakesPointsThatCoincideAndOneThatIsVeryFar) {
    Cloud cloud(2000);
    for (std::size_t i = 1000; i < 1500; ++i) cloud.position.set(i, {0.3, 0.2, 0.1});
    cloud.position.set(1999, {1e12, 0, 0});
    EXPECT_LT(cloud.errors({0.5, 0})[190], 1e-2);
}

TEST(Tree, FindsJustThePairsThatComeNearOnTheirWays) {
    const Cloud end(900);
    Vec3Rows start(900);
    std::vector<double> radii(900);
    for (std::size_t i = 0; i < 900; ++i) {
        Random random(5, i);
        start.set(i, end.position[i] + Vec3(40, 0, 0) + draw_direction(random) * 0.2);
        radii[i] = i % 10 == 0 ? -1 : i == 1 ? 0.7 : random.uniform(0, 0.06);
    }
    for (const Vec3Rows* before : std::array<const Vec3Rows*, 2>{&start, nullptr}) {
        const Vec3Rows& from = before != nullptr ? start : end.position;
        std::multiset<RowPair> expected;
        for (std::uint32_t i = 0; i < 900; ++i) {
            for (std::uint32_t j = 0; j < i && radii[i] >= 0; ++j) {
                if (radii[j] >= 0 &&
                    distance_from_origin(from[i] - from[j], end.position[i] - end.position[j]) <=
                        radii[i] + radii[j])
                    expected.emplace(j, i);
            }
        }
        std::multiset<RowPair> found;
        for (const auto& [a, b] : find_near_pairs(Octree(end.position, 900), radii, before))
            found.emplace(std::min(a, b), std::max(a, b));
        EXPECT_GT(expected.size(), 200);
        EXPECT_EQ(found, expected);
    }
}

TEST(Tree, NamedBodiesMoveAndMergeAsUnderTheDirectSum) {
    Simulation direct(crowd_of_bodies(600, 0.008, Summation::direct));
    Simulation tree(crowd_of_bodies(600, 0.008, Summation::tree));
    const Totals first = totals_of(tree.snapshot());
    direct.advance_to(0.5);
    tree.advance_to(0.5);
    const std::vector<Event> expected = direct.take_impacts();
    const std::vector<Event> impacts = tree.take_impacts();
    ASSERT_GT(expected.size(), 3);
    ASSERT_EQ(impacts.size(), expected.size());
    for (std::size_t i = 0; i < impacts.size(); ++i) {
        EXPECT_EQ(impacts[i].body, expected[i].body);
        EXPECT_NEAR(impacts[i].time, expected[i].time, 2e-3);
    }
    EXPECT_NEAR(totals_of(tree.snapshot()).mass, first.mass, 1e-13);
    EXPECT_LT(distance(totals_of(tree.snapshot()).moment.velocity, first.moment.velocity), 1e-14);
    EXPECT_LT(*tree.energy_error(), 1e-3);
}

TEST(Tree, MasslessBodiesChangeNoBitOfTheOthers) {
    System system = crowd_of_bodies(400, 0, Summation::tree);
    const std::string alone = state_bytes(run(system, 0.1));
    system.bodies.push_back(body("Dust", 0, {0.1, 0.2, 0.3}));
    System with_dust = run(system, 0.1);
    system.gravity = Summation::direct;
    // It starts at rest, so its fall is as far off as its pull: under 1 in 100.
    const Vec3 expected = run(system, 0.1).bodies.back().state.position;
    EXPECT_LT(miss(with_dust.bodies.back(), expected), 0.01 * miss(system.bodies.back(), expected));
    with_dust.bodies.pop_back();
    EXPECT_TRUE(state_bytes(with_dust) == alone);
}

TEST(Tree, SameBitsEverywhere) {
    expect_same_bits_everywhere([] {
        Simulation simulation(crowd_of_bodies(1500, 0.01, Summation::tree));
        simulation.advance_to(0.05);
        return all_bytes(simulation) + bytes_of(std::vector{*simulation.energy_error()});
    });
}

TEST(Tree, ASavedRunGoesOnExactly) {
    std::string text = "[system]\ngravitational_constant = 1\ngravity = 'tree'\nsoftening = 0.02\n";
    for (const Body& each : crowd_of_bodies(330, 0.02, Summation::tree).bodies) {
        const auto& [p, v] = each.state;
        text += fmt::format(
            "[[body]]\nname = '{}'\nmass = {}\nradius = 0.015\nposition = [{}, {}, {}]\nvelocity = "
            "[{}, {}, {}]\n",
            each.name, each.mass, p.x, p.y, p.z, v.x, v.y, v.z);
    }
    expect_exact_resumption(text, {0.1, 0.237}, 0.4);
}

TEST(Tree, TheOneCrossingIsFoundAmongThousandsOfOrbits) {
    // Round orbits 0.001 apart, ever lighter, and last an oval one that reaches past two of them.
    System system = system_of({body("Sun", 1, Vec3(0))}, Method::leapfrog, 1e-4);
    for (std::size_t i = 0; i < 5000; ++i) {
        const double out = 1 + 0.001 * static_cast<double>(i);
        const Vec3 way(std::cos(out * 2400), std::sin(out * 2400), 0);
        system.bodies.push_back(body(fmt::format("p{}", i), 1e-16 / out, way * out,
                                     Vec3(-way.y, way.x, 0) / std::sqrt(out)));
    }
    constexpr double nearest = 3.9995;
    constexpr double farthest = 4.0015;
    system.bodies.push_back(
        body("Oval", 1e-18, {nearest, 0, 0},
             {0, std::sqrt(2 * farthest / (nearest * (nearest + farthest))), 0}));
    const Family family({.bodies = std::vector<BodySettings>(system.bodies.size())}, system);
    const StabilityReport report =
        check_stability(Simulation(system), family, 1e-4, Stop::at_the_end, {});
    ASSERT_EQ(report.failures.size(), 1);
    EXPECT_EQ(system.bodies[report.failures[0].body].name, "Oval");
    EXPECT_EQ(system.bodies[report.failures[0].other].name, "p3000");
}

/// Many planets, each with a moon.
TEST(Tree, PrimariesAndHostsAreFoundAmongThousands) {
    System system = system_of({body("Sun", 1, Vec3(0))}, Method::leapfrog, 1e-4);
    for (std::size_t i = 0; i < 2500; ++i) {
        const double out = 1 + static_cast<double>(i % 50) / 10;
        const double angle = 2 * pi * static_cast<double>(i - i % 50) / 2500;
        const State planet{Vec3(std::cos(angle), std::sin(angle), 0) * out,
                           Vec3(-std::sin(angle), std::cos(angle), 0) / std::sqrt(out)};
        system.bodies.push_back(
            body(fmt::format("p{}", i), 1e-7, planet.position, planet.velocity));
        system.bodies.push_back(body(fmt::format("m{}", i), 1e-10,
                                     planet.position + Vec3(4e-4, 0, 0),
                                     planet.velocity + Vec3(0, std::sqrt(1e-7 / 4e-4), 0)));
    }
    const Hierarchy hierarchy(system);
    const Family family({.bodies = std::vector<BodySettings>(system.bodies.size())}, system);
    for (std::size_t i = 1; i < system.bodies.size(); ++i) {
        ASSERT_EQ(hierarchy.primary(i, {}), i % 2 == 0 ? i - 1 : 0);
        ASSERT_EQ(family.host(i), i % 2 == 0 ? i - 1 : 0);
    }
}

TEST(Tree, SaysWhichIntegratorsItCannotTake) {
    const std::string text = "[system]\nunits = 'si'\nstep = 1\n[[body]]\nname = 'a'\nmass = 1\n";
    EXPECT_EQ(scene_of(text, {"system.gravity=tree"}).system.integrator, Method::leapfrog);
    EXPECT_THAT(
        error_of([&] { scene_of(text, {"system.gravity=tree", "system.integrator=adaptive"}); }),
        HasSubstr("adaptive does not work with the tree"));
    EXPECT_THAT(error_of([&] {
                    scene_of(text, {"system.softening=1", "system.integrator=wisdom-holman"});
                }),
                HasSubstr("does not work with softening"));
}

}  // namespace
}  // namespace nebula::test
