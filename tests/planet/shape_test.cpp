#include <algorithm>

#include "core/math/hash.h"
#include "planet/shape/survey.h"
#include "support/support.h"

namespace nebula::test {
namespace {

std::vector<float> heights_of(const PlanetPointer& planet,
                              const std::vector<Vec3f>& directions = random_directions(20000)) {
    std::vector<float> heights(directions.size());
    planet->shape().ground(directions, heights);
    return heights;
}

TEST(Curve, PassesThroughItsPointsWithoutOvershoot) {
    const Spline curve({{0, 0}, {0.3, 0.9}, {0.6, 0.9}, {1, 1}});
    EXPECT_DOUBLE_EQ(curve(0.3), 0.9);
    EXPECT_DOUBLE_EQ(curve(0.45), 0.9);
    for (int i = 0; i < 1000; ++i) ASSERT_LE(curve(i / 1000.0), curve((i + 1) / 1000.0));
}

TEST(Shape, ACurveRemapsALayerOrTheWhole) {
    const auto plain = planet_of("[[layer]]");
    const auto before = heights_of(plain);
    for (const char* text : {"[[layer]]\ncurve = [[0, 1], [1, 0.5]]",
                             "[[layer]]\n[terrain]\ncurve = [[0, 1], [1, 0.5]]"}) {
        const auto after = heights_of(planet_of(text));
        for (std::size_t i = 0; i < after.size(); ++i) {
            ASSERT_NEAR(after[i],
                        plain->shape().highest() - 0.5 * (before[i] - plain->shape().lowest()),
                        1e-3)
                << text;
        }
    }
}

TEST(Shape, TerracesAndFitPutTheGroundOnSetLevels) {
    const auto planet = planet_of(
        "[[layer]]\n[terrain]\nterraces = 4\nterrace_steepness = 1\nlowest = -0.1\nhighest = 0.3");
    const auto heights = heights_of(planet);
    EXPECT_FLOAT_EQ(planet->shape().lowest(), -0.1F);
    EXPECT_FLOAT_EQ(planet->shape().highest(), 0.3F);
    EXPECT_THAT(heights, testing::Each(testing::AllOf(testing::Ge(-0.1F), testing::Le(0.3F))));
    // The risers take 2% of the range.
    const auto on_a_level = std::ranges::count_if(
        heights, [](float h) { return std::abs(std::remainder(h, 0.1)) < 1e-6; });
    EXPECT_NEAR(static_cast<double>(on_a_level) / 20000, 0.98, 0.01);
}

TEST(Shape, WarpMovesFeaturesAndKeepsTheirRange) {
    const auto straight = planet_of("[[layer]]\noctaves = 1");
    const auto warped = planet_of("[[layer]]\noctaves = 1\nwarp = 0.2");
    EXPECT_NE(heights_of(straight), heights_of(warped));
    EXPECT_NEAR(warped->shape().highest(), straight->shape().highest(), 1e-4);
}

TEST(Shape, TheSeaHasAShelfAndKeepsItsShore) {
    const auto plain = planet_of("[[layer]]\n[ocean]\ncoverage = 0.6");
    const auto shelved =
        planet_of("[[layer]]\n[ocean]\ncoverage = 0.6\nshelf = 0.3\nshelf_depth = 0.05");
    const Shape& shape = shelved->shape();
    const auto before = heights_of(plain);
    const auto after = heights_of(shelved);
    int shallow = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        ASSERT_EQ(shape.surface(after[i]), plain->shape().surface(before[i]));
        shallow += shape.is_sea(after[i]) && shape.depth_share(after[i]) <= 0.05 ? 1 : 0;
    }
    EXPECT_NEAR(shallow / 20000.0, 0.6 * 0.3, 0.012);
}

TEST(Shape, CoverageIsMetOnLevelPlainsToo) {
    for (const std::string layer :
         {"terraces = 4", "clamp = true\nground_level = 1.1", "kind = 'craters'\ncount = 20"}) {
        for (const double coverage : {0.4, 0.5}) {
            const auto planet =
                planet_of("ocean.coverage = " + std::to_string(coverage) + "\n[[layer]]\n" + layer);
            const auto under = std::ranges::count_if(
                heights_of(planet), [&](float h) { return planet->shape().surface(h) > h; });
            EXPECT_NEAR(static_cast<double>(under) / 20000, coverage, 0.01) << layer;
        }
    }
    EXPECT_LE(
        std::ranges::max(heights_of(planet_of("ocean = { height = 0.5, shelf = 0.3 }\n[[layer]]"))),
        0.1);
    EXPECT_THAT(error_of([] { planet_of("terrain.curve = [[0.4, 0], [0.6, 1]]"); }),
                HasSubstr("rises from 0 to 1"));
}

Vec3f away_from(const Crater& crater, float radii) {
    const float angle = 2 * std::asin(radii * crater.radius / 2);
    return crater.center * std::cos(angle) +
           normalize(cross(crater.center, Vec3f(0, 0, 1))) * std::sin(angle);
}

TEST(Craters, HaveAPeakAFlatFloorABowlAndARim) {
    const CraterField field({.count = 1}, 5);
    const auto at = [&](float radii) { return field.height(away_from(field.craters()[0], radii)); };
    EXPECT_GT(at(0), at(0.3F) + 0.1);
    EXPECT_EQ(at(0.3F), at(0.45F));
    EXPECT_LT(at(0.45F), at(0.75F));
    EXPECT_LT(at(0.75F), 0);
    EXPECT_GT(at(1), at(1.4F));
    EXPECT_GT(at(1.4F), 0);
    EXPECT_EQ(at(2.01F), 0);
}

float ejecta_at(const CraterField& field, const Vec3f& direction) {
    PointBatch points;
    points.assign({&direction, 1});
    return field.ejecta(points)[0];
}

TEST(Craters, FollowAPowerLawAndYoungOnesCutOldOnesAndShine) {
    const CraterField field({.count = 10000, .size = 0.2, .peak = 0}, 1);
    const std::vector<Crater>& craters = field.craters();
    const auto larger_than = [&](float radius) {
        return static_cast<double>(
            std::ranges::count_if(craters, [&](const Crater& c) { return c.radius > radius; }));
    };
    EXPECT_NEAR(larger_than(0.005F) / larger_than(0.01F), 4, 0.02);
    for (const Crater& crater : std::span(craters).last(20)) {
        // Whatever lay under it, its floor is as a lone crater's.
        if (crater.floor > 0.07F) {
            EXPECT_NEAR(field.height(away_from(crater, 0.06F)), field.height(crater.center),
                        0.02 * crater.depth);
        }
        EXPECT_GT(ejecta_at(field, away_from(crater, 0.5F)), 0.95);
    }
    const auto directions = random_directions(2000);
    EXPECT_GT(std::ranges::count_if(directions,
                                    [&](const Vec3f& d) { return ejecta_at(field, d) < 0.1; }),
              1400);
}

TEST(Craters, ABatchHasTheSameHeightsAsSinglePlaces) {
    const CraterField field({.count = 20000, .size = 0.5}, 3);
    PointBatch points;
    points.assign(random_directions(batch_size - 3));
    const FloatBatch heights = field.heights(points);
    for (std::size_t i = 0; i < points.count; ++i) ASSERT_EQ(heights[i], field.height(points[i]));
}

TEST(Craters, TheIndexMissesNone) {
    std::vector<Cap> caps;
    for (const Vec3f& center : random_directions(600))
        caps.push_back(
            {center, static_cast<float>(2.2 * std::pow(Random(1, caps.size()).uniform(), 5))});
    const CapIndex index(caps);
    for (std::size_t n = 0; n < survey_directions().size(); n += 23) {
        const Vec3f& direction = survey_directions()[n];
        const auto near = index.near(index.cell_of(direction));
        for (std::uint32_t i = 0; i < caps.size(); ++i) {
            if (length(direction - caps[i].center) <= caps[i].reach) {
                ASSERT_TRUE(std::binary_search(near.begin(), near.end(), i));
            }
        }
    }
}

TEST(HeightMap, IsJoinedAtTheSidesAndSoundAtThePoles) {
    Bitmap bitmap{8, 4};
    for (std::uint64_t i = 0; i < 32; ++i)
        bitmap.values.push_back(static_cast<std::uint16_t>(mix(i)));
    const HeightMap map(std::make_shared<Bitmap>(bitmap));
    const auto at = [&](double longitude, double latitude) {
        return map(Vec3f(Vec2(std::cos(longitude * degree), std::sin(longitude * degree)) *
                             std::cos(latitude * degree),
                         std::sin(latitude * degree)));
    };
    EXPECT_NEAR(at(-157.5, 22.5), bitmap.at(0, 1), 1e-6);
    EXPECT_NEAR(at(67.5, -22.5), bitmap.at(5, 2), 1e-6);
    EXPECT_NEAR(at(179.999, 10), at(-179.999, 10), 1e-4);
    for (const double latitude : {89.9, -89.9})
        EXPECT_NEAR(at(0, latitude), at(135, latitude), 1e-4);
}

TEST(SharedFiles, AShapeIsComputedOnceAndPalettesSwap) {
    const Workspace folder;
    folder.write("parts/hills.toml", "planet.seed = 5\n[[layer]]");
    folder.write("parts/red.toml", "color.gradient = '#f00'");
    folder.write("a.toml",
                 "planet = { shape = 'parts/hills.toml', palette = 'parts/red.toml', seed = 9 }");
    folder.write("b.toml", "planet.shape = './parts/../parts/hills.toml'\ncolor.gradient = '#00f'");
    const Scene scene = open_scene(
        disk_sources(),
        folder.write("s.toml",
                     "body = [{ name = 'a', mass = 1, planet = 'a.toml' }, "
                     "{ name = 'b', mass = 1, planet = 'b.toml', position = [9, 0, 0] }]"));
    EXPECT_EQ(scene.planets[0]->planet()->shared_shape(),
              scene.planets[1]->planet()->shared_shape());
    EXPECT_EQ(heights_of(scene.planets[0]->planet()),
              heights_of(open_planet(disk_sources(), folder.path("parts/hills.toml"))));
    EXPECT_EQ(to_hex(scene.planets[0]->planet()->materials(random_directions(1))[0].color),
              "#ff0000");

    const auto error = [&](const std::string& text) {
        return error_of([&] { open_planet(disk_sources(), folder.write("c.toml", text)); });
    };
    EXPECT_THAT(error("planet.shape = 'c.toml'"),
                HasSubstr("c.toml:1:16: \"c.toml\" leads back to itself"));
    EXPECT_THAT(error("planet.shape = 'a.toml'\n[[layer]]"), HasSubstr("takes its layer from"));
    EXPECT_THAT(error("[[layer]]\nkind = 'image'\nimage = 'a.toml'"), HasSubstr("save it as PNG"));
}

}  // namespace
}  // namespace nebula::test
