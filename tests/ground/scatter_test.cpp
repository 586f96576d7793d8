#include "population/scatter/scatter.h"

#include <set>

#include "ground/true_worlds.h"
#include "scene/planets/planet_notices.h"

namespace nebula::test {
namespace {

Vec3 find_forest(const Planet& planet) {
    const std::vector<Vec3f> places = random_directions(3000);
    const std::vector<Material> materials =
        planet.materials(places, Sea::filled, 200 / earth_meters);
    const auto densest = std::ranges::max_element(
        materials, {}, [](const Material& one) { return one.cover.trees * (1 - one.cover.dry); });
    return normalize(Vec3(places[static_cast<std::size_t>(densest - materials.begin())]));
}

TEST(Scatter, AForestHasHundredsOfTreesThatOverlappingQueriesAgreeOn) {
    const PlanetPointer planet = true_earth();
    const Vec3 here = find_forest(*planet);
    const Vec3 there = beside(here, {60, 25});
    std::size_t trees = 0;
    std::size_t shared = 0;
    for (const ScatterKind& kind : scatter_kinds(*planet)) {
        if (kind.is_ground_cover()) continue;
        const auto in_both = [&](const Vec3& center, const Vec3& other) {
            std::set<std::tuple<double, double, float, float, std::uint32_t>> found;
            for (const Scattered& prop : scatter_near(*planet, kind, center, 100)) {
                if (distance(prop.direction, other) * earth_meters <= 100)
                    found.emplace(prop.direction.x, prop.direction.y, prop.height, prop.size,
                                  prop.id);
            }
            return found;
        };
        EXPECT_EQ(in_both(here, there), in_both(there, here)) << kind.name;
        shared += in_both(here, there).size();
        for (const Scattered& prop : scatter_near(*planet, kind, here, 100)) {
            ASSERT_EQ(heights_at(*planet, {prop.direction})[0], prop.height * earth_meters);
            if (kind.model > ScatterModel::acacia) continue;
            ++trees;
            ASSERT_TRUE(prop.size > 7 && prop.size < 45) << prop.size;
        }
    }
    EXPECT_GT(trees, 300U);
    EXPECT_GT(shared, 200U);
}

// At a corner of the cube, cells are smallest and three faces meet.
TEST(Scatter, TheDensityIsAsWrittenAllOverThePlanet) {
    const PlanetPointer planet = planet_of(
        "[planet]\nradius = '100 km'\n[ground]\n[[scatter]]\nmodel = 'oak'\nhabitat = "
        "'anywhere'\ndensity = 200\nmax_slope = 90");
    const ScatterKind kind = scatter_kinds(*planet).at(0);
    for (const Vec3& place :
         {Vec3(0, 0, 1), normalize(Vec3(1, -1, 0.2)), normalize(Vec3(-1, 1, 1))})
        EXPECT_NEAR(static_cast<double>(scatter_near(*planet, kind, place, 300).size()),
                    200 * pi * 9, 250);
    expect_same_bits_everywhere([&] {
        std::vector<Vec3> places;
        for (const Scattered& prop : scatter_near(*planet, kind, {1, 0, 0}, 300))
            places.push_back(prop.position());
        return bytes_of(places);
    });
}

TEST(Scatter, ATinyPlanetHasItsDensityAndIdleKindsAreNamed) {
    const std::string start = "[planet]\nradius = 50\n[ground]\n[[scatter]]\nmodel = 'birch'\n";
    const PlanetPointer planet =
        planet_of(start + "habitat = 'anywhere'\ndensity = 40\nmax_slope = 90");
    EXPECT_NEAR(static_cast<double>(
                    scatter_near(*planet, scatter_kinds(*planet).at(0), {1, 0, 0}, 1000).size()),
                40 * pi, 25);
    EXPECT_LT(planet->shape().lowest(), 0);
    EXPECT_THAT(planet_notices(*planet), testing::IsEmpty());
    EXPECT_THAT(planet_notices(*planet_of(start)),
                testing::ElementsAre(HasSubstr("needs a climate")));
    EXPECT_THAT(error_of([&] { planet_of(start + "[[scatter]]\nmodel = 'birch'"); }),
                HasSubstr("a name of its own"));
}

TEST(Scatter, NothingStandsInWaterOrOnACliffAndPalmsKeepToTheWarmth) {
    const PlanetPointer planet = true_earth();
    std::size_t palms = 0;
    for (const ScatterKind& kind : scatter_kinds(*planet)) {
        if (kind.is_ground_cover()) continue;
        std::vector<Vec3> places;
        for (const Scattered& prop : scatter_near(*planet, kind, scenic_place(*planet), 700))
            places.push_back(prop.direction);
        for (const Vec3f& place : random_directions(kind.model == ScatterModel::palm ? 250 : 0)) {
            for (const Scattered& prop : scatter_near(*planet, kind, normalize(Vec3(place)), 60)) {
                ++palms;
                ASSERT_LT(std::abs(place_of_direction(prop.direction).y), 50);
            }
        }
        const GroundSamples ground(planet->shape(), places);
        std::vector<Vec3f> normals(places.size());
        planet->shape().local_normals(places, normals, 2.5 / earth_meters);
        for (std::size_t i = 0; i < places.size(); ++i) {
            ASSERT_EQ(planet->shape().surface(ground.heights[i], ground.water_at(i)),
                      ground.heights[i]);
            ASSERT_LE(slope_of(normals[i], places[i]), kind.max_slope);
        }
    }
    EXPECT_GT(palms, 10U);
}

TEST(Scatter, TheCommandListsThoseNearAPlace) {
    const Workspace folder;
    folder.must_run("nebula new moon --radius 1737km --seed 1 -o m.toml");
    const std::string near = "nebula props m.toml --near -20.5,10 ";
    const auto rows = [&](const std::string& flags) {
        return std::ranges::count(folder.must_run(near + flags), '\n') - 1;
    };
    EXPECT_THAT(folder.must_run(near), HasSubstr("\nscatter,boulder,"));
    EXPECT_GT(rows("--within 0.2km"), 2 * rows("--within 100m"));
    EXPECT_GT(rows("--within 30 --small"), 10 * rows("--within 30"));
    EXPECT_THAT(folder.run("nebula props m.toml").err, HasSubstr("--near"));
    EXPECT_THAT(folder.run("nebula props m.toml --within 5m").err, HasSubstr("add --near"));
    EXPECT_THAT(folder.run(near + "--within 500km").err, HasSubstr("shorter distance"));
    EXPECT_THAT(error_of([] { planet_of("[[scatter]]\nmodel = 'oak'"); }),
                HasSubstr("add an empty [ground]"));
}

}  // namespace
}  // namespace nebula::test
