#include "support/models.h"

#include <fmt/core.h>

#include "export/model/model_export.h"
#include "scene/pictures/bitmap_file.h"

namespace nebula::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Key;

class Export : public testing::Test {
protected:
    Export() {
        folder.must_run(
            "nebula new moon --seed 1 --set planet.name=P --set planet.radius=10 -o p.toml; nebula "
            "new toy --seed 1 --set planet.name=P -o toy.toml");
    }

    Json small(const std::string& arguments) const {
        return exported(folder, "--texture-size 32 " + arguments);
    }

    std::map<std::string, ReadMesh> meshes(const std::string& arguments,
                                           const std::string& file) const {
        small(fmt::format("p.toml --resolution 17 {} -o {}", arguments, file));
        return meshes_in(folder, file);
    }

    Workspace folder;
};

TEST_F(Export, EachLevelIsWatertightAloneInItsFileAndWithinItsError) {
    const Json parts = small("p.toml --resolution 65 --lods 4 -o m.glb")["parts"];
    const PlanetPointer planet = open_planet(disk_sources(), folder.path("p.toml"));
    for (std::size_t level = 0; level < 4; ++level) {
        const auto found =
            meshes_in(folder, level == 0 ? "m.glb" : fmt::format("m_LOD{}.glb", level));
        ASSERT_THAT(found, ElementsAre(Key("P_terrain")));
        const ReadMesh& mesh = found.begin()->second;
        EXPECT_TRUE(mesh.is_watertight()) << level;
        EXPECT_NEAR(static_cast<double>(mesh.triangles.size() << (2 * level)) / (3 * 12 * 64 * 64),
                    0.97, 0.031);
        double worst = 0;
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
            const Vec3 p =
                Vec3(mesh.positions[mesh.triangles[i]] + mesh.positions[mesh.triangles[i + 1]] +
                     mesh.positions[mesh.triangles[i + 2]]) /
                3.0;
            worst = std::max(worst, std::abs(length(p) - ground_under(*planet, {p.x, -p.z, p.y})));
        }
        EXPECT_LE(worst, parts[level]["error"].get<double>());
        EXPECT_GT(worst, 0.5 * parts[level]["error"].get<double>());
    }
}

TEST_F(Export, ABudgetIsMetAndSpentWhereTheGroundNeedsIt) {
    for (const std::size_t budget : {100U, 999U, 20'000U}) {
        small(fmt::format("toy.toml --triangles {} -o m.glb", budget));
        std::size_t triangles = 0;
        for (const auto& [name, mesh] : meshes_in(folder, "m.glb"))
            triangles += mesh.triangles.size() / 3;
        EXPECT_LE(triangles, budget);
        EXPECT_GT(triangles, budget * 7 / 10);
    }
    folder.write("islands.toml",
                 "[[layer]]\nfrequency = 3\nstrength = 0.5\nground_level = 1.25\nclamp = true");
    const auto error = [&](const std::string& flags) {
        return small("islands.toml -o m.glb " + flags)["parts"][0]["typical_error"].get<double>();
    };
    EXPECT_LT(error("--triangles 12288"), 0.7 * error("--resolution 33"));
}

TEST_F(Export, AHullIsConvexAndFitsPhysX) {
    small("p.toml --collider hull -o m.glb");
    const ReadMesh hull = meshes_in(folder, "m_collider.glb").at("P_collider");
    EXPECT_TRUE(hull.is_watertight());
    EXPECT_LE(hull.triangles.size(), 3U * 255);
    for (std::size_t i = 0; i < hull.triangles.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return Vec3(hull.positions[hull.triangles[i + k]]);
        };
        const Vec3 out = normalize(cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (const Vec3f& point : hull.positions)
            ASSERT_LT(dot(Vec3(point) - corner(0), out), 1e-4);
    }
}

TEST_F(Export, FollowGodotsConventions) {
    EXPECT_THAT(meshes("--target godot --lods 3", "m.glb"),
                ElementsAre(Key("P_collider-colonly"), Key("P_terrain")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("m_LOD1.glb")));
    EXPECT_THAT(meshes("--target godot --collider hull", "m.glb"),
                Contains(Key("P_collider-convcolonly")));
    small("toy.toml --target godot --set planet.name=Ice_col -o m.glb");
    const Json gltf = gltf_of(folder, "m.glb");
    EXPECT_FALSE(gltf.contains("extensionsUsed"));
    for (const Json& node : gltf["nodes"])
        EXPECT_THAT(node["name"].get<std::string>(), testing::Not(testing::EndsWith("_col")));
    folder.must_run(
        "nebula maps p.toml --target godot --maps height --width 64 -o maps; test -f "
        "maps/height.exr");
}

TEST_F(Export, FollowUnitysConventions) {
    EXPECT_THAT(meshes("--target unity --lods 2", "m.fbx"),
                ElementsAre(Key("P_collider"), Key("P_terrain_LOD0"), Key("P_terrain_LOD1")));
    // Six faces of 104 squared are 64,896 vertices, and of 105 squared 66,150.
    for (const auto& [resolution, type] : {std::pair{104, 5123}, {105, 5125}}) {
        small(fmt::format("p.toml --target unity --collider none --resolution {} -o m.glb",
                          resolution));
        const Json gltf = gltf_of(folder, "m.glb");
        EXPECT_EQ(
            gltf["accessors"][gltf["meshes"][0]["primitives"][0]["indices"].get<std::size_t>()]
                ["componentType"],
            type);
    }
}

TEST_F(Export, FollowUnrealsConventions) {
    const auto found = meshes("--target unreal --lods 2 --loose-textures", "u.fbx");
    EXPECT_THAT(found, ElementsAre(Key("P_terrain"), Key("UCX_P_terrain_00")));
    EXPECT_NEAR(length(found.at("P_terrain").positions[0]), 1000, 100);
    EXPECT_THAT(meshes_in(folder, "u_LOD1.fbx"), ElementsAre(Key("P_terrain")));
    EXPECT_THAT(meshes("--target unreal --collider sphere", "s.fbx"),
                Contains(Key("USP_P_terrain_00")));

    meshes("--loose-textures", "m.fbx");
    const Bitmap up = read_bitmap(disk_sources(), folder.path("m_textures/P_normal.png"), 3);
    const Bitmap down = read_bitmap(disk_sources(), folder.path("u_textures/P_normal.png"), 3);
    for (std::size_t x = 0; x < up.width; ++x) {
        ASSERT_EQ(down.at(x, 9, 0), up.at(x, 9, 0));
        ASSERT_NEAR(down.at(x, 9, 1), 1 - up.at(x, 9, 1), 1e-6);
    }
    for (const std::string model : {"m", "u"})
        EXPECT_NE(folder.read(model + ".fbx").find(folder.read(model + "_textures/P_normal.png")),
                  std::string::npos);
}

TEST_F(Export, InstancePropsOnlyForTheWeb) {
    for (const std::string target : {"any", "unity", "unreal", "blender", "web"}) {
        small("toy.toml -o m.glb --target " + target);
        EXPECT_EQ(gltf_of(folder, "m.glb").contains("extensionsUsed"), target == "web") << target;
    }
}

TEST_F(Export, CollideWithTheVisibleGroundAtAnySize) {
    small("p.toml --target godot --resolution 65 -o m.glb");
    const auto found = meshes_in(folder, "m.glb");
    const auto corners = [](const ReadMesh& mesh) {
        std::vector<Vec3f> points;
        points.reserve(mesh.triangles.size());
        for (const std::uint32_t corner : mesh.triangles) points.push_back(mesh.positions[corner]);
        return points;
    };
    EXPECT_TRUE(corners(found.at("P_collider-colonly")) == corners(found.at("P_terrain")));
}

TEST_F(Export, ThinOutOnlyPropsThatAreMerged) {
    const auto listed = std::ranges::count(folder.must_run("nebula props toy.toml"), '\n') - 1;
    const auto kept = [&](const std::string& flags) {
        const Json parts = small("toy.toml --triangles 3000 -o m.glb " + flags)["parts"];
        return parts.back()["props"].get<std::ptrdiff_t>();
    };
    EXPECT_LT(kept("--prop-layout merged"), listed / 2);
    EXPECT_EQ(kept("--prop-layout nodes"), listed);
    EXPECT_EQ(kept("--target web"), listed);
}

TEST_F(Export, PackedUVsFindEachVertexsHeightInThePackedTextures) {
    folder.write("soft.toml", "planet = { name = 'P', radius = 10 }\n[[layer]]\noctaves = 1");
    exported(folder, "soft.toml --style packed --resolution 9 --texture-size 512 -o m.glb");
    const ReadMesh mesh = meshes_in(folder, "m.glb").at("P_terrain");
    const Json range = Json::parse(folder.read("m_maps/maps.json"));
    const std::array textures{read_bitmap(disk_sources(), folder.path("m_maps/packed_0.png"), 3),
                              read_bitmap(disk_sources(), folder.path("m_maps/packed_1.png"), 3)};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const auto channel = static_cast<std::size_t>(mesh.coordinates[i].x * 6);
        const Vec2f place = mesh.second_coordinates.at(i);
        const glm::uvec2 texel(glm::clamp(Vec2f(place.x, 1 - place.y) * 512.0F, 0.0F, 511.0F));
        const double height =
            std::lerp(range["lowest"].get<double>(), range["highest"].get<double>(),
                      textures[channel / 3].at(texel.x, texel.y, channel % 3));
        ASSERT_NEAR(length(mesh.positions[i]), 10 + height, 0.005) << i;
    }
}

TEST_F(Export, ACanceledOrRefusedExportLeavesEverythingAsItWas) {
    folder.write("m.glb", "earlier");
    const std::vector<std::string> before = folder.files();
    EXPECT_THROW(
        export_planet(*open_planet(disk_sources(), folder.path("toy.toml")),
                      {.texture_size = 32, .lods = 3, .loose_textures = true}, folder.path("m.glb"),
                      Progress([](double done) { return done < 0.9; })),
        Canceled);
    for (const auto& [flags, reason] :
         {std::pair{"--prop-layout instanced --target godot", "EXT_mesh_gpu_instancing"},
          {"--parts rings", "none of the chosen parts"},
          {"--parts trees", "trees"},
          {"--until 5", "no motion"},
          {"--scale 1e30", "single precision"}}) {
        const Outcome outcome = folder.run(std::string("nebula export p.toml -o m.glb ") + flags);
        EXPECT_EQ(outcome.status, 2) << flags;
        EXPECT_THAT(outcome.err, HasSubstr(reason));
    }
    EXPECT_EQ(folder.files(), before);
    EXPECT_EQ(folder.read("m.glb"), "earlier");
}

}  // namespace
}  // namespace nebula::test
