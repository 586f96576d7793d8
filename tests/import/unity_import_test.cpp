#include "import/unity/unity_import.h"

#include <regex>

#include "document/settings_writer.h"
#include "noise/classic.h"
#include "support/support.h"

namespace nebula::test {
namespace {

AssetFile asset(const std::string& body) {
    return {"a.asset",
            "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000 "
            "stripped\nMonoBehaviour:\n  m_Name: Test\n" +
                body};
}

constexpr const char* two_layers = R"(  _planetRaduis: 3
  spin: 4
  noiseLayersMars:
  - enable: 0
    useFirtLayerAsMask: 1
    settings:
      filterType: 0
      basicNoiseSettings: {seed: -7, strenght: 0.4, nLayers: 2, baseRoughness: 1.3, roughness: 14.78, persistance: -0.15, center: {x: 1, y: 2, z: 3}, minVal: 0.45}
      rigidNoiseSettings: {strenght: 99}
  - enable: 1
    useFirtLayerAsMask: 1
    settings:
      filterType: 1
      rigidNoiseSettings: {strenght: -1.1, nLayers: 1, baseRoughness: -0.12, roughness: 2, persistance: 0.5, center: {x: 0, y: 0, z: 0}, minVal: 0.6, weightMultiplier: 0.8}
)";

std::string gradient(int mode) {
    return "{key0: {r: 1, g: 0, b: 0, a: 0}, key1: {r: 0, g: 0, b: 1, a: 0}, key2: {r: 0, g: 1, b: "
           "0, a: 0}, ctime0: 13107, ctime1: 52428, "
           "ctime2: 0, m_NumColorKeys: 2, m_Mode: " +
           std::to_string(mode) + "}\n";
}

TEST(UnityImport, GivesTheSameTerrainUnmirroredUnderBothRules) {
    for (const ElevationRule rule : {ElevationRule::clamped, ElevationRule::with_sign}) {
        const PlanetSettings settings =
            import_unity(asset(two_layers), std::nullopt, rule).settings;
        const PlanetPointer planet = planet_of(write_settings(planet_file_table(), &settings));
        EXPECT_EQ(planet->settings().radius, 3);
        for (const Vec3f& d : random_directions(200)) {
            const Vec3f unity(d.x, d.z, d.y);
            const auto cut = [&](double value) {
                return rule == ElevationRule::clamped ? std::max(value, 0.0) : value;
            };
            const auto first = [&](float frequency) {
                return (classic_noise(unity * frequency + Vec3f(1, 2, 3), 6) + 1) / 2;
            };
            const double mask = 0.4 * cut(first(1.3F) - 0.15 * first(1.3F * 14.78F) - 0.45);
            const double e = mask * -1.1 *
                             cut(std::pow(1 - std::abs(classic_noise(unity * -0.12F, 0)), 2) - 0.6);
            float height = 0;
            planet->shape().ground({&d, 1}, {&height, 1});
            ASSERT_NEAR(planet->shape().surface(height),
                        rule == ElevationRule::clamped ? e : std::max(e, 0.0), 1e-7);
        }
    }
}

TEST(UnityImport, SaysWhichRuleItAssumedAndWhatItIgnored) {
    EXPECT_THAT(import_unity(asset(two_layers), std::nullopt, std::nullopt).notices,
                testing::ElementsAre(HasSubstr("assumed the clamped"), "a.asset: ignored spin"));
    const Import wet =
        import_unity(asset(two_layers), asset("  oceanColor: " + gradient(0)), std::nullopt);
    EXPECT_THAT(wet.notices[0], HasSubstr("assumed the signed"));
    EXPECT_EQ(wet.settings.ocean->height, 0);
    EXPECT_THAT(wet.warnings, testing::ElementsAre(HasSubstr("differs from Unity")));
}

TEST(UnityImport, KeepsGradientsInEachMode) {
    const auto color = [](int mode, bool sea, float t) {
        const Palette p =
            import_unity(asset("  radius: 1\n"),
                         asset((sea ? "  oceanColour: " : "  gradient: ") + gradient(mode)),
                         std::nullopt)
                .settings.color;
        return to_hex(sea ? color_at(p.sea, p.sea_blend, 1 - t) : color_at(p.gradient, p.blend, t));
    };
    for (const bool sea : {false, true}) {
        EXPECT_EQ(color(0, sea, 0.4F), "#aa0055");
        EXPECT_EQ(color(1, sea, 0.1F), "#ff0000");
        EXPECT_EQ(color(1, sea, 0.3F), "#0000ff");
        EXPECT_EQ(color(1, sea, 0.9F), "#0000ff");
        EXPECT_EQ(color(2, sea, 0.5F), "#8c53a2");  // CSS's color-mix(in oklab, red, blue).
    }
}

TEST(UnityImport, KeepsBiomes) {
    const Palette p = import_unity(asset("  radius: 1\n"), asset(R"(  biomeColourSettings:
    noiseOffset: 2
    noiseStrenght: 0.1
    blendAmout: 0.3
    noise: {strength: 3, octaveCount: 1, baseFrequency: 1, lacunarity: 2, persistence: 1}
    biomes:
    - startLatitude: 0.5
      tint: {r: 0, g: 1, b: 0, a: 0}
      tintPercentage: 0.25
      gradient: )" + gradient(0)),
                                   std::nullopt)
                          .settings.color;
    ASSERT_EQ(p.biomes.size(), 1U);
    EXPECT_EQ(p.biomes[0].start, 0.7);
    EXPECT_EQ(p.biomes[0].tint_strength, 0.25);
    EXPECT_EQ(p.biome_blend, 0.3);
    EXPECT_EQ(p.biome_noise->strength, 0.3);
}

/// As Unity lays it out, at this depth.
std::string noise_block(std::size_t depth) {
    std::string text;
    const std::string indent(depth, ' ');
    text += indent + "filterType: 0\n";
    for (const std::string filter : {"simple", "ridgid"}) {
        text += indent + filter + "NoiseSettings:\n";
        for (const char* line :
             {"strength: 0.25", "numLayers: 3", "baseRoughness: 1.25", "roughness: 2.5",
              "persistence: 0.45", "centre: {x: 1, y: 2, z: 3}", "minValue: 0.75"})
            text += indent + "  " + line + '\n';
    }
    return text;
}

const std::string tutorial_layer =
    "  - enabled: 1\n    useFirstLayerAsMask: 1\n    noiseSettings:\n" + noise_block(6);
const std::string tutorial_shape =
    "  planetRadius: 2\n  noiseLayers:\n" + tutorial_layer + tutorial_layer;
const std::string tutorial_colors =
    "  biomeColourSettings:\n    biomes:\n    - gradient: " + gradient(0) +
    "      startHeight: 0.5\n    noise:\n" + noise_block(6) +
    "    noiseOffset: 0.5\n    noiseStrength: 0.5\n    blendAmount: 0.25\n";

TEST(UnityImport, OtherSpellingsGiveTheSamePlanet) {
    const auto imported = [](const std::string& from, const std::string& to) {
        const auto respelled = [&](const std::string& text) {
            return asset(std::regex_replace(text, std::regex(from), to));
        };
        return import_unity(respelled(tutorial_shape), respelled(tutorial_colors), std::nullopt);
    };
    const Import plain = imported("noise:", "noise:");
    ASSERT_TRUE(plain.settings.color.biome_noise);
    for (const auto& [from, to] : {std::pair{"noise:", "noiseSettings:"},
                                   {"noise:", "borderWobble:"},
                                   {"noiseSettings:", "shapeNoise:"},
                                   {"noiseLayers", "terrain"},
                                   {"persistence", "presistance"},
                                   {"minValue", "min_vaule"},
                                   {"baseRoughness", "baseRougness"},
                                   {"startHeight", "startHieght"},
                                   {"numLayers", "m_NumLayers"},
                                   {"planetRadius", "<PlanetRadius>k__BackingField"}}) {
        const Import other = imported(from, to);
        EXPECT_TRUE(same_settings(planet_file_table(), &other.settings, &plain.settings)) << to;
        EXPECT_THAT(other.warnings, testing::IsEmpty()) << to;
    }
    EXPECT_THAT(imported("minValue", "minVaule").notices,
                testing::Contains("a.asset: read minVaule as minValue"));
    const Import ceiling = imported("minValue", "maxValue");
    EXPECT_EQ(ceiling.settings.layers[0].ground_level, 0);
    EXPECT_THAT(ceiling.notices, testing::Contains("a.asset: ignored maxValue"));
    EXPECT_THAT(error_of([&] { imported("noise:\n(      .*\n)+", "other: 1\n"); }),
                HasSubstr("no noise to bend"));
}

TEST(UnityImport, AnAssetThatIsCutShortAnywhereButBetweenLayersGetsAMessage) {
    const auto is_silent = [&](const std::string& shape, const std::string& colors) {
        try {
            const Import found = import_unity(asset(shape), asset(colors), ElevationRule::clamped);
            return found.warnings.empty() && found.notices.empty();
        } catch (const InputError&) {
            return false;
        }
    };
    EXPECT_TRUE(is_silent(tutorial_shape, tutorial_colors));
    // What is left after the first layer's first block is a whole asset with one layer.
    const std::size_t first_block = tutorial_shape.find("      ridgid");
    const std::size_t first_layer = tutorial_shape.size() - tutorial_layer.size();
    for (std::size_t size = 0; size < tutorial_shape.size(); ++size) {
        if (size == first_block || size == first_layer) continue;
        EXPECT_FALSE(is_silent(tutorial_shape.substr(0, size), tutorial_colors))
            << tutorial_shape.substr(0, size);
    }
    for (std::size_t size = 0; size < tutorial_colors.size(); ++size)
        EXPECT_FALSE(is_silent(tutorial_shape, tutorial_colors.substr(0, size)))
            << tutorial_colors.substr(0, size);
}

TEST(UnityImport, DeclinesOtherAssets) {
    const auto error = [](const AssetFile& file) {
        return error_of([&] { import_unity(file, std::nullopt, std::nullopt); });
    };
    EXPECT_THAT(error(asset("  heightMapCompute: {fileID: 1}\n")), HasSubstr("compute shaders"));
    EXPECT_THAT(error(asset("  gradient: " + gradient(0))), HasSubstr("this is a color asset"));
    EXPECT_THAT(
        error(asset(
            "  radius: 1\n  noiseSettings: {simpleNoiseSettings: {}, rigidNoiseSettings: {}}")),
        HasSubstr("which of its two filters"));
    EXPECT_THAT(error(asset("  hitPoints: 3\n")), HasSubstr("no planet radius"));
    EXPECT_THAT(error(asset("  radius: big\n")), HasSubstr("a.asset:6:11: radius is \"big\""));
    EXPECT_THAT(error(asset("  radius: [1\n")), HasSubstr("not valid YAML"));
    EXPECT_THAT(error({"a.asset", std::string("\0\1\2", 3)}), HasSubstr("Force Text"));
}

}  // namespace
}  // namespace nebula::test
