#include <nebula/nebula.h>

#include "bake/tiles/tile.h"
#include "document/settings_writer.h"
#include "ground/true_worlds.h"
#include "planet/shape/ray_cast.h"

namespace nebula::test {
namespace {

std::vector<Vec3> walk_from(const Vec3& start, const Vec2& step, int count,
                            double radius = earth_meters) {
    std::vector<Vec3> places;
    places.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        places.push_back(beside(start, step * static_cast<double>(i), radius));
    return places;
}

// A stair is a run of equal heights and then a jump. Directions in floats would give runs of four.
TEST(FineGround, HeightsTenCentimetersApartShowNoStairs) {
    const PlanetPointer planet = true_earth();
    std::vector<Vec3> starts{scenic_place(*planet),
                             {0, 0, 1},
                             beside(normalize(Vec3(1, 1, 1)), {-10, -5}),
                             beside(normalize(Vec3(-1, 1, 0.3)), {-10, 0})};
    for (const Vec3f& direction : random_directions(40))
        starts.push_back(normalize(Vec3(direction)));
    for (const Vec3& start : starts) {
        const std::vector<double> heights =
            heights_at(*planet, walk_from(start, {0.09, 0.0436}, 300));
        int repeats = 0;
        for (std::size_t i = 3; i < heights.size(); ++i) {
            repeats += heights[i] == heights[i - 1] ? 1 : 0;
            // A sharp crest bends one way. A stair bends one way and straight back.
            const auto bend = [&](std::size_t at) {
                return heights[at] - 2 * heights[at - 1] + heights[at - 2];
            };
            if (bend(i) * bend(i - 1) > 0) continue;
            ASSERT_LT(std::min(std::abs(bend(i)), std::abs(bend(i - 1))), 0.03);
        }
        EXPECT_LT(repeats, 45);
    }
}

TEST(FineGround, ItHasBumpsOfAFewCentimeters) {
    const PlanetPointer planet = planet_of("[planet]\nradius = '6371 km'\n[ground]");
    const std::vector<double> heights =
        heights_at(*planet, walk_from(direction_at(20, 35), {0.03, 0}, 400));
    int turns = 0;
    for (std::size_t i = 3; i < heights.size(); ++i) {
        const auto bend = [&](std::size_t at) {
            return heights[at] - 2 * heights[at - 1] + heights[at - 2];
        };
        turns += bend(i) * bend(i - 1) < 0 && std::abs(bend(i)) > 1e-4 ? 1 : 0;
    }
    EXPECT_GT(turns, 100);
}

TEST(FineGround, DunesKeepOutOfTheSea) {
    const auto heights = [](const std::string& more) {
        return heights_at(*planet_of("[planet]\nradius = '6371 km'\n[ground]\n" + more),
                          walk_from({1, 0, 0}, {9, 0}, 100));
    };
    const std::string sea = "\n[ocean]\nheight = '300 m'";
    EXPECT_NE(heights("dunes = 1"), heights(""));
    EXPECT_EQ(heights("dunes = 1" + sea), heights(sea));
}

TEST(FineGround, APlaceHasOneHeightWhateverIsAskedBesideIt) {
    const PlanetPointer planet = true_earth();
    const std::vector<Vec3> places = walk_from(scenic_place(*planet), {7, 3}, 900);
    const std::vector<double> together = heights_at(*planet, places);
    for (std::size_t i = 0; i < places.size(); i += 7)
        ASSERT_EQ(heights_at(*planet, {places[i]})[0], together[i]) << i;
}

TEST(FineGround, ItHasTheSameBitsEverywhere) {
    const PlanetPointer planet = planet_of(
        "[planet]\nradius = '900 km'\n[[layer]]\nstrength = '9 km'\nfrequency = "
        "20\n[ground]\ncraters = 0.5\ndunes = 0.6");
    expect_same_bits_everywhere([&] {
        return bytes_of(heights_at(*planet, walk_from(direction_at(44, 35), {11, 5}, 9000, 9e5)));
    });
}

TEST(FineGround, SlopesAndRaysFollowTheGroundUnderfoot) {
    const PlanetPointer planet = true_earth();
    const std::vector<Vec3> places = walk_from(scenic_place(*planet), {31, 17}, 100);
    std::vector<Vec3f> normals(places.size());
    planet->shape().local_normals(places, normals);
    double steepest = 0;
    double misses = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const auto h = heights_at(
            *planet, {beside(places[i], {-0.25, 0}), beside(places[i], {0.25, 0}),
                      beside(places[i], {0, -0.25}), beside(places[i], {0, 0.25}), places[i]});
        const double slope = std::atan(std::hypot(h[1] - h[0], h[3] - h[2]) / 0.5) / degree;
        steepest = std::max(steepest, slope);
        misses += std::abs(slope_of(normals[i], places[i]) - slope) / 100;
        const auto hit = cast_ray(planet->shape(), Sea::drained,
                                  places[i] * (1 + (h[4] + 2) / earth_meters), -places[i], 1);
        ASSERT_TRUE(hit);
        EXPECT_NEAR((length(*hit) - 1) * earth_meters, h[4], 0.002);
    }
    EXPECT_GT(steepest, 20);
    EXPECT_LT(misses, 1.5);
}

TEST(FineGround, ALibraryPatchsNormalsAgreeWithItsTriangles) {
    const PlanetSettings settings = make_preset("tectonic", 3);
    const Vec3 place = scenic_place(Planet(settings));
    nebula_patch patch{static_cast<int>(face_of(place)), 0, 0, 0};
    while (patch.level < 13) {
        const TileKey key{
            static_cast<std::uint32_t>(patch.face), static_cast<std::uint32_t>(patch.level),
            static_cast<std::uint32_t>(patch.column), static_cast<std::uint32_t>(patch.row)};
        const TileKey child =
            std::ranges::min({key.child(0), key.child(1), key.child(2), key.child(3)}, {},
                             [&](const TileKey& one) { return distance(one.middle(), place); });
        patch = {patch.face, patch.level + 1, static_cast<int>(child.column),
                 static_cast<int>(child.row)};
    }
    nebula_planet* planet = nullptr;
    nebula_mesh* mesh = nullptr;
    ASSERT_EQ(nebula_planet_read(write_settings(planet_file_table(), &settings).c_str(), nullptr,
                                 nullptr, &planet, nullptr),
              NEBULA_OK);
    ASSERT_EQ(nebula_planet_mesh(planet, &patch, 65, NEBULA_GROUND, &mesh, nullptr), NEBULA_OK);
    const auto at = [](const float* values, std::size_t vertex) {
        return Vec3(values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]);
    };
    std::vector<Vec3> facets_around(mesh->vertex_count, Vec3(0));
    for (std::size_t i = 0; i < mesh->triangle_count; ++i) {
        const std::span corners(mesh->triangles + 3 * i, 3);
        const Vec3 first = at(mesh->positions, corners[0]);
        for (const std::uint32_t corner : corners)
            facets_around[corner] += cross(at(mesh->positions, corners[1]) - first,
                                           at(mesh->positions, corners[2]) - first);
    }
    double apart = 0;
    double slope = 0;
    for (std::size_t i = 0; i < mesh->vertex_count; ++i) {
        apart += slope_of(normalize(facets_around[i]), at(mesh->normals, i));
        slope += slope_of(normalize(facets_around[i]), normalize(at(mesh->positions, i)));
    }
    EXPECT_GT(slope / static_cast<double>(mesh->vertex_count), 10);
    EXPECT_LT(apart, 0.15 * slope);
    nebula_mesh_free(mesh);
    nebula_planet_free(planet);
}

TEST(TrueScale, EveryPresetWithASurfaceGetsRealSizes) {
    for (const std::string& name : preset_names()) {
        const PlanetSettings settings = make_preset(name, 2, {.radius = earth_meters});
        if (!settings.has_terrain()) continue;
        const Shape shape(settings);
        ASSERT_NE(shape.fine(), nullptr) << name;
        // Mars has 30 km from its lowest to its highest, and Vesta 41.
        const double relief = (shape.highest() - shape.lowest()) * earth_meters;
        EXPECT_TRUE(relief > 5000 && relief < 46000) << name << ' ' << relief;
        EXPECT_LT(
            settings.atmosphere.value_or(AtmosphereSettings{.height = 0}).height * earth_meters,
            100000)
            << name;
        EXPECT_LT(settings.clouds.value_or(CloudSettings{.height = 0}).height * earth_meters, 12000)
            << name;
        EXPECT_LT(settings.color.water.wave_size * earth_meters, 30) << name;
        const PlanetPointer reread = planet_of(write_settings(planet_file_table(), &settings));
        EXPECT_TRUE(same_settings(planet_file_table(), &settings, &reread->settings())) << name;
    }
    EXPECT_FALSE(make_preset("earth", 2).ground);
}

TEST(TrueScale, ALengthMayHaveAUnit) {
    const std::string air = "\n[atmosphere]\nheight = ";
    EXPECT_EQ(
        planet_of("[planet]\nradius = '400 km'" + air + "'8 km'")->settings().atmosphere->height,
        0.02);
    EXPECT_EQ(planet_of("[planet]\nradius = 50" + air + "'0.02'")->settings().atmosphere->height,
              0.02);
    EXPECT_THAT(error_of([&] { planet_of(air + "'8 km'"); }), HasSubstr("needs a radius"));
    EXPECT_THAT(error_of([&] { planet_of("[planet]\nradius = 50" + air + "'8 km'"); }),
                HasSubstr("that is 160 radii"));
    EXPECT_THAT(error_of([&] { planet_of("[planet]\nradius = 50" + air + "'8 kg'"); }),
                HasSubstr("km"));
}

}  // namespace
}  // namespace nebula::test
