#include <nlohmann/json.hpp>

#include "support/support.h"

namespace nebula::test {
namespace {

using Json = nlohmann::json;

Json in_blender(const Workspace& folder, const std::string& model) {
    // Blender finds its Python through the path, so keep other installations off it.
    folder.must_run(
        "PATH=/usr/bin:/bin blender -b --factory-startup --python-exit-code 1 "
        "-P \"$SOURCE/tests/importers/blender_import.py\" -- " +
        model + " report.json");
    return Json::parse(folder.read("report.json"));
}

TEST(Glb, PassesTheKhronosValidator) {
    const Workspace folder;
    folder.must_run("nebula new earth -o p.toml; nebula new lava -o lava.toml");
    folder.write("points.toml", "body = [{ name = 'a\"\\é', mass = 1 }]");
    for (const std::string source : {"p.toml", "p.toml --resolution 2 --texture-size 16",
                                     "points.toml", "lava.toml --texture-size 64",
                                     "\"$SOURCE/examples/home/system.toml\" --texture-size 100"}) {
        const Json issues = Json::parse(
            folder.must_run("nebula export " + source +
                            " -o m.glb; node \"$SOURCE/tests/importers/validate.mjs\" m.glb"));
        EXPECT_EQ(issues["numErrors"], 0) << source << issues;
        EXPECT_EQ(issues["numWarnings"], 0) << source << issues;
    }
}

TEST(Glb, ArrivesInBlenderWholeAndUnmirrored) {
    const Workspace folder;
    folder.write("p.toml",
                 "planet = { name = 'Hills', radius = 50 }\ncolor.gradient = ['#000', '#fff']\n"
                 "[[layer]]\noctaves = 3\nground_level = 0.875");
    folder.must_run("nebula export p.toml --resolution 65 --texture-size 256 -o m.glb");
    const Json arrived = in_blender(folder, "m.glb").at("Hills");
    EXPECT_EQ(arrived["open_edges"], 0);
    EXPECT_NEAR(arrived["volume"].get<double>() / (4 * pi / 3 * 50 * 50 * 50), 1, 0.02);
    EXPECT_EQ(
        arrived["textures"],
        Json::parse(R"({"color": [768, 512], "normal": [768, 512], "roughness": [768, 512]})"));
    EXPECT_LT(arrived["seam_step"], 3.0 / 255);
    // Blender is Z up, as we are, so each vertex lies on our own ground.
    const PlanetPointer planet = open_planet(folder.path("p.toml"));
    ASSERT_GT(arrived["vertices"].size(), 400U);
    for (const Json& vertex : arrived["vertices"]) {
        const Vec3 point(vertex[0].get<double>(), vertex[1].get<double>(), vertex[2].get<double>());
        const Vec3f direction(normalize(point));
        float height = 0;
        planet->shape().ground({&direction, 1}, {&height, 1});
        ASSERT_NEAR(length(point), 50 * (1 + height), 1e-4);
    }
}

TEST(Glb, OfASystemHasEachBodyInItsPlace) {
    const Workspace folder;
    folder.write("s.toml",
                 "body = [{ name = 'a', mass = 1, radius = 2, position = [10, 20, 30] }]");
    folder.must_run("nebula export s.toml -o m.glb");
    EXPECT_EQ(in_blender(folder, "m.glb")["a"]["location"], Json::parse("[10, 20, 30]"));
}

}  // namespace
}  // namespace nebula::test
