#include <algorithm>

#include "planet/paint/painter.h"
#include "planet/shape/survey.h"
#include "presets/presets.h"
#include "support/support.h"

namespace nebula::test {
namespace {

std::vector<float> heights_of(const PlanetSettings& settings, std::size_t count = 500) {
    std::vector<float> heights(count);
    HeightField(settings.layers, settings.seed).sample(random_directions(count), heights);
    return heights;
}

std::vector<float> heights_of(std::vector<Layer> layers) {
    return heights_of(PlanetSettings{.layers = std::move(layers)});
}

/// The noise n of one octave, from the difference that it makes to a fractal layer.
std::vector<double> octave_noise(std::int64_t octave) {
    const auto with =
        heights_of(std::vector<Layer>{{.strength = 1, .octaves = octave + 1, .persistence = 1}});
    const auto without =
        heights_of(std::vector<Layer>{{.strength = 1, .octaves = octave, .persistence = 1}});
    std::vector<double> noise(with.size());
    for (std::size_t i = 0; i < with.size(); ++i) noise[i] = 2.0 * (with[i] - without[i]) - 1;
    return noise;
}

TEST(Layers, FollowTheFormulasOfTheFormat) {
    const std::array noise{octave_noise(0), octave_noise(1), octave_noise(2)};
    Layer layer{.strength = -0.3,
                .octaves = 3,
                .persistence = -0.6,
                .ground_level = 0.2,
                .ridge_weight = 1.7};
    const auto fractal = heights_of(std::vector{layer});
    layer.kind = LayerKind::ridged;
    layer.clamp = true;
    const auto ridged = heights_of(std::vector{layer});
    for (std::size_t i = 0; i < fractal.size(); ++i) {
        double plain = 0;
        double ridges = 0;
        double weight = 1;
        for (std::size_t o = 0; o < 3; ++o) {
            const double v = std::pow(1 - std::abs(noise[o][i]), 2) * weight;
            plain += std::pow(-0.6, o) * (noise[o][i] + 1) / 2;
            ridges += std::pow(-0.6, o) * v;
            weight = std::clamp(v * 1.7, 0.0, 1.0);
        }
        ASSERT_NEAR(fractal[i], -0.3 * (plain - 0.2), 1e-6);
        ASSERT_NEAR(ridged[i], -0.3 * std::max(ridges - 0.2, 0.0), 1e-6);
    }
}

TEST(Layers, OneThatIsOffStillMasks) {
    Layer mask{.name = "mask", .seed = 1, .ground_level = 1};
    Layer hills{.seed = 2, .strength = 2};
    const auto mask_alone = heights_of(std::vector{mask});
    const auto hills_alone = heights_of(std::vector{hills});
    mask.enabled = false;
    hills.mask = "mask";
    const auto positive = heights_of(std::vector{mask, hills});
    hills.mask_mode = MaskMode::with_sign;
    const auto with_sign = heights_of(std::vector{mask, hills});
    ASSERT_LT(std::ranges::min(mask_alone), 0);
    for (std::size_t i = 0; i < positive.size(); ++i) {
        ASSERT_EQ(positive[i], hills_alone[i] * std::max(mask_alone[i], 0.0F));
        ASSERT_EQ(with_sign[i], hills_alone[i] * mask_alone[i]);
    }
}

TEST(Layers, NoiseDependsOnSeedsButNotOnPlaceOrName) {
    const Layer a{.name = "a", .seed = 1};
    const Layer b{.name = "b", .seed = 2};
    EXPECT_EQ(heights_of(std::vector{a, b}),
              heights_of(std::vector<Layer>{{.seed = 2}, {.seed = 1}}));
    EXPECT_NE(heights_of(std::vector{a}), heights_of(std::vector{b}));
    EXPECT_NE(heights_of(PlanetSettings{.seed = 1, .layers = {b}}),
              heights_of(PlanetSettings{.seed = 2, .layers = {a}}));
}

TEST(Layers, OffsetSlidesTheNoiseAfterTheFrequency) {
    const Vec3f direction(0.6F, 0, 0.8F);
    float moved = 0;
    float slid = 0;
    HeightField({{.octaves = 1, .frequency = 3}}, 0).sample({&direction, 1}, {&moved, 1});
    HeightField({{.octaves = 1, .frequency = 0, .offset = {1.8, 0, 2.4}}}, 0)
        .sample({&direction, 1}, {&slid, 1});
    EXPECT_NEAR(moved, slid, 1e-6);
}

TEST(Heights, AreTheSameBitsOnEveryTargetAndThreadCount) {
    PlanetSettings settings = make_preset("earth", 9223372036854775807);
    settings.layers.push_back(
        {.octaves = 32, .frequency = -0.12, .lacunarity = 6, .persistence = -0.9});
    settings.layers.push_back({.kind = LayerKind::ridged, .octaves = 12, .ridge_weight = -1});
    for (const CellPattern pattern :
         {CellPattern::distance, CellPattern::edges, CellPattern::cells}) {
        settings.layers.push_back({.kind = LayerKind::cellular,
                                   .pattern = pattern,
                                   .octaves = 1,
                                   .frequency = 7,
                                   .terraces = 3});
    }
    settings.layers.push_back({.kind = LayerKind::craters, .warp = 0.01});
    const std::vector<Vec3f> directions = random_directions(20011);
    expect_same_bits_everywhere([&] {
        std::vector<float> heights(directions.size());
        const Planet planet(settings);
        planet.shape().ground(directions, heights);
        heights.insert(heights.end(), {planet.shape().lowest(), planet.shape().highest(),
                                       *planet.shape().sea_level()});
        return bytes_of(heights);
    });
}

TEST(Heights, DoNotDependOnTheBatch) {
    const PlanetSettings settings = make_preset("earth", 1);
    const std::vector<Vec3f> directions = random_directions(777);
    float alone = 0;
    HeightField(settings.layers, settings.seed).sample({&directions.back(), 1}, {&alone, 1});
    EXPECT_EQ(alone, heights_of(settings, 777).back());
}

TEST(Heights, OfTheSurveyAreThoseSampledThere) {
    const PlanetSettings settings = make_preset("earth", 1);
    HeightField field(settings.layers, settings.seed);
    std::vector<float> sampled(survey_directions().size());
    field.sample(survey_directions(), sampled);
    EXPECT_TRUE(field.survey() == sampled);
    EXPECT_TRUE(field.survey() == sampled) << "once the layers' own surveys are let go";
}

TEST(Ocean, CoversTheShareAskedFor) {
    for (const double coverage : {0.0, 0.05, 0.4, 0.7, 1.0}) {
        PlanetSettings settings = make_preset("earth", 3);
        settings.ocean = {.coverage = coverage, .shelf = 0.2};
        const Planet planet(settings);
        std::vector<float> heights(100000);
        planet.shape().ground(random_directions(heights.size()), heights);
        const auto flooded =
            std::ranges::count_if(heights, [&](float h) { return planet.shape().is_sea(h); });
        EXPECT_NEAR(static_cast<double>(flooded) / 100000, coverage, 0.01);
    }
}

TEST(Ocean, LevelAndHeightPlaceTheSea) {
    const auto half = planet_of("[[layer]]\n[ocean]\nlevel = 0.5");
    EXPECT_FLOAT_EQ(*half->shape().sea_level(),
                    (half->shape().lowest() + half->shape().highest()) / 2);
    EXPECT_EQ(planet_of("[[layer]]\n[ocean]\nheight = 0.25")->shape().surface(0), 0.25F);
}

std::string color_at_height(const PlanetPointer& planet, float height) {
    const Vec3f direction(1, 0, 0);
    const float no_ejecta = 0;
    Material material;
    planet->painter().paint({{&direction, 1}, {&height, 1}, {&no_ejecta, 1}}, {&material, 1});
    return to_hex(material.color);
}

TEST(Colors, LandStartsAtTheShoreAndSeaGoesByDepth) {
    const std::string text =
        "[[layer]]\n[color]\ngradient = ['#000000', '#ff0000']\nsea = ['#0000ff', '#00ff00']\n";
    const auto wet = planet_of(text + "[ocean]\nlevel = 0.5");
    const Shape& shape = wet->shape();
    EXPECT_EQ(color_at_height(wet, *shape.sea_level() + 1e-7F), "#000000");
    EXPECT_EQ(color_at_height(wet, shape.highest()), "#ff0000");
    EXPECT_EQ(color_at_height(wet, *shape.sea_level()), "#0000ff");
    EXPECT_EQ(color_at_height(wet, shape.lowest()), "#00ff00");
    EXPECT_EQ(color_at_height(planet_of(text), shape.lowest()), "#000000");
    EXPECT_EQ(color_at_height(planet_of(text), shape.lowest() * 0.8F + shape.highest() * 0.2F),
              "#330000");
}

TEST(Colors, AFlatPlanetTakesTheFirstStop) {
    const std::string text =
        "[color]\ngradient = ['#123456', '#ffffff']\nsea = ['#abcdef', '#000000']\n";
    EXPECT_EQ(color_at_height(planet_of(text), 0), "#123456");
    EXPECT_EQ(color_at_height(planet_of(text + "[ocean]"), 0), "#abcdef");
    EXPECT_EQ(color_at_height(planet_of(text + "[ocean]\ncoverage = 0"), 0), "#123456");
}

TEST(Planet, RefusesGroundThatOverflowsOrTurnsInsideOut) {
    EXPECT_THAT(error_of([] { planet_of("[[layer]]\nstrength = -3"); }),
                HasSubstr("through the planet's center"));
    EXPECT_THAT(error_of([] { planet_of("[[layer]]\nstrength = 1e300"); }),
                HasSubstr("million radii"));
    EXPECT_THAT(error_of([] { planet_of("[[layer]]\nlacunarity = 1e9"); }),
                HasSubstr("p.toml:2:14: this layer's frequency"));
}

}  // namespace
}  // namespace nebula::test
