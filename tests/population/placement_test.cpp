#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "bake/mesh/mesh.h"
#include "bake/prop_batches.h"
#include "core/math/hash.h"
#include "population/models/prop_models.h"
#include "presets/presets.h"
#include "support/support.h"

namespace nebula::test {
namespace {

const std::string islands = "layer = [{ strength = 0.06, octaves = 3 }]\nocean.coverage = 0.5\n";

PlanetPointer with_groups(const std::string& groups, const std::string& land = islands) {
    return planet_of(land + "population.group = [" + groups + "]");
}

float ground_at(const Shape& shape, const Vec3& direction) {
    const Vec3f narrowed(normalize(direction));
    float height = 0;
    shape.ground({&narrowed, 1}, {&height, 1});
    return height;
}

/// By sweeping along z, which shares nothing with the grid that placed them.
void expect_no_overlap(const Population& population) {
    std::vector<Prop> all;
    for (const PlacedElement& element : population.elements)
        all.insert(all.end(), element.props.begin(), element.props.end());
    std::ranges::sort(all, {}, [](const Prop& prop) { return prop.position().z; });
    const double largest = std::ranges::max(all, {}, &Prop::radius).radius;
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t j = i + 1;
             j < all.size() && all[j].position().z - all[i].position().z < 2 * largest; ++j)
            ASSERT_GE(distance(all[i].position(), all[j].position()),
                      all[i].radius + all[j].radius);
    }
}

/// At places of its own choosing all over the footprint, not those that placement looked at.
void expect_right_footing(const Shape& shape, const Population& population,
                          const PlacedElement& element) {
    const Group& group = population.groups[element.group];
    std::vector<Vec3f> under;
    for (const Prop& prop : element.props) {
        const Pose pose = population.pose(element, prop);
        const double height = length(pose.position) - 1;
        if (group.on == Footing::air) {
            const double altitude = height - shape.surface(shape.highest());
            ASSERT_TRUE(altitude > group.min_altitude - 1e-6 &&
                        altitude < group.max_altitude + 1e-6);
            continue;
        }
        // The lowest built-in model is over a fifth as high as its size.
        ASSERT_NEAR(height, shape.surface(ground_at(shape, pose.position)),
                    0.02 * element.settings.size * prop.scale / 5);
        const Vec3 up = normalize(pose.position);
        const Vec3 east = normalize(cross(Vec3(0.3, 0.1, 1), up));
        for (int i = 0; i <= 24; ++i) {
            const Vec3 offset = (east * std::cos(2.4 * i) + cross(up, east) * std::sin(2.4 * i)) *
                                std::sqrt(i / 24.0);
            under.emplace_back(normalize(pose.position + offset * double{prop.radius}));
        }
    }
    std::vector<float> heights(under.size());
    shape.ground(under, heights);
    const auto wrong = std::ranges::count_if(
        heights, [&](float h) { return shape.is_sea(h) != (group.on == Footing::sea); });
    EXPECT_EQ(wrong, 0) << element.settings.name;
}

TEST(Population, OverManySeedsNothingOverlapsDrownsRunsAgroundOrHovers) {
    for (std::int64_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        // Toys as they come; and the built-in groups, crowded onto land with fine, ragged coasts.
        PlanetSettings settings = make_preset(seed % 2 == 0 ? "toy" : "earth", seed);
        if (!settings.population) {
            using enum GroupKind;
            settings.population.emplace();
            for (const GroupKind kind : {city, mountains, forest, ocean_stations, satellites})
                settings.population->groups.push_back(
                    {.kind = kind,
                     .count = 300,
                     .scale = Random(1, static_cast<std::uint64_t>(seed)).uniform(0.1, 0.6)});
        }
        const Planet planet(settings);
        const Population population = populate(planet);
        ASSERT_GT(population.size(), 600U);
        if (seed % 2 == 0) {
            EXPECT_THAT(population.shortfalls(), testing::IsEmpty());
        }
        expect_no_overlap(population);
        for (const PlacedElement& element : population.elements)
            expect_right_footing(planet.shape(), population, element);
    }
}

TEST(Population, FootprintsOfVeryDifferentSizesNeverOverlapEvenAtThePoles) {
    const auto element = [](const char* name, int count, double footprint) {
        return fmt::format(
            "{{ name = '{}', mesh = [{{ model = 'rock' }}], count = {}, footprint = {}, min_scale "
            "= 0.2 }}",
            name, count, footprint);
    };
    const Population population = populate(*with_groups(
        fmt::format("{{ element = [{}, {}, {}, {}] }}", element("a", 30, 0.004),
                    element("b", 8, 0.6), element("c", 6000, 0.02), element("d", 50, 0.05)),
        ""));
    EXPECT_GT(population.size(), 6000U);
    expect_no_overlap(population);
}

TEST(Population, PlacesKeepToTheirHeightsSlopesAndZone) {
    for (const double coverage : {0.3, 0.7}) {
        const PlanetPointer planet = with_groups(
            "{ kind = 'forest', scale = 0.2, min_height = 0.2, max_height = 0.5, max_slope = 6, "
            "zone = 3 }",
            fmt::format("layer = [{{ strength = 0.06, octaves = 3 }}]\nocean.coverage = {}\n",
                        coverage));
        const Shape& shape = planet->shape();
        const Population population = populate(*planet);
        ASSERT_GT(population.size(), 300U);
        const Zones zones(planet->settings());
        for (const Prop& prop : population.elements[0].props) {
            const double share =
                (prop.height - *shape.sea_level()) / (shape.highest() - *shape.sea_level());
            ASSERT_TRUE(share > 0.1999 && share < 0.5001) << share;
            Vec3f normal;
            shape.normals({&prop.direction, 1}, {&prop.height, 1}, {&normal, 1});
            ASSERT_LT(std::acos(std::min(dot(normal, prop.direction), 1.0F)), 6.01 * degree);
            PointBatch point;
            point.set(point.count++, prop.direction);
            ASSERT_EQ(zones.at(point)[0], 3);
        }
    }
}

TEST(Population, ThreeZonesShareThePlanetAndABiasShiftsThem) {
    const auto shares = [](const std::string& settings) {
        const Zones zones(
            planet_of("population = { zone_frequency = 6" + settings + " }")->settings());
        Vec3 found(0);
        for (const Vec3f& direction : random_directions(3000)) {
            PointBatch point;
            point.set(point.count++, direction);
            found[zones.at(point)[0] - 1] += 1.0 / 3000;
        }
        return found;
    };
    EXPECT_LT(distance(shares(""), Vec3(1.0 / 3)), 0.06);
    EXPECT_NEAR(shares(", zone_bias = [0, 0.3, 0]").y, 0.55, 0.07);
}

TEST(Population, AGroupKeepsToItsBiomeAndBoatsOffTheIce) {
    PlanetSettings settings = make_preset("earth", 3, {.warmth = -1});
    settings.population = {
        .groups = {{.kind = GroupKind::forest, .scale = 0.1, .biome = Biome::taiga},
                   {.kind = GroupKind::ocean_stations, .count = 500, .scale = 0.1}}};
    const Planet planet(settings);
    const Population population = populate(planet);
    EXPECT_EQ(population.size(), 1460U);
    for (const PlacedElement& element : population.elements) {
        for (const Prop& prop : element.props)
            ASSERT_EQ(planet.materials({&prop.direction, 1})[0].biome,
                      element.group == 0 ? Biome::taiga : Biome::sea);
    }
}

TEST(Population, TheShortCutsRefuseNoCandidateThatThePlainTestsPass) {
    PlanetSettings settings = make_preset("earth", 3);
    settings.population.emplace();
    const Planet planet(settings);
    const Zones zones(settings);
    using enum Biome;
    for (const Biome biome : {tundra, taiga, forest, rainforest, grassland, desert, ice}) {
        const Group group =
            complete_group({.kind = GroupKind::forest, .scale = 0.1, .biome = biome}, 0);
        const PlacementRules rules(planet, zones, group);
        const Candidates candidates = rules.candidates(0);
        const std::uint64_t passed = rules.tally(candidates, 30000).back();
        EXPECT_GT(passed, 0U);
        EXPECT_EQ(rules.passing(candidates, 0, 30000, Footprints(1, 1)).size(), passed);

        std::vector<Vec3f> directions(701);
        candidates.find_directions(5, directions);
        for (std::size_t i = 0; i < directions.size(); ++i)
            ASSERT_EQ(directions[i], candidates[5 + i].direction);
    }
}

TEST(Population, ItIsTheSameOnEveryTargetAndThreadCount) {
    PlanetSettings settings = make_preset("earth", 2);
    settings.population = {
        .groups = {{.kind = GroupKind::city, .scale = 0.2},
                   {.kind = GroupKind::forest, .count = 1500, .scale = 0.2, .biome = Biome::forest},
                   {.kind = GroupKind::satellites}}};
    expect_same_bits_everywhere([&] {
        const Population population = populate(Planet(settings));
        std::string bytes;
        for (const PlacedElement& element : population.elements)
            bytes += bytes_of(element.props) +
                     bytes_of(std::vector{population.pose(element, element.props.at(0), 0.3)});
        return bytes;
    });
}

TEST(Population, ChangingACountMovesNothingBeforeItAndOnlyAddsToItself) {
    const auto with_pines = [](int count) {
        return populate(*with_groups(
            fmt::format("{{ kind = 'city' }}, {{ name = 'wood', element = [{{ name = 'pine', mesh "
                        "= [{{ model = 'pine' }}], count = {} }}] }}, {{ kind = 'mountains' }}",
                        count)));
    };
    const Population few = with_pines(100);
    const Population many = with_pines(900);
    EXPECT_EQ(bytes_of(few.elements[0].props) + bytes_of(few.elements[1].props),
              bytes_of(many.elements[0].props) + bytes_of(many.elements[1].props));
    EXPECT_EQ(many.elements[2].props.size(), 900U);
    EXPECT_THAT(bytes_of(many.elements[2].props),
                testing::StartsWith(bytes_of(few.elements[2].props)));
}

TEST(Population, RenamingMovesNothingAndASeedMovesAll) {
    const auto towers = [](const std::string& more) {
        return bytes_of(populate(*with_groups("{ kind = 'city'" + more + " }")).elements[0].props);
    };
    EXPECT_EQ(towers(", name = 'Zoë'"), towers(""));
    EXPECT_NE(towers(", seed = 1"), towers(""));
}

TEST(Population, WithNoRoomItStopsAndNamesTheTestThatRefusedMost) {
    const auto shortfall = [](const std::string& rules, const std::string& land = islands) {
        const Population population = populate(
            *with_groups("{ name = 'g', element = [{ name = 'e', mesh = [{ model = 'rock' }], "
                         "count = 2000000, size = 0.2, min_scale = 1, max_scale = 1 }]" +
                             rules + " }",
                         land));
        const PlacedElement& element = population.elements[0];
        EXPECT_LE(element.tried, 20000 + 2000 * element.props.size());
        return std::pair(population.shortfalls().at(0), element.props.size());
    };
    // Discs dropped at random jam once they cover 54.7% of a surface.
    const auto [message, placed] = shortfall("", "");
    EXPECT_NEAR(static_cast<double>(placed) * 0.01 / 4, 0.547, 0.03);
    EXPECT_THAT(message, HasSubstr(fmt::format(
                             "placed {} of 2000000 \"e\" in \"g\"; the overlap test", placed)));
    EXPECT_THAT(shortfall("").first, HasSubstr("the overlap test"));
    EXPECT_THAT(shortfall(", on = 'sea'", "").first,
                HasSubstr("placed 0 of 2000000 \"e\" in \"g\"; the height test"));
    EXPECT_THAT(shortfall(", zone = 1, scale = 20").first, HasSubstr("the shore test"));
    EXPECT_THAT(shortfall(", max_slope = 0").first, HasSubstr("the slope test"));
    EXPECT_THAT(shortfall(", zone = 1", "population.zone_bias = [-9, 0, 0]\n").first,
                HasSubstr("the zone test"));
}

TEST(Population, ScalesTurnsTiltsAndMeshesFillTheirRanges) {
    const Population population =
        populate(*with_groups("{ element = [{ name = 'e', mesh = [{ model = 'house' }, { model = "
                              "'tower' }], count = 2000, size = 0.001, min_scale = 2, "
                              "max_scale = 3, min_turn = 30, max_turn = 120, turn_step = 45 }, { "
                              "name = 'f', mesh = [{ model = 'rock' }], count = 2000, "
                              "size = 0.001, min_tilt = 10, max_tilt = 20 }] }",
                              ""));
    std::set<long> turns;
    std::set<std::string> meshes;
    std::set<double> tilts;
    for (const Prop& prop : population.elements[0].props) {
        ASSERT_TRUE(prop.scale >= 2 && prop.scale <= 3);
        ASSERT_FLOAT_EQ(prop.radius, 0.0005F * prop.scale);
        const Pose pose = population.pose(population.elements[0], prop);
        const Vec3 east = normalize(cross(Vec3(0, 0, 1), pose.position));
        turns.insert(
            std::lround(std::atan2(-dot(pose.axes[1], east), dot(pose.axes[0], east)) / degree));
        meshes.insert(mesh_name(population.elements[0].settings,
                                choose_mesh(population.elements[0].settings, prop.id)));
    }
    for (const Prop& prop : population.elements[1].props)
        tilts.insert(std::acos(dot(population.pose(population.elements[1], prop).axes[2],
                                   normalize(prop.position()))) /
                     degree);
    EXPECT_THAT(turns, testing::ElementsAre(30, 75, 120));
    EXPECT_EQ(meshes.size(), 6U);
    EXPECT_NEAR(*tilts.begin(), 10, 0.1);
    EXPECT_NEAR(*tilts.rbegin(), 20, 0.1);
}

TEST(Population, SatellitesCircleByKeplersThirdLaw) {
    const Population population = populate(*with_groups(
        "{ kind = 'satellites', min_altitude = 1, max_altitude = 3, period = 2 }", ""));
    const PlacedElement& element = population.elements[0];
    for (const Prop& prop : element.props) {
        const Vec3 start = prop.position();
        const double period = 2 * std::pow(length(start) / 2, 1.5);
        const Vec3 later = population.pose(element, prop, period / 4).position;
        EXPECT_NEAR(dot(later, start), 0, 1e-5);
        EXPECT_GT(cross(start, later).z, 0);
        EXPECT_LT(distance(population.pose(element, prop, period / 2).position, -start), 1e-5);
    }
}

TEST(Population, OnAFixedMeshPropsAreDrawnStandingOnItsTriangles) {
    const PlanetPointer planet = with_groups("{ kind = 'forest' }");
    const PlanetMesh mesh = build_mesh(*planet, 7);
    const std::vector<std::uint32_t> triangles = mesh_triangles(mesh);
    std::size_t checked = 0;
    const PropBatches props = batch_props(*planet, 7);
    for (const PropBatch& batch : props.batches) {
        for (const PropInstance& instance : batch.instances) {
            // On a triangle, a point is a mean of its corners: its weights add up to 1.
            for (std::size_t i = 0; i < triangles.size(); i += 3) {
                const Vec3 weights = glm::inverse(glm::dmat3(mesh.positions[triangles[i]],
                                                             mesh.positions[triangles[i + 1]],
                                                             mesh.positions[triangles[i + 2]])) *
                                     Vec3(instance.position);
                if (std::min({weights.x, weights.y, weights.z}) < 0) continue;
                ++checked;
                ASSERT_NEAR(weights.x + weights.y + weights.z, 1, 0.02 * instance.size);
            }
        }
    }
    EXPECT_GT(checked, 500U);
}

TEST(Population, EveryPresetCanBePopulatedWithRoomForAll) {
    for (const std::string& preset : preset_names()) {
        const Population population = populate(Planet(make_preset(preset, 4, {.populated = true})));
        EXPECT_GT(population.size(), 10U) << preset;
        EXPECT_THAT(population.shortfalls(), testing::IsEmpty()) << preset;
    }
}

}  // namespace
}  // namespace nebula::test
