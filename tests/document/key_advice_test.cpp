#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

namespace nebula::test {
namespace {

using testing::Not;

TEST(KeyAdvice, GivesOurNameForEachOfTheTutorialsWordsAndTheManualListsThem) {
    const std::string manual = read_file(source_path("docs/planets.md"));
    for (const auto& [theirs, ours] :
         std::vector<std::pair<std::string, std::string>>{{"rigid", "\"ridged\""},
                                                          {"base_roughness", "\"frequency\""},
                                                          {"roughness", "\"lacunarity\""},
                                                          {"min_value", "\"ground_level\""},
                                                          {"center", "\"offset\""},
                                                          {"weight_multiplier", "\"ridge_weight\""},
                                                          {"num_layers", "\"octaves\""},
                                                          {"use_first_layer_as_mask", "mask = "}}) {
        for (const std::string table : {"[[layer]]\n", "[color.biome_noise]\n"})
            EXPECT_THAT(error_of([&] { planet_of(table + theirs + " = 1"); }), HasSubstr(ours));
        EXPECT_THAT(manual, HasSubstr('`' + theirs + '`'));
    }
    for (const auto& [line, ours] : {std::pair{"kind = 'Rigid'", "called \"ridged\""},
                                     {"baseRoughness = 1", "called \"frequency\""},
                                     {"centre = 1", "called \"offset\""},
                                     {"weight_multipler = 1", "called \"ridge_weight\""}})
        EXPECT_THAT(error_of([&] { planet_of(std::string("[[layer]]\n") + line); }),
                    HasSubstr(ours));
    const Workspace folder;
    folder.write("p.toml", "[[layer]]");
    EXPECT_THAT(folder.run("nebula info p.toml --set layer.0.minValue=1").err,
                HasSubstr("called \"ground_level\""));
    EXPECT_THAT(error_of([] { planet_of("[ocean]\nroughness = 1"); }),
                HasSubstr("belongs in [ground], [color] or [[feature]]"));
}

TEST(KeyAdvice, NeverOffersAKeyOfAnotherMeaning) {
    const auto advice = [](const std::string& table, const std::string& key) {
        return error_of(
            [&] { scene_of("[[body]]\nname = 'a'\nmass = 1\n" + table + key + " = 1"); });
    };
    for (const auto& [table, key] : std::vector<std::pair<std::string, std::string>>{
             {"[body.orbit]\n", "eccentric_anomaly"},
             {"[body.orbit]\n", "anomaly"},
             {"[body.orbit]\n", "mean_longitude"},
             {"[body.orbit]\n", "longitude_of_periapsis"},
             {"[body.orbit]\n", "argument_of_apoapsis"},
             {"[body.orbit]\n", "time_of_periapsis"},
             {"[body.orbit]\n", "semi_minor_axis"},
             {"[body.orbit]\n", "semiminor_axis"},
             {"[body.orbit]\n", "descending_node"},
             {"[body.orbit]\n", "declination"},
             {"", "diameter"},
             {"", "radius_km"},
             {"", "radius_m"},
             {"", "g"},
             {"", "spin"},
             {"[[belt]]\n", "apoapsis"},
             {"[[belt]]\n", "speed"},
             {"[[belt]]\n", "radius"},
             {"[system]\n", "speed"}}) {
        EXPECT_THAT(advice(table, key),
                    testing::AllOf(HasSubstr("unknown key"), Not(HasSubstr("did you mean")),
                                   Not(HasSubstr("is called")), Not(HasSubstr("belongs in"))));
    }
    EXPECT_THAT(error_of([] { planet_of("[[population.group]]\nmin_slope = 1"); }),
                Not(HasSubstr("did you mean")));
    EXPECT_THAT(advice("", "diameter"), HasSubstr("half of it"));
    EXPECT_THAT(advice("", "gravity"), HasSubstr("called \"surface_gravity\""));
    EXPECT_THAT(advice("[body.orbit]\n", "aphelion"), HasSubstr("called \"apoapsis\""));
    EXPECT_THAT(advice("[body.orbit]\n", "semiMajorAxis"), HasSubstr("mean \"semi_major_axis\""));
}

TEST(KeyAdvice, ASlipIsMendedOnlyWhereOneWordIsClearlyMeant) {
    const std::vector<std::string> known{"min_height", "max_height", "eccentricity", "periapsis"};
    for (const auto& [typed, meant] : {std::pair{"max_hieght", "max_height"},
                                       {"Min-Height", "min_height"},
                                       {"minheigt", "min_height"},
                                       {"eccentrcty", "eccentricity"},
                                       {"eriapsis", "periapsis"},
                                       {"peri", "periapsis"}})
        EXPECT_EQ(suggest(typed, known), "did you mean " + quote(meant) + '?');
    for (const char* typed : {"mix_height", "height", "max_weight", "apoapsis", ""})
        EXPECT_THAT(suggest(typed, known), testing::StartsWith("choose ")) << typed;
}

}  // namespace
}  // namespace nebula::test
