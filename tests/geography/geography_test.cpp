
#include <complex>

#include "bake/maps/outlines.h"
#include "core/files.h"
#include "core/math/places.h"
#include "export/maps/geojson.h"
#include "geography/worlds.h"
#include "planet/planet_cache.h"
#include "planet/shape/survey.h"
#include "population/population.h"
#include "presets/presets.h"

namespace nebula::test {
namespace {

std::string ground_and_water(const Shape& shape, std::span<const Vec3f> directions) {
    const GroundSamples ground(shape, directions);
    std::vector<float> numbers;
    for (std::size_t i = 0; i < directions.size(); ++i)
        numbers.insert(numbers.end(),
                       {ground.heights[i], ground.water[i].level, ground.water[i].to_bank});
    return bytes_of(numbers);
}

TEST(WorldGrid, ItsTrianglesCoverTheSphereOnce) {
    for (const std::size_t resolution : {16U, 57U, 256U}) {
        const WorldGrid grid(resolution);
        ASSERT_EQ(grid.size(), 6 * resolution * resolution + 2);
        double area = 0;
        std::size_t turned_over = 0;
        for (Node node = 0; node < grid.size(); ++node) {
            area += grid.area_km2(node);
            Node last = grid.neighbors(node).back();
            for (const Node next : grid.neighbors(node))
                turned_over +=
                    dot(Vec3(grid.place(node)), cross(Vec3(grid.place(std::exchange(last, next))),
                                                      Vec3(grid.place(next)))) > 0
                        ? 0U
                        : 1U;
        }
        EXPECT_EQ(turned_over, 0U);
        EXPECT_NEAR(area / (4 * pi * earth_km * earth_km), 1, 0.005);
        for (const Vec3f& direction : random_directions(5000))
            ASSERT_GE(std::ranges::min(grid.locate(direction).weights), 0);
    }
}

TEST(Geography, SameBitsOnEveryTargetAndThreadCount) {
    expect_same_bits_everywhere([] {
        const Planet planet(world_settings(4, 40));
        return ground_and_water(planet.shape(), random_directions(20000)) + rivers_geojson(planet) +
               lakes_geojson(planet) + plates_geojson(planet);
    });
}

TEST(Geography, APlaceIsTheSameInAnyBatch) {
    const Shape shape(world_settings(5));
    std::vector<Vec3f> close;
    for (const Vec3f& start : random_directions(60)) {
        for (int i = 0; i < 50; ++i)
            close.push_back(normalize(start + Vec3f(0.001F, 0.0007F, 0) * static_cast<float>(i)));
    }
    std::string alone;
    for (const Vec3f& direction : close) alone += ground_and_water(shape, {&direction, 1});
    EXPECT_TRUE(alone == ground_and_water(shape, close));
}

TEST(Geography, ACacheChangesNothingWholeOrDamaged) {
    const Workspace folder;
    const auto cache = disk_cache(folder.path("cache"));
    const PlanetSettings settings = world_settings(6, 100);
    const auto built = [&](ByteCache* from) {
        return ground_and_water(Shape(settings, {}, from), random_directions(20000));
    };
    const std::string plain = built(nullptr);
    EXPECT_TRUE(built(cache.get()) == plain);
    EXPECT_TRUE(built(cache.get()) == plain);
    const std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(folder.path("cache")), {});
    ASSERT_FALSE(files.empty());
    for (const std::filesystem::path& file : files) {
        const std::string kept = read_file(file);
        for (const std::string& damaged : {kept.substr(0, kept.size() / 2), std::string(),
                                           std::string(kept).replace(5000, 4, "oops")}) {
            write_file(file, damaged);
            EXPECT_TRUE(built(cache.get()) == plain);
            EXPECT_EQ(read_file(file).size(), kept.size());
        }
    }
    // The same world has other rivers at another size, and other valleys with another relief.
    PlanetSettings small = settings;
    small.radius = 5000;
    PlanetSettings steep = settings;
    steep.terrain.emplace().relief = 3;
    for (const PlanetSettings& other : {small, steep}) {
        const Shape cached(other, {}, cache.get());
        const Shape fresh(other);
        EXPECT_EQ(cached.land_print(), fresh.land_print());
        EXPECT_TRUE(ground_and_water(cached, random_directions(20000)) ==
                    ground_and_water(fresh, random_directions(20000)));
    }
    // Every key is part of what it is kept under.
    for (const Field& field : geography_table().fields) {
        if (field.type == FieldType::path || field.key == "resolution" || field.key == "lowest" ||
            field.key == "highest")
            continue;
        PlanetSettings other = settings;
        field.set(&*other.geography, field.type == FieldType::boolean   ? Value(false)
                                     : field.type == FieldType::integer ? Value(std::int64_t{9})
                                                                        : Value(0.7));
        EXPECT_FALSE(ground_and_water(Shape(other, {}, cache.get()), random_directions(20000)) ==
                     plain)
            << field.key;
    }
}

TEST(Geography, RiversNeverClimbAndEndInWater) {
    for (const std::int64_t seed : {7, 8}) {
        const Shape shape(world_settings(seed, 256));
        const std::vector<RiverLine> rivers = river_lines(shape);
        ASSERT_GT(rivers.size(), 3000U);
        std::size_t points = 0;
        std::size_t dry = 0;
        std::size_t climbing = 0;
        std::size_t astray = 0;
        for (const RiverLine& river : rivers) {
            const GroundSamples ground(shape, river.points);
            float last = HUGE_VALF;
            for (std::size_t i = 0; i < river.points.size(); ++i, ++points) {
                const float surface = shape.surface(ground.heights[i], ground.water[i]);
                dry += surface > ground.heights[i] ? 0U : 1U;
                climbing += meters(surface - std::exchange(last, surface)) > 0.05 ? 1U : 0U;
            }
            if (river.flows_into) {
                EXPECT_LE(river.discharge, rivers.at(*river.flows_into).discharge);
                EXPECT_LT(river.basin_km2, rivers.at(*river.flows_into).basin_km2);
            } else {
                astray +=
                    shape.is_sea(ground.heights.back()) || ground.water.back().is_lake ? 0U : 1U;
            }
        }
        EXPECT_EQ(dry, 0U) << "of " << points;
        // Just above a junction, two channels now and then cross, and share their levels there.
        EXPECT_LE(climbing, points / 100000) << "of " << points;
        EXPECT_EQ(astray, 0U) << "of " << rivers.size();
    }
}

// Moody and Troutman (2002), and Leopold and Wolman (1960).
TEST(Geography, RiversWidenWithTheirFlowAndMeanderOnPlains) {
    const Shape shape(world_settings(7, 256));
    const Geography& geography = *shape.geography();
    std::array<Vec2, 2> sinuosities{};
    for (const Reach& reach : geography.courses().reaches()) {
        const float discharge = geography.world().waters.discharges[reach.from];
        if (discharge < 500 || discharge > 5000 || reach.in_lake ||
            geography.courses().reach_from(reach.from) != &reach)
            continue;
        ASSERT_NEAR(meters(2 * reach.end_half_width) / std::sqrt(discharge), 7.2, 0.1);
        std::vector<Vec3f> points(400);
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = reach.middle_at(static_cast<float>(i) / 399);
        const double slope = (reach.start_level - reach.end_level) / meters(reach.length);
        if (slope < 0.0003 || slope > 0.005)
            sinuosities.at(slope < 0.0003 ? 0 : 1) += Vec2(length_of(points) / reach.length, 1);
    }
    EXPECT_GT(sinuosities[0].x / sinuosities[0].y, 1.3);
    EXPECT_LT(sinuosities[1].x / sinuosities[1].y, 1.2);
    EXPECT_GT(geography.world().waters.arms.size(), 20U);
}

TEST(Geography, LakesAreLevelAndHeldByTheirShores) {
    const Shape shape(world_settings(9, 256));
    const std::vector<LakeOutline> lakes = lake_outlines(shape);
    EXPECT_EQ(lake_count(shape), lakes.size());
    ASSERT_GT(lakes.size(), 100U);
    EXPECT_GT(std::ranges::count(lakes, false, &LakeOutline::has_outlet), 0);
    // Along lines out of each lake, water ends only where the ground rises through its level.
    std::size_t shores = 0;
    std::size_t walls = 0;
    for (const LakeOutline& lake : std::span(lakes).first(100)) {
        const Vec2 place = lake.polygons[0][0][0];
        const glm::dmat3 axes = local_axes(direction_at(place.x, place.y));
        std::vector<Vec3f> line(4000);
        for (std::size_t i = 0; i < line.size(); ++i)
            line[i] =
                normalize(axes * Vec3(Vec2(0.6, 0.8) * (static_cast<double>(i) - 2000) * 5e-6, 1));
        const GroundSamples ground(shape, line);
        const auto is_wet = [&](std::size_t i) {
            return ground.water[i].lake_share(ground.heights[i], 0) > 0;
        };
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (is_wet(i) == is_wet(i - 1)) continue;
            const auto [wet, dry] = is_wet(i) ? std::pair(i, i - 1) : std::pair(i - 1, i);
            ++shores;
            walls += meters(ground.water[wet].level -
                            shape.surface(ground.heights[dry], ground.water[dry])) > 1
                         ? 1U
                         : 0U;
        }
    }
    EXPECT_GT(shores, 150U);
    EXPECT_EQ(walls, 0U) << "of " << shores;
}

TEST(Geography, NoStepShowsAtTheCubesEdgesOrThePoles) {
    PlanetSettings settings = world_settings(10, 256);
    settings.geography->land = 1;
    const Shape shape(settings);
    // Great circles through the poles, along the cube's edges and through its corners, in steps of
    // 100 m.
    for (const Vec3& axis :
         {Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(1, 0, 1), Vec3(0, 1, -1), Vec3(0.3, 0.5, 0.8)}) {
        const glm::dmat3 axes = local_axes(normalize(axis));
        std::vector<Vec3f> circle(400000);
        for (std::size_t i = 0; i < circle.size(); ++i)
            circle[i] = axes * Vec3(std::cos(static_cast<double>(i) * pi / 200000),
                                    std::sin(static_cast<double>(i) * pi / 200000), 0);
        std::vector<float> heights(circle.size());
        shape.ground(circle, heights);
        float largest = 0;
        std::size_t at = 0;
        for (std::size_t i = 1; i < heights.size(); ++i) {
            if (std::abs(heights[i] - heights[i - 1]) > largest)
                std::tie(largest, at) = std::pair(std::abs(heights[i] - heights[i - 1]), i);
        }
        // A cliff comes apart into small steps, and a seam would not.
        std::vector<Vec3f> between(51);
        for (std::size_t i = 0; i < between.size(); ++i)
            between[i] = normalize(
                glm::mix(Vec3(circle[at - 1]), Vec3(circle[at]), static_cast<double>(i) / 50));
        const GroundSamples close(shape, between);
        for (std::size_t i = 1; i < between.size(); ++i)
            EXPECT_LT(std::abs(close.heights[i] - close.heights[i - 1]), 0.2 * largest);
    }
}

TEST(Geography, RiversFavorNoDirectionOfTheGrid) {
    PlanetSettings settings = world_settings(11, 256);
    settings.geography->land = 1;
    const Shape shape(settings);
    std::array<std::complex<double>, 2> sums;
    double count = 0;
    for (const RiverLine& river : river_lines(shape)) {
        for (std::size_t i = 6; i < river.points.size(); i += 6) {
            // Near the middles of the faces, where the grid's lines run along the axes.
            const Vec3f from = river.points[i - 6];
            const Vec3f step = river.points[i] - from;
            if (std::max(std::abs(from.x), std::abs(from.y)) < 0.9) continue;
            const double angle = std::atan2(step.z, std::abs(from.x) > 0.5 ? step.y : step.x);
            sums[0] += std::polar(1.0, 4 * angle);
            sums[1] += std::polar(1.0, 8 * angle);
            ++count;
        }
    }
    ASSERT_GT(count, 5000);
    // On an even grid the second would be 1.
    EXPECT_LT(std::abs(sums[0]) / count, 0.1);
    EXPECT_LT(std::abs(sums[1]) / count, 0.1);
}

double share_alike(const Shape& a, const Shape& b, const std::function<bool(float, float)>& alike) {
    const GroundSamples first(a, survey_directions());
    const GroundSamples second(b, survey_directions());
    double count = 0;
    for (std::size_t i = 0; i < first.heights.size(); ++i)
        count += alike(first.heights[i], second.heights[i]) ? 1 : 0;
    return count / 65536;
}

TEST(Geography, ADraftHasTheSameCoasts) {
    const PlanetSettings settings = world_settings(12, 256);
    EXPECT_GT(share_alike(Shape(settings), Shape(drafted(settings)),
                          [](float a, float b) { return (a > 0) == (b > 0); }),
              0.97);
}

TEST(Geography, MovingTheSeaKeepsTheWorld) {
    PlanetSettings flooded = world_settings(13, 128);
    flooded.ocean = {.height = 300 / 6371e3};
    const Shape usual(world_settings(13, 128));
    const Shape shape(flooded);
    EXPECT_GT(shape.sea_coverage(), usual.sea_coverage() + 0.04);
    // Of the land that is left.
    EXPECT_GT(share_alike(usual, shape,
                          [&](float a, float b) {
                              return !shape.is_sea(b) && meters(std::abs(a - b)) < 50;
                          }),
              0.95 * (1 - shape.sea_coverage()));
    flooded.ocean = {.coverage = 0.5};
    EXPECT_NEAR(Shape(flooded).sea_coverage(), 0.5, 0.02);
}

TEST(Geography, EachSliderDoesWhatItSays) {
    const auto with = [](double GeographySettings::* key, double value) {
        PlanetSettings settings = world_settings(14);
        *settings.geography.*key = value;
        return Shape(settings);
    };
    for (const double land : {0.1, 0.3, 0.8})
        EXPECT_NEAR(1 - with(&GeographySettings::land, land).sea_coverage(), land, 0.03);
    EXPECT_GT(with(&GeographySettings::mountains, 2).highest(),
              1.3 * with(&GeographySettings::mountains, 0.6).highest());
    EXPECT_GT(with(&GeographySettings::age, 0).highest(),
              1.2 * with(&GeographySettings::age, 1).highest());
    EXPECT_GT(river_lines(with(&GeographySettings::rivers, 0.8)).size(),
              2 * river_lines(with(&GeographySettings::rivers, 0.1)).size());
    EXPECT_TRUE(river_lines(with(&GeographySettings::rivers, 0)).empty());
    const Shape dry = with(&GeographySettings::rain, 0);
    EXPECT_TRUE(river_lines(dry).empty() && lake_outlines(dry).empty());
}

TEST(Geography, EveryEndOfEveryRangeGivesAWorld) {
    for (const Field& field : geography_table().fields) {
        if ((field.type != FieldType::number && field.type != FieldType::integer) ||
            field.key == "seed" || field.key == "resolution")
            continue;
        for (const double end : {field.range.low, field.range.high}) {
            PlanetSettings settings = world_settings(15, 16);
            field.set(&*settings.geography, field.type == FieldType::integer
                                                ? Value(static_cast<std::int64_t>(end))
                                                : Value(end));
            const Planet planet(settings);
            EXPECT_LT(meters(planet.shape().highest() - planet.shape().lowest()), 60000)
                << field.key << end;
            EXPECT_THAT(rivers_geojson(planet) + lakes_geojson(planet),
                        testing::Not(HasSubstr("nan")))
                << field.key << end;
        }
    }
}

TEST(Geography, ASmallWorldIsAnEarthWithItsReliefExaggerated) {
    PlanetSettings small = world_settings(16);
    small.radius = 50;
    const Shape toy(small);
    const Shape real(world_settings(16));
    EXPECT_GT(share_alike(toy, real, [](float a, float b) { return (a > 0) == (b > 0); }), 0.99);
    EXPECT_GT(toy.highest(), 10 * real.highest());
    EXPECT_EQ(river_lines(toy).size(), river_lines(real).size());
}

TEST(Geography, AnImageKeepsItsHeightsUnlessItIsEroded) {
    PlanetSettings settings = earth_settings();
    const HeightMap map(settings.geography->loaded_image);
    const auto share_kept = [&] {
        const GroundSamples ground(Shape(settings), survey_directions());
        double land = 0;
        double kept = 0;
        for (std::size_t i = 0; i < ground.heights.size(); ++i) {
            const double given = 20000 * map(survey_directions()[i]) - 11000;
            land += given > 0 ? 1 : 0;
            kept += given > 0 && std::abs(meters(ground.heights[i]) - given) < 5 ? 1 : 0;
        }
        return kept / land;
    };
    // The rest is rivers' beds and lakes' shores.
    EXPECT_GT(share_kept(), 0.9);
    settings.geography->erosion = 1;
    EXPECT_LT(share_kept(), 0.3);
}

TEST(Geography, PropsKeepOutOfWaterAndTownsLikeBanks) {
    PlanetSettings settings = world_settings(17);
    settings.radius = 50;
    settings.population = {
        .groups = {
            {.kind = GroupKind::city, .count = 1500, .scale = 0.02, .zone = 0, .clumping = 0},
            {.kind = GroupKind::forest, .count = 6000, .scale = 0.05, .zone = 0}}};
    const Planet planet(settings);
    std::array<Vec2, 2> beside{};
    for (const PlacedElement& element : populate(planet).elements) {
        EXPECT_FALSE(element.is_short());
        for (const Prop& prop : element.props) {
            const glm::dmat3 axes = local_axes(prop.direction);
            std::vector<Vec3f> places{prop.direction};
            for (const Vec2& way : {Vec2(1, 0), Vec2(-0.5, 0.8), Vec2(-0.5, -0.8)})
                places.emplace_back(normalize(axes * Vec3(way * (0.9 * prop.radius), 1)));
            const GroundSamples ground(planet.shape(), places);
            for (std::size_t i = 0; i < places.size(); ++i)
                ASSERT_GT(ground.heights[i], ground.water[i].level);
            beside.at(element.group) +=
                Vec2(ground.water[0].is_lake || ground.water[0].to_bank < 0.005 ? 1 : 0, 1);
        }
    }
    EXPECT_GT(beside[0].x / beside[0].y, 0.7);
    EXPECT_LT(beside[1].x / beside[1].y, 0.4);
}

TEST(Geography, RiversAndLakesArePaintedAndMeshedAsWater) {
    const Planet planet(drafted(make_preset("tectonic", 18, {.warmth = 2})));
    const RiverLine river = river_lines(planet.shape()).front();
    const GroundSamples ground(planet.shape(), river.points);
    const std::vector<Material> materials = planet.materials(river.points);
    std::vector<float> surfaces(river.points.size());
    planet.shape().heights(river.points, Sea::inland_only, surfaces);
    for (std::size_t i = 0; i + 1 < materials.size(); ++i) {
        EXPECT_EQ(materials[i].biome, ground.water[i].is_lake ? Biome::lake : Biome::river);
        EXPECT_GT(materials[i].color.rgb.b, 2 * materials[i].color.rgb.r);
        EXPECT_EQ(surfaces[i], ground.water[i].level);
    }
}

TEST(Contours, ARingHasItsHoleAndTheRightArea) {
    ValueGrid grid{{-2, -2}, Vec2(0.02), 201, 201};
    for (std::size_t i = 0; i < grid.columns * grid.rows; ++i)
        grid.values.push_back(static_cast<float>(0.25 - std::abs(length(grid.point(i)) - 1)));
    const std::vector<Polygon> polygons = polygons_above_zero(grid);
    ASSERT_EQ(polygons.size(), 1U);
    ASSERT_EQ(polygons[0].size(), 2U);
    EXPECT_EQ(polygons[0][1].front(), polygons[0][1].back());
    EXPECT_NEAR(area_of({polygons[0][0]}) / (degree * degree), pi * 1.25 * 1.25, 0.01);
    EXPECT_NEAR(area_of({polygons[0][1]}) / (degree * degree), -pi * 0.75 * 0.75, 0.01);
}

}  // namespace
}  // namespace nebula::test
