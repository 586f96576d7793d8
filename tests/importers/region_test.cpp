#include <meshoptimizer.h>
#include <glm/gtc/quaternion.hpp>

#include "support/models.h"

namespace nebula::test {
namespace {

Vec3 vector_of(const Json& three) {
    return {three[0].get<double>(), three[1].get<double>(), three[2].get<double>()};
}

TEST(KhronosValidator, PassesTwoKilometersOfATrueSizeWorld) {
    const Workspace folder;
    folder.must_run("nebula new tectonic --seed 3 --set geography.resolution=62 -o w.toml");
    const Json report =
        exported(folder,
                 "w.toml --region 137.69,43.82 --extent 2km --budget mobile --resolution 129 "
                 "--texture-size 256 --sky-width 256 --ground-cover 5m -o m.glb");
    EXPECT_GT(Json::parse(folder.read("m_region.json"))["props"]["count"], 5000) << report;
    for (const std::string file : {"m.glb", "m_collider.glb", "m_models.glb"})
        expect_valid_gltf(folder, file);
    folder.must_run("nebula new toy -o toy.toml");
    exported(folder,
             "toy.toml --region 0,0 --extent 40 --target web --sky-width 64 --texture-size 64 -o "
             "web.glb");
    expect_valid_gltf(folder, "web.glb");
}

TEST(KhronosValidator, PassesADefaultWebExportOfEarthWhichIsUnderFiveMegabytes) {
    const Workspace folder;
    folder.must_run("nebula new earth -o earth.toml");
    exported(folder, "earth.toml --target web -o m.glb");
    const std::string file = folder.read("m.glb");
    EXPECT_LT(file.size(), 5'000'000U);
    expect_valid_gltf(folder, "m.glb");

    // The validator does not unpack meshes.
    const Json gltf = gltf_of(folder, "m.glb");
    const Json& accessor =
        gltf["accessors"]
            [gltf["meshes"][0]["primitives"][0]["attributes"]["POSITION"].get<std::size_t>()];
    const Json& view = gltf["bufferViews"][accessor["bufferView"].get<std::size_t>()]["extensions"]
                           ["EXT_meshopt_compression"];
    std::vector<Vec3f> positions(view["count"].get<std::size_t>());
    const std::size_t start =
        file.find(std::string("BIN\0", 4)) + 4 + view["byteOffset"].get<std::size_t>();
    ASSERT_EQ(meshopt_decodeVertexBuffer(positions.data(), positions.size(), sizeof(Vec3f),
                                         reinterpret_cast<const unsigned char*>(&file[start]),
                                         view["byteLength"]),
              0);
    meshopt_decodeFilterExp(positions.data(), positions.size(), sizeof(Vec3f));
    const PlanetPointer planet = open_planet(disk_sources(), folder.path("earth.toml"));
    for (std::size_t i = 0; i < positions.size(); i += 101) {
        const Vec3 point(positions[i].x, -positions[i].z, positions[i].y);
        // Each number is rounded by up to half a millimeter, on slopes of up to a few in 1.
        ASSERT_NEAR(length(point), ground_under(*planet, point), 0.003);
    }
}

TEST(BlenderScript, PutsEachPropAndTheSunWhereTheFilesSay) {
    const Workspace folder;
    folder.write("p.toml",
                 "planet.radius = 9000\nground = {}\nscatter = [{ model = 'spruce', habitat = "
                 "'anywhere', density = 30 }]");
    exported(folder,
             "p.toml --region 0,0 --extent 100 --sun 60,0 --resolution 33 --texture-size 32 "
             "--sky-width 64 -o m.glb");
    folder.must_run(
        "blender -b --factory-startup --python-exit-code 1 -P "
        "\"$SOURCE/tests/importers/blender_region.py\" -- m_blender.py out.json");
    const Json found = Json::parse(folder.read("out.json"));
    EXPECT_LT(distance(vector_of(found["to_sun"]), Vec3(std::sqrt(0.75), 0, 0.5)), 1e-4);

    std::size_t count = 0;
    const Json gltf = gltf_of(folder, "m.glb");
    for (const Json& node : gltf["nodes"]) {
        if (!node.contains("translation")) continue;
        ++count;
        const auto z_up = [](const Vec3& v) { return Vec3(v.x, -v.z, v.y); };
        const glm::dquat turn(node["rotation"][3].get<double>(), vector_of(node["rotation"]));
        const Vec3 x_axis = z_up(turn * Vec3(node["scale"][0].get<double>(), 0, 0));
        EXPECT_TRUE(std::ranges::any_of(found["instances"], [&](const Json& one) {
            return distance(vector_of(one["place"]), z_up(vector_of(node["translation"]))) < 1e-3 &&
                   distance(vector_of(one["x_axis"]), x_axis) < 2e-3;
        })) << node;
    }
    EXPECT_GT(count, 15U);
    EXPECT_EQ(found["instances"].size(), count);
}

}  // namespace
}  // namespace nebula::test
