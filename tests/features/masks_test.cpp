#include "features/feature_support.h"
#include "population/population.h"
#include "population/scatter/scatter.h"
#include "support/models.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

const std::string site = feature_text("area", "name = 'Site'\nat = [20, 30]\nsize = 0.3");

double from_site(const Vec3& direction) {
    return std::acos(std::min(dot(normalize(direction), direction_at(20, 30)), 1.0));
}

TEST(Masks, AFeatureKeepsALayerInOrOut) {
    const std::string layer = "[[layer]]\nstrength = '10 m'\noctaves = 0\nground_level = -1\n";
    const PlanetPointer within = planet_of(smooth_planet + layer + "mask = 'Site'\n" + site);
    const PlanetPointer without = planet_of(smooth_planet + layer + "avoid = 'Site'\n" + site);
    for (const double angle : {0.0, 0.2, 0.31, 2.0}) {
        EXPECT_NEAR(height_at(*within, beside({20, 30}, angle, 40)), angle < 0.3 ? 10 : 0, 1e-4);
        EXPECT_NEAR(height_at(*without, beside({20, 30}, angle, 40)), angle < 0.3 ? 0 : 10, 1e-4);
    }
}

TEST(Masks, ALayerMasksColorsAndProps) {
    const std::string patches = "[[layer]]\nname = 'patches'\nground_level = 0.97\nclamp = true\n";
    const PlanetPointer raised = planet_of(smooth_planet + patches);
    const PlanetPointer planet = planet_of(smooth_planet + patches + R"(enabled = false
[color]
gradient = "#000000"
[[color.material]]
color = "#ff0000"
mask = "patches"
[[population.group]]
kind = "forest"
mask = "patches"
scale = 0.2
)");
    const std::vector<Vec3f> directions = random_directions(2000);
    const std::vector<Material> colors = planet->materials(directions);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const double height = height_at(*raised, directions[i]) / 1000 / raised->shape().highest();
        EXPECT_TRUE(height > 0 || colors[i].color.rgb.r == 0);
        EXPECT_TRUE(height < 0.4 || colors[i].color.rgb.r > 0.99);
    }
    const Population population = populate(*planet);
    EXPECT_THAT(population.shortfalls(), testing::IsEmpty());
    for (const Prop& prop : population.elements[0].props)
        EXPECT_GT(height_at(*raised, prop.direction), 0);
}

TEST(Masks, AFeatureDrawsPropsInAndClearsOthersOut) {
    const PlanetPointer planet = planet_of(smooth_planet + site + R"(clear = true
material = "sand"
[ground]
[[scatter]]
model = "boulder"
habitat = "anywhere"
[[scatter]]
model = "oak"
habitat = "anywhere"
mask = "Site"
[[population.group]]
kind = "forest"
zone = 0
max_height = 1
count = 4000
scale = 0.2
[[population.group]]
kind = "city"
mask = "Site"
count = 100
scale = 0.3
)");
    const Population population = populate(*planet);
    EXPECT_EQ(population.size(), 4100U);
    for (const PlacedElement& element : population.elements) {
        for (const Prop& prop : element.props)
            ASSERT_TRUE(element.group == 1 ? from_site(prop.direction) < 0.3
                                           : from_site(prop.direction) > 0.25);
    }
    const ScatteredByKind found =
        scatter_near(*planet, scatter_kinds(*planet), direction_at(20, 30), 450);
    ASSERT_GT(std::min(found[0].size(), found[1].size()), 500U);
    for (const Scattered& boulder : found[0]) ASSERT_GT(from_site(boulder.direction), 0.21);
    for (const Scattered& oak : found[1]) ASSERT_LT(from_site(oak.direction), 0.3);
    EXPECT_EQ(planet->materials(std::vector<Vec3f>{direction_at(20, 30)})[0].cover.sand, 1);
}

const char* const landmarks = R"([[landmark]]
name = "Ship <1> & co"
at = [90, 0]
model = "rocket"
size = "100 m"
height = "5 m"
[[landmark]]
name = "North Camp"
at = [0, 90]
[[population.group]]
kind = "forest"
)";

TEST(Landmarks, AreNamedNodesThatNoBudgetThinsOut) {
    const Workspace folder;
    folder.write("p.toml", smooth_planet + landmarks);
    for (const char* format : {"glb", "fbx", "obj"})
        folder.must_run(
            fmt::format("nebula export p.toml --triangles 2000 --texture-size 64 -o p.{}", format));
    const Json gltf = gltf_of(folder, "p.glb");
    std::map<std::string, Json> nodes;
    for (const Json& node : gltf["nodes"]) nodes[node["name"]] = node;
    ASSERT_TRUE(nodes.contains("Ship <1> & co") && nodes.contains("North Camp"));
    EXPECT_TRUE(nodes["Ship <1> & co"].contains("mesh"));
    EXPECT_FALSE(nodes["North Camp"].contains("mesh"));
    // Y is up in the model, and a coarse mesh lies a little under the sphere.
    EXPECT_LT(distance(vec(nodes["North Camp"]["translation"]), Vec3(0, 1000, 0)), 12);
    EXPECT_LT(distance(vec(nodes["Ship <1> & co"]["translation"]), Vec3(0, 0, -1005)), 12);
    EXPECT_TRUE(meshes_in(folder, "p.fbx").contains("Ship <1> & co"));
    EXPECT_THAT(folder.must_run("nebula props p.toml | grep ^landmarks"),
                HasSubstr("Ship <1> & co"));
}

TEST(Landmarks, AndNamedFeaturesAreOnTheAtlas) {
    const Workspace folder;
    folder.write("p.toml",
                 hilly_planet + landmarks +
                     feature_text("volcano", "name = 'Mount Doom'\nat = [-60, 0]\nsize = 0.3"));
    folder.must_run("nebula atlas p.toml --width 1200 -o atlas");
    EXPECT_THAT(folder.read("atlas/physical.svg"),
                testing::AllOf(HasSubstr("Ship &lt;1&gt; &amp; co"), HasSubstr("Mount Doom")));
}

TEST_F(Render, AVisitHasItsLandmarkInTheMiddle) {
    const std::string earth =
        "[planet]\nradius = 6371000\n[ground]\n[color]\ngradient = '#000000'\n";
    const PlanetPointer planet = planet_of(
        earth + "[[landmark]]\nname = 'Ship'\nat = [-70, 55]\nmodel = 'rocket'\nsize = '60 m'\n");
    const Image image =
        render(staged(planet, scenic_options({.shot = {.visit = "Ship"}}, {planet})));
    EXPECT_GT(image.at(99, 100).g, 0.4);
    EXPECT_LT(image.at(60, 140).g, 0.2);
    EXPECT_THAT(error_of([&] { scenic_options({.shot = {.visit = "Shop"}}, {planet}); }),
                HasSubstr("Ship"));
}

TEST(Strokes, AreDrawnAnewOnlyWhereTheyLieAndLookAsIfAllWere) {
    const HeadlessContext context;
    PlanetCache cache;
    const auto view_of = [&](const std::string& more) {
        return staged(cache.planet(std::make_shared<PlanetSettings>(
                          planet_of(hilly_planet + more)->settings())),
                      {.shot = {.from = Vec3(1, 0, 0), .distance = 1.5}});
    };
    const View before = view_of("");
    const View after =
        view_of("[brush]\nstrokes = ['raise 0.03 0.02 3,3', 'paint 0.03 #ff0000 1 3,3']");
    Renderer renderer;
    const Image first = renderer.picture(before);
    FrameReport report;
    drawn(renderer, before, &report);
    const std::size_t built = report.meshes_built;
    const Image second = renderer.picture(after);
    drawn(renderer, after, &report);
    EXPECT_LT(report.meshes_built - built, built / 2);
    EXPECT_GT(difference(first, second), 0.1);
    EXPECT_LT(difference(second, Renderer().picture(after)), 0.001);
    EXPECT_LT(difference(first, renderer.picture(before)), 0.001);
}

}  // namespace
}  // namespace nebula::test
