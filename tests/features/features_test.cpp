#include "planet/features/features.h"

#include "features/feature_support.h"
#include "planet/geography/geography.h"
#include "planet/settings/strokes.h"

namespace nebula::test {
namespace {

TEST(Features, EachHasItsLandformsShapeAtThePolesAndAcrossLongitude180) {
    for (const Vec2 at : {Vec2(10, 20), Vec2(0, 90), Vec2(77, -90), Vec2(180, 0), Vec2(-179, 45)}) {
        const auto made = [&](const char* kind, double height) {
            return planet_of(
                smooth_planet +
                feature_text(kind, fmt::format("at = [{}, {}]\nsize = '100 m'\nheight = '{} m'",
                                               at.x, at.y, height)));
        };
        // The least and the greatest around a ring.
        const auto ring = [&](const Planet& planet, double share) {
            Vec2 range(HUGE_VAL, -HUGE_VAL);
            for (int turn = 0; turn < 360; turn += 2) {
                const double height = height_at(planet, beside(at, 0.1 * share, turn));
                range = {std::min(range.x, height), std::max(range.y, height)};
            }
            return range;
        };
        const PlanetPointer volcano = made("volcano", 40);
        EXPECT_NEAR(volcano->shape().highest() * 1000, 40, 2);
        EXPECT_LT(ring(*volcano, 0).x, ring(*volcano, 0.09).y - 2) << "a caldera";
        EXPECT_LT(ring(*volcano, 0.55).y, 20) << "a concave cone";
        EXPECT_GT(ring(*volcano, 0.4).y - ring(*volcano, 0.4).x, 2) << "furrows";
        const PlanetPointer crater = made("crater", -20);
        EXPECT_NEAR(ring(*crater, 0).x, -20, 0.5);
        EXPECT_GT(ring(*crater, 0.69).x, 2) << "a raised rim";
        EXPECT_EQ(ring(*made("crater", 20), 0.3), ring(*crater, 0.3));
        for (const char* kind :
             {"volcano", "crater", "range", "canyon", "island", "continent", "lake", "flatten"})
            EXPECT_EQ(ring(*made(kind, 20), 1.001), Vec2(0)) << kind;
    }
}

TEST(Features, APathFollowsGreatCirclesOverThePoleAndAcrossLongitude180) {
    const auto canyon = [](const char* path) {
        return planet_of(
            smooth_planet +
            feature_text("canyon", fmt::format("path = {}\nsize = 0.05\nheight = '-10 m'", path)));
    };
    const PlanetPointer across = canyon("[[170, 0], [-170, 0]]");
    EXPECT_LT(height_at(*across, direction_at(180, 0)), -7);
    EXPECT_EQ(height_at(*across, direction_at(0, 0)), 0);
    const PlanetPointer over = canyon("[[0, 60], [180, 60]]");
    EXPECT_LT(height_at(*over, {0, 0, 1}), -7);
    EXPECT_EQ(height_at(*over, direction_at(90, 60)), 0);
}

TEST(Features, WithoutAGeographyNothingChangesBeyondTheirEdge) {
    const std::vector<Vec3f> directions = random_directions(20000);
    for (const std::string& base : {hilly_planet, hilly_planet + "[climate]\n[ground]\n"}) {
        const PlanetPointer before = planet_of(base);
        const std::vector<float> heights = GroundSamples(before->shape(), directions).heights;
        const std::vector<Material> colors = before->materials(directions);
        std::string text = base;
        for (const char* kind :
             {"crater", "range", "canyon", "island", "continent", "lake", "flatten", "volcano"})
            text += feature_text(kind, "at = [30, 10]\nsize = 0.4\nheight = 0.2\ntint = '#ff0000'");
        const PlanetPointer after = planet_of(
            text +
            "[brush]\nstrokes = ['raise 0.4 0.1 30,10', 'sea 0.4 30,10', 'smooth 0.4 1 30,10']");
        const std::vector<float> changed = GroundSamples(after->shape(), directions).heights;
        const std::vector<Material> painted = after->materials(directions);
        EXPECT_EQ(after->shape().sea_level(), before->shape().sea_level());
        int within = 0;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            // Colors follow slopes, which are taken over a short way.
            const double angle = std::acos(dot(Vec3(directions[i]), direction_at(30, 10)));
            within += changed[i] != heights[i] ? 1 : 0;
            ASSERT_TRUE(angle < 0.4 || changed[i] == heights[i]);
            ASSERT_TRUE(angle < 0.41 || painted[i].color == colors[i].color);
        }
        EXPECT_GT(within, 600);
    }
}

TEST(Features, AnIslandRisesFromTheSeaAndALakeIsLevelAndHeldIn) {
    const std::string sea = smooth_planet + "[ocean]\nheight = '30 m'\n";
    EXPECT_THAT(
        height_at(
            *planet_of(sea + feature_text("island", "at = [0, 0]\nsize = 0.2\nheight = '10 m'")),
            {1, 0, 0}),
        testing::AllOf(testing::Gt(34), testing::Lt(44)));
    const PlanetPointer planet =
        planet_of(hilly_planet + feature_text("lake", "at = [40, 0]\nsize = 0.3\nheight = '5 m'"));
    const float level =
        GroundSamples(planet->shape(), std::vector{direction_at(40, 0)}).water[0].level;
    EXPECT_NEAR(height_at(*planet, direction_at(40, 0)), 1000 * level - 5, 0.01);
    for (int turn = 0; turn < 360; turn += 5) {
        std::vector<Vec3> ray(3000);
        for (std::size_t i = 0; i < ray.size(); ++i)
            ray[i] = beside({40, 0}, 1e-4 * static_cast<double>(i), turn);
        const GroundSamples ground(planet->shape(), ray);
        for (std::size_t i = 1; i < ray.size(); ++i) {
            const bool was_wet = ground.water[i - 1].level > ground.heights[i - 1];
            ASSERT_TRUE(!was_wet || (ground.water[i].is_lake && ground.water[i].level == level))
                << turn;
        }
    }
}

TEST(Features, APadIsLevelToACentimeterOnAnEarthSizedGround) {
    const std::string earth =
        "[planet]\nradius = 6371000\n[[layer]]\nstrength = '3 km'\nfrequency = 300\n[ground]\n";
    const PlanetPointer planet =
        planet_of(earth + feature_text("flatten", "at = [12, 34]\nsize = '50 m'\nheight = '2 m'"));
    const PlanetPointer bare = planet_of(earth);
    const double level = height_at(*bare, direction_at(12, 34)) + 2;
    double roughest = 0;
    for (int turn = 0; turn < 360; turn += 10) {
        const Vec3 within = beside({12, 34}, (turn % 34) / 6371000.0, turn);
        EXPECT_NEAR(height_at(*planet, within), level, 0.01);
        roughest = std::max(roughest, std::abs(height_at(*bare, within) + 2 - level));
        const Vec3 outside = beside({12, 34}, 50.5 / 6371000, turn);
        EXPECT_EQ(height_at(*planet, outside), height_at(*bare, outside));
    }
    EXPECT_GT(roughest, 1);
}

TEST(Features, AnImageHasNorthUpAndTurnsCounterclockwise) {
    const Workspace folder;
    // Only its northeast quarter is white.
    std::string picture = "P2 8 8 1\n";
    for (int i = 0; i < 64; ++i) picture += i % 8 >= 4 && i < 32 ? "1 " : "0 ";
    folder.write("quarter.pgm", picture);
    for (const int turn : {0, 90}) {
        const PlanetPointer planet = open_planet(
            disk_sources(),
            folder.write(
                "p.toml",
                smooth_planet +
                    feature_text("image", fmt::format("image = 'quarter.pgm'\nat = [50, 40]\nsize "
                                                      "= 0.1\nheight = '8 m'\nturn = {}",
                                                      turn))));
        for (const int way : {45, 135, 225, 315})
            EXPECT_NEAR(height_at(*planet, beside({50, 40}, 0.06, way)), way == 45 + turn ? 8 : 0,
                        0.01);
    }
}

TEST(Features, HaveTheSameBitsEverywhereAndInAnyBatch) {
    std::string text = "[geography]\nresolution = 40\n[ground]\n[planet]\nradius = 5000\n";
    int longitude = 0;
    for (const char* kind :
         {"volcano", "crater", "range", "canyon", "island", "continent", "lake", "flatten"}) {
        text += feature_text(kind, fmt::format("at = [{}, 10]\nsize = 0.5", longitude += 30));
        text +=
            feature_text(kind, fmt::format("path = [[{}, -50], [0, 60]]\nsize = 0.019", longitude));
    }
    text +=
        "[brush]\nstrokes = ['land 0.3 -60,0 -90,40', 'smooth 0.2 0.5 0,0 50,0', 'lower 0.3 0.01 "
        "0,-70']";
    const std::vector<Vec3f> directions = random_directions(3000);
    expect_same_bits_everywhere(
        [&] { return bytes_of(GroundSamples(planet_of(text)->shape(), directions).heights); });
    const PlanetPointer planet = planet_of(text);
    const std::vector<float> together = GroundSamples(planet->shape(), directions).heights;
    for (std::size_t i = 0; i < 600; ++i)
        ASSERT_EQ(GroundSamples(planet->shape(), std::span(directions).subspan(i, 1)).heights[0],
                  together[i]);
}

TEST(Features, AGeographyMakesAWorldOfASketchAndItsRiversAndRainAnswerToARange) {
    const std::string sketch =
        "[planet]\nradius = 6371000\n[climate]\n[geography]\nland = 0\nmountains = 0\nresolution = "
        "96\n"
        "[brush]\nstrokes = ['land 2600km 0,30 0,55', 'sea 600km 0,15 0,20']\n";
    const PlanetPointer plain = planet_of(sketch);
    EXPECT_GT(height_at(*plain, direction_at(0, 45)), 0);
    EXPECT_LT(height_at(*plain, direction_at(0, 18)), 0);
    EXPECT_LT(height_at(*plain, direction_at(90, 0)), 0);
    EXPECT_GT(plain->shape().geography()->courses().reaches().size(), 200U);

    const PlanetPointer ranged = planet_of(
        sketch +
        feature_text("range", "path = [[0, 36], [0, 58]]\nsize = '450 km'\nheight = '5 km'"));
    const auto rain = [](const Planet& planet, double longitude) {
        return planet.shape().climate()->summary_at({longitude, 48}, 0).rain;
    };
    EXPECT_LT(rain(*ranged, 9) / rain(*ranged, -4), 0.7 * rain(*plain, 9) / rain(*plain, -4))
        << "the westerlies leave a dry lee";
    int outward = 0;
    int inward = 0;
    for (const Reach& reach : ranged->shape().geography()->courses().reaches()) {
        const Vec2 place = place_of_direction(reach.start);
        if (std::abs(place.x) > 1.5 && std::abs(place.x) < 4.5 && place.y > 38 && place.y < 56)
            ++(reach.along.y * place.x > 0 ? outward : inward);
    }
    EXPECT_GT(outward, 5 * inward + 10);
}

TEST(Features, OnAGeographyALargeOneKeepsItsHeightAndACacheKnowsIt) {
    const Workspace folder;
    const auto cache = disk_cache(folder.path("cache"));
    const std::string world =
        "[planet]\nradius = 3390000\n[geography]\nsea = false\nrain = 0\nresolution = 100\n";
    const Shape bare(planet_of(world)->settings(), {}, cache.get());
    for (const double height : {21000, 12000}) {
        const PlanetPointer planet = planet_of(
            world + feature_text("volcano",
                                 fmt::format("at = [-134, 18.6]\nsize = '300 km'\nheight = '{} m'",
                                             height)));
        const std::vector summit{beside({-134, 18.6}, 0.012, 0)};
        const std::vector<float> found = GroundSamples(planet->shape(), summit).heights;
        EXPECT_NEAR((found[0] - GroundSamples(bare, summit).heights[0]) * 3390000, height,
                    0.1 * height);
        EXPECT_EQ(GroundSamples(Shape(planet->settings(), {}, cache.get()), summit).heights, found);
    }
}

TEST(Features, BadOnesGetErrorsThatNameTheCause) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {feature_text("volcano", "size = 0.1"), "has no place"},
             {feature_text("volcano", "at = [0, 0]"), "size is missing"},
             {feature_text("volcano", "at = [18.6, -134]\nsize = 0.1"), "latitude from -90 to 90"},
             {feature_text("volcano", "at = [1, 2, 3]\nsize = 0.1"), "a longitude and then"},
             {feature_text("volcano", "at = [nan, 0]\nsize = 0.1"), "a longitude and then"},
             {feature_text("volcano", "at = [0, 0]\nsize = '300 km'"), "that is 300 radii"},
             {feature_text("volcano", "at = [0, 0]\nsize = 0"), "size is 0"},
             {feature_text("vulcano", "at = [0, 0]\nsize = 0.1"), "volcano"},
             {feature_text("range", "at = [0, 0]\npath = [[1, 1]]\nsize = 0.1"), "keep one"},
             {feature_text("range", "path = []\nsize = 0.1"), "choose places"},
             {feature_text("range", "path = [[0, 0], [180, 0]]\nsize = 0.1"), "opposite sides"},
             {feature_text("image", "at = [0, 0]\nsize = 0.1"), "needs both"},
             {"[brush]\nstrokes = [\n'raise 0.1 0.1 0,0',\n'raise 0.1 10,20']",
              ":6:1: this stroke is wrong, since it has no height"},
             {"[brush]\nstrokes = ['rise 0.1 0.1 0,0']", "raise"},
             {"[brush]\nstrokes = ['land 0.1 0,91']", "latitude from -90 to 90"},
             {"[[color.material]]\nmask = 'nothing'", "no layer or feature is named"},
             {"[[landmark]]\nname = 'A'\nat = [0, 0]\n[[landmark]]\nname = 'A'\nat = [0, 0]",
              "another landmark"}})
        EXPECT_THAT(error_of([&, text = text] { planet_of(smooth_planet + text); }),
                    HasSubstr(message));
}

TEST(Strokes, AreReadAsPeopleTypeThemAndDoWhatTheySay) {
    EXPECT_EQ(stroke_text(parse_stroke("  Raise 40 km  500 m 10, 20\t11 ,20.5 ", 6371000), 6371000),
              "raise 40km 500m 10,20 11,20.5");
    const auto with = [](const std::string& planet, const char* strokes) {
        return planet_of(planet + "[brush]\nstrokes = [" + strokes + "]\n");
    };
    const PlanetPointer raised =
        with(smooth_planet, "'raise 100m 5m 0,0 20,0 0,0', 'lower 100m 2m 20,0'");
    EXPECT_NEAR(height_at(*raised, direction_at(7, 0)), 5, 1e-3) << "one stroke counts once";
    EXPECT_NEAR(height_at(*raised, direction_at(20, 0)), 3, 1e-3);
    const std::vector<Vec3f> middle{direction_at(0, 0)};
    EXPECT_EQ(to_hex(with(smooth_planet, "'paint 0.1 #123456 1 0,0'")->materials(middle)[0].color),
              "#123456");

    const std::string bumpy = smooth_planet + "[[layer]]\nstrength = 0.01\nfrequency = 40\n";
    const auto bumps = [](const Planet& planet) {
        double sum = 0;
        for (int i = 0; i < 100; ++i)
            sum += std::abs(height_at(planet, direction_at(0.1 * i, 0)) -
                            height_at(planet, direction_at(0.1 * i + 0.1, 0)));
        return sum;
    };
    EXPECT_LT(bumps(*with(bumpy, "'smooth 0.1 1 0,0 10,0'")), 0.15 * bumps(*planet_of(bumpy)));
}

TEST(Features, ACacheLaysSmallOnesOnTheShapeThatItHas) {
    PlanetCache cache;
    const std::string world = "[geography]\nresolution = 32\n";
    const auto shape_of = [&](const std::string& text) {
        return cache.shape(std::make_shared<PlanetSettings>(planet_of(text)->settings()));
    };
    const std::string small = world + feature_text("crater", "at = [0, 0]\nsize = 0.015");
    const auto first =
        shape_of(world + feature_text("volcano", "at = [0, 0]\nsize = 0.015\nheight = 0.5"));
    const auto second = shape_of(small);
    EXPECT_TRUE(second->shares_base(*first));
    EXPECT_FALSE(
        shape_of(world + feature_text("crater", "at = [0, 0]\nsize = 0.2"))->shares_base(*first));
    const PlanetPointer fresh = planet_of(small);
    EXPECT_EQ(second->highest(), fresh->shape().highest());
    const std::vector places{direction_at(0, 0), direction_at(0.5, 0), direction_at(5, 0)};
    EXPECT_EQ(GroundSamples(*second, places).heights,
              GroundSamples(fresh->shape(), places).heights);
}

}  // namespace
}  // namespace nebula::test
