#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include "scene/pictures/bitmap_file.h"
#include "support/models.h"

namespace nebula::test {
namespace {

class Engines : public testing::Test {
protected:
    Engines() {
        folder.write("p.toml", R"(planet = { name = 'P', radius = 10 }
            color = { gradient = ['#f00', '#0f0'], sea = '#00f', roughness = 0.9, sea_roughness = 0.2 }
            layer = [{ octaves = 2 }]
            ocean = {}
            clouds = {}
            atmosphere.density = 1.1
            population.group = [{ kind = 'forest', count = 5 }])");
    }

    Json small(const std::string& flags) const {
        return exported(folder, "p.toml --texture-size 32 --resolution 9 " + flags);
    }

    const aiMaterial& material(const std::string& name) {
        if (scene == nullptr) scene = importer.ReadFile(folder.path("m.fbx").string(), 0);
        for (const aiMaterial* one : std::span(scene->mMaterials, scene->mNumMaterials)) {
            if (one->GetName().C_Str() == name) return *one;
        }
        throw std::runtime_error("no material is named " + name);
    }

    float number(const std::string& name, const char* key, unsigned type = 0, unsigned index = 0) {
        float value = NAN;
        material(name).Get(key, type, index, value);
        return value;
    }

    Bitmap texture(const std::string& name, aiTextureType slot) {
        aiString file;
        if (material(name).GetTexture(slot, 0, &file) != aiReturn_SUCCESS) return {};
        const aiTexture& inner = *scene->GetEmbeddedTexture(file.C_Str());
        return decode_bitmap(
            {}, {name, {reinterpret_cast<const char*>(inner.pcData), inner.mWidth}, 4});
    }

    Json gltf_material(const std::string& start) const {
        const Json gltf = gltf_of(folder, "m.glb");
        for (const Json& one : gltf["materials"]) {
            if (one["name"].get<std::string>().starts_with(start)) return one;
        }
        return {};
    }

    Workspace folder;
    Assimp::Importer importer;
    const aiScene* scene = nullptr;
};

TEST_F(Engines, UnrealFindsOpacityInATexturesRedAndRoughnessAsTheSpecularFactor) {
    EXPECT_THAT(small("--target unreal -o m.fbx")["notes"].dump(), HasSubstr("choose GLB"));
    const auto red = [](const Bitmap& map, std::size_t x, std::size_t y) {
        return to_linear({Vec3f(map.at(x, y))}).r;
    };
    const double air = 0.6 * (1 - std::exp(-0.18 * 1.1));
    const float even = red(texture("P_atmosphere", aiTextureType_OPACITY), 0, 0);
    EXPECT_NEAR(even, air, 0.002);
    EXPECT_NEAR(1 - number("P_atmosphere", AI_MATKEY_TRANSPARENCYFACTOR) * even, air, 0.02);

    const Bitmap colors = texture("P_clouds", aiTextureType_DIFFUSE);
    const Bitmap opacity = texture("P_clouds", aiTextureType_OPACITY);
    ASSERT_EQ(opacity.width, colors.width);
    for (std::size_t i = 0; i < colors.width * colors.height; ++i) {
        const std::size_t x = i % colors.width;
        // One step of sRGB is at most 0.009.
        ASSERT_NEAR(red(opacity, x, i / colors.width), colors.at(x, i / colors.width, 3), 0.005);
    }
    for (const char* name : {"P_terrain", "P_ocean", "P_props"}) {
        EXPECT_EQ(texture(name, aiTextureType_SHININESS).width, 0U) << name;
        EXPECT_GT(texture(name, aiTextureType_SPECULAR).width, 0U) << name;
    }
}

TEST_F(Engines, UnityIsToldToExtractTexturesAndGetsAGlossySea) {
    const Outcome outcome =
        folder.run("nebula export p.toml --texture-size 32 --target unity -o m.fbx");
    EXPECT_THAT(outcome.err, HasSubstr("Extract Textures"));
    // Unity's smoothness is the root of a hundredth of this.
    EXPECT_NEAR(std::sqrt(number("P_ocean", AI_MATKEY_SHININESS) / 100), 0.8, 1e-6);
    EXPECT_NEAR(std::sqrt(number("P_terrain", AI_MATKEY_SHININESS) / 100), 0.1, 1e-6);
}

TEST_F(Engines, TheFlatStyleHasItsColorsInATexture) {
    for (const std::string file : {"m.glb", "m.fbx", "m.obj"}) {
        small("--style flat --parts terrain --set ocean= --loose-textures -o " + file);
        const ReadMesh mesh = meshes_in(folder, file).at("P_terrain");
        const Bitmap palette =
            read_bitmap(disk_sources(), folder.path("m_textures/P_terrain_color.png"), 3);
        const PlanetPointer planet =
            open_planet(disk_sources(), folder.path("p.toml"), {{"ocean=", "a test"}});
        ASSERT_EQ(mesh.triangles.size(), 3U * 12 * 8 * 8);
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
            Vec3f sum(0);
            for (std::size_t k = 0; k < 3; ++k) {
                sum += mesh.positions[mesh.triangles[i + k]];
                ASSERT_EQ(mesh.coordinates.at(mesh.triangles[i + k]),
                          mesh.coordinates[mesh.triangles[i]]);
            }
            const auto height =
                static_cast<float>(ground_under(*planet, {sum.x, -sum.z, sum.y}) / 10 - 1);
            const float green = std::clamp(planet->shape().height_share(height), 0.0F, 1.0F);
            ASSERT_LT(distance(texel_at(palette, mesh.coordinates[mesh.triangles[i]]).rgb,
                               Vec3f(1 - green, green, 0)),
                      1.0 / 255)
                << file << i;
        }
    }
    // They would multiply the texture.
    EXPECT_THAT(gltf_of(folder, "m.glb").dump(), testing::Not(HasSubstr("COLOR_0")));
}

TEST_F(Engines, InGodotNeitherAirNorCloudsShadeThePlanet) {
    const auto air = [&] {
        return gltf_material("P_atmosphere")["pbrMetallicRoughness"]["baseColorFactor"][3]
            .get<double>();
    };
    for (const std::string target : {"any", "godot"}) {
        EXPECT_EQ(small("-o m.glb --target " + target)["notes"], Json::array());
        EXPECT_THAT(air(), testing::AllOf(testing::Gt(0.09), testing::Lt(0.1)));
    }
    EXPECT_EQ(gltf_material("P_clouds")["name"], "P_clouds-alpha");
    EXPECT_THAT(small("--set atmosphere.density=5 -o m.glb")["notes"].dump(), HasSubstr("thinner"));
    EXPECT_LT(air(), 0.1);
    small("--set atmosphere.density=5 --target blender -o m.glb");
    EXPECT_GT(air(), 0.3);
}

TEST_F(Engines, GodotsThirtyFramesASecondCatchEverySpinAndOrbit) {
    folder.write("s.toml", R"(body = [{ name = 'Sun', mass = 1e6 },
        { name = 'Near', mass = 0, spin_period = 2, orbit = { around = 'Sun', period = 50 } },
        { name = 'Far', mass = 0, orbit = { around = 'Sun', period = 4000 } }])");
    const auto until = [&](const std::string& flags) {
        return exported(folder, "s.toml -o m.glb " + flags)["animation"]["until"].get<double>();
    };
    EXPECT_NEAR(until(""), 4000, 1e-6);
    // 1,800 frames, with 8 to a turn or 64 to an orbit.
    EXPECT_NEAR(until("--target godot"), 450, 1e-6);
    EXPECT_NEAR(until("--target godot --duration 20"), 150, 1e-6);
    EXPECT_NEAR(until("--target godot --set body.Near.spin_period=40"), 1406.25, 1e-6);
    EXPECT_THAT(folder.run("nebula export s.toml --target godot --until 900 -o m.glb").err,
                HasSubstr("last 120 seconds"));
}

TEST_F(Engines, PropsHaveOneMaterialWithOneNameInEveryLayout) {
    for (const std::string layout : {"merged", "nodes", "instanced"}) {
        const Json report = small("-o m.glb --prop-layout " + layout);
        EXPECT_EQ(gltf_material("P_props")["name"], "P_props");
        EXPECT_EQ(report["notes"].size(), layout == "instanced" ? 1U : 0U);
    }
    // As the note and the manual say.
    const Outcome blender = folder.run(
        "echo {} > asked.json; PATH=/usr/bin:/bin blender -b --factory-startup --python-exit-code "
        "1 "
        "-P \"$SOURCE/tests/importers/blender_probe.py\" -- m.glb asked.json answers.json");
    EXPECT_THAT(blender.out + blender.err, HasSubstr("EXT_mesh_gpu_instancing is not available"));
}

}  // namespace
}  // namespace nebula::test
