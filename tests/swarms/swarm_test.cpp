#include "simulation/swarms/star_swarms.h"
#include "swarms/swarm_support.h"

namespace nebula::test {
namespace {

std::string swarm_around(double host_mass, const std::string& keys,
                         const std::string& host_keys = "") {
    return fmt::format("[[body]]\nname = 'Host'\nmass = {}\n{}\n[[swarm]]\naround = 'Host'\n{}\n",
                       host_mass, host_keys, keys);
}

std::string small_disk() {
    return swarm_around(1,
                        "kind = 'disk'\ncount = 500\nmass = 1e-3\nradius = 2\ngrain_radius = 0.02",
                        "radius = 0.76");
}

/// The share of a pile that is still within two of its radii of its middle after two orbits, at a
/// distance in Roche limits.
double share_left_in_pile(double limits) {
    // The pile is as dense as its planet, whose radius is 1, and keeps one face to it.
    const double out = limits * 2.44;
    const double period = 2 * pi * std::sqrt(out * out * out);
    Simulation simulation(scene_of(fmt::format(R"(
        system = {{ gravitational_constant = 1 }}
        body = [{{ name = "Planet", mass = 1, radius = 1 }}, {{ name = "Pile", mass = 0, orbit = {{ around = "Planet", semi_major_axis = {} }} }}]
        swarm = [{{ kind = "rubble", around = "Pile", count = 400, mass = 1e-6, radius = 0.01, spin_period = {} }}])",
                                               out, period))
                              .system);
    simulation.advance_to(2 * period);
    const Swarm pile = simulation.swarms().front();
    const Vec3 middle = median_place(pile);
    return static_cast<double>(std::ranges::count_if(
               *pile.grains,
               [&](const Grain& grain) { return distance(grain.state.position, middle) < 0.02; })) /
           400;
}

TEST(Swarms, APlummerSphereStaysInEquilibrium) {
    // With a scale length of 1, a share m of the mass is within (m^(-2/3) - 1)^(-1/2).
    Simulation simulation(unit_system(
        "", swarm_around(0, fmt::format("kind = 'cluster'\ncount = 12000\nmass = 1\nradius = {}",
                                        plummer_half_mass))));
    const Vec3 momentum = totals_of(simulation.snapshot()).moment.velocity;
    for (const double time : {0.0, 4.0, 8.0, 16.0}) {
        simulation.advance_to(time);
        const Swarm stars = simulation.swarms().front();
        for (const double share : {0.1, 0.5, 0.8})
            EXPECT_NEAR(radius_holding(stars, share, median_place(stars)) *
                            std::sqrt(std::pow(share, -2.0 / 3) - 1),
                        1, 0.08)
                << time << ' ' << share;
        double kinetic = 0;
        for (const Grain& star : *stars.grains)
            kinetic += star.mass * length_squared(star.state.velocity) / 2;
        EXPECT_NEAR(kinetic / (3 * pi / 64), 1, 0.04) << time;
    }
    EXPECT_LT(*simulation.energy_error(), 1e-3);
    EXPECT_LT(distance(totals_of(simulation.snapshot()).moment.velocity, momentum), 1e-14);
}

TEST(Swarms, ARubblePileBreaksInsideItsRocheLimitAndNotOutside) {
    EXPECT_LT(share_left_in_pile(0.7), 0.2);
    EXPECT_GT(share_left_in_pile(1.1), 0.98);
}

TEST(Swarms, APileAloneKeepsItsSizeAtAnyShorterStep) {
    System system =
        unit_system("", swarm_around(0, "kind = 'rubble'\ncount = 300\nmass = 1\nradius = 1"));
    for (const double step : {system.step, system.step / 4}) {
        system.step = step;
        const Swarm pile = run(system, 8).swarms.front();
        // Half of an even ball is within the cube root of a half.
        EXPECT_NEAR(radius_holding(pile, 0.5, center_of(*pile.grains).position), 0.794, 0.05)
            << step;
        EXPECT_LT(radius_holding(pile, 0.99, center_of(*pile.grains).position), 1.1) << step;
    }
}

TEST(Swarms, GrainsComeBackFromABounceWithTheirRestitution) {
    for (const double restitution : {0.3, 0.9}) {
        const System after = run(
            unit_system(
                "step = 0.001",
                swarm_around(
                    0, fmt::format("kind = 'rubble'\nrestitution = {}\ncontact_time = 0.2\ngrains "
                                   "= ['1 1e-9 1 -1.1 0 0 1 0 0', '2 3e-9 1 1.1 0 0 -1 0 0']",
                                   restitution))),
            1);
        const GrainList& grains = *after.swarms.front().grains;
        EXPECT_NEAR(grains[1].state.velocity.x - grains[0].state.velocity.x, 2 * restitution, 0.03);
        EXPECT_NEAR(totals_of(after).moment.velocity.x, -2e-9, 1e-22);
    }
}

TEST(Swarms, ADiskGrowsPlanetsAndKeepsMassAndMomentum) {
    Simulation simulation(unit_system("", small_disk()));
    const Totals first = totals_of(simulation.snapshot());
    simulation.advance_to(100);
    const System now = simulation.snapshot();
    EXPECT_LT(now.swarms[0].grains->size(), 200);
    EXPECT_GT(std::ranges::max(*now.swarms[0].grains, {}, &Grain::mass).mass, 8 * 1e-3 / 500);
    EXPECT_NEAR(totals_of(now).mass, first.mass, 1e-14);
    EXPECT_LT(distance(totals_of(now).moment.velocity, first.moment.velocity), 1e-16);
    EXPECT_LT(*simulation.energy_error(), 1e-3);

    const std::vector<Event> impacts = simulation.take_impacts();
    ASSERT_FALSE(impacts.empty());
    EXPECT_THAT(simulation.name(impacts[0].body), testing::StartsWith("Swarm 1 #"));
    EXPECT_GT(now.bodies[0].mass, 1);
}

TEST(Swarms, AGalaxysDiskKeepsItsSizeAndStaysFlat) {
    Simulation simulation(
        unit_system("", swarm_around(0, "kind = 'galaxy'\ncount = 5000\nmass = 1\nradius = 1")));
    const auto disk_now = [&] {
        Swarm disk = simulation.swarms().front();
        GrainList stars = *disk.grains;
        std::erase_if(
            stars, [](const Grain& star) { return galaxy_part(star.number) != GalaxyPart::disk; });
        disk.grains = std::make_shared<GrainList>(stars);
        return disk;
    };
    const double first = radius_holding(disk_now(), 0.5, Vec3(0));
    simulation.advance_to(4);  // Once around.
    const Swarm disk = disk_now();
    EXPECT_NEAR(radius_holding(disk, 0.5, median_place(disk)) / first, 1, 0.12);
    EXPECT_GT(std::ranges::count_if(*disk.grains,
                                    [&, level = median_place(disk).z](const Grain& star) {
                                        return std::abs(star.state.position.z - level) < 0.08;
                                    }),
              2700);
}

TEST(Swarms, AShipAndAMoonCircleAPileAsTheyWouldItsMass) {
    const System system =
        unit_system("", swarm_around(0, "kind = 'rubble'\ncount = 300\nmass = 1\nradius = 1") + R"(
        [[body]]
        name = "Ship"
        kind = "ship"
        position = [4, 0, 0]
        velocity = [0, 0.5, 0]
        [[body]]
        name = "Moon"
        mass = 0
        position = [-4, 0, 0]
        velocity = [0, -0.5, 0])");
    const System later = run(system, 4 * pi);
    EXPECT_LT(miss(later.bodies[1], {0, 4, 0}), 0.03);
    EXPECT_LT(miss(later.bodies[2], {0, -4, 0}), 0.03);
}

std::string every_kind() {
    return "[system]\ngravitational_constant = 1\ncraters = true\n" + small_disk() + R"(
        [[body]]
        name = "Far"
        mass = 0
        position = [30, 0, 0]
        [[body]]
        name = "Ship"
        kind = "ship"
        position = [5, 0, 0]
        velocity = [0, 0.4, 0]
        [[swarm]]
        kind = "ring"
        around = "Host"
        count = 300
        mass = 1e-4
        radius = 3
        [[swarm]]
        kind = "galaxy"
        around = "Far"
        count = 300
        mass = 0.01
        radius = 3)";
}

TEST(Swarms, SameBitsEverywhereAndWhateverTheOutputTimes) {
    const auto bytes = [](int looks) {
        Simulation simulation(scene_of(every_kind()).system);
        for (int look = 1; look <= looks; ++look) {
            simulation.advance_to(look == looks ? 1.3 : 1.3 * look / looks);
            simulation.snapshot();
        }
        return all_bytes(simulation);
    };
    expect_same_bits_everywhere([&] { return bytes(1); });
    EXPECT_TRUE(bytes(1) == bytes(17));
}

TEST(Swarms, ASavedRunGoesOnExactly) {
    const double step = scene_of(every_kind()).system.step;
    expect_exact_resumption(every_kind(), {20 * step, 41.4 * step}, 150 * step);
}

TEST(Swarms, WithoutItsResumeTableASavedSwarmIsStillWhereItWas) {
    const Scene scene = scene_of(every_kind());
    Simulation simulation(scene.system);
    simulation.advance_to(0.77);
    const std::string text = saved_text(scene, simulation, scene.document.path());
    EXPECT_TRUE(all_bytes(Simulation(scene_of(text.substr(0, text.find("[resume]"))).system)) ==
                all_bytes(simulation));
}

TEST(Swarms, MistakesAreNamed) {
    const auto mistake = [](double host, const std::string& keys, const std::string& rules = "") {
        return error_of([&] { unit_system(rules, swarm_around(host, keys)); });
    };
    EXPECT_THAT(mistake(1, "kind = 'ring'\nmass = 1"), HasSubstr("this ring has no radius"));
    EXPECT_THAT(mistake(0, "kind = 'disk'\nmass = 1\nradius = 1"),
                HasSubstr("has no gravity for a disk"));
    EXPECT_THAT(mistake(1, "kind = 'ring'\nmass = 1\nradius = 1\ninner_radius = 2"),
                HasSubstr("choose less than the radius"));
    EXPECT_THAT(mistake(1, "kind = 'rubble'\nmass = 1\nradius = 1"), HasSubstr("would lie inside"));
    EXPECT_THAT(mistake(1, "kind = 'debris'\nmass = 1\nradius = 1"),
                HasSubstr("comes from an impact"));
    EXPECT_THAT(mistake(1, "kind = 'debris'\ngrains = ['1 1 1 0 0 0']"),
                HasSubstr("give nine numbers"));
    EXPECT_THAT(mistake(1, "kind = 'debris'\ngrains = ['2 1 1 0 0 0 0 0 0', '2 1 1 1 0 0 0 0 0']"),
                HasSubstr("above the one before"));
    EXPECT_THAT(mistake(0, "kind = 'cluster'\nmass = 1\nradius = 1", "integrator = 'adaptive'"),
                HasSubstr("does not work with a swarm"));
    EXPECT_THAT(error_of([] { scene_of("[[swarm]]\nkind = 'cluster'\nmass = 1\nradius = 1"); }),
                HasSubstr("add a [[body]] for its swarm"));
}

}  // namespace
}  // namespace nebula::test
