#include "import/models/prop_model_reader.h"

#include <set>

#include "population/population.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// Two triangles, 4 high, in the plane that faces +Z.
const std::string corners = "v -1 0 0\nv 1 0 0\nv 0 2 0\nv 0 4 0\n";

class Models : public testing::Test {
protected:
    PropMesh read(const std::string& name) const {
        return read_model(disk_sources(), folder.path(name), swatch_names({}), 6);
    }
    std::vector<std::uint32_t> swatches_of(const std::string& obj) const {
        folder.write("m.obj", obj);
        std::vector<std::uint32_t> swatches;
        const PropMesh mesh = read("m.obj");
        for (std::size_t i = 0; i < mesh.vertices.size(); i += 3)
            swatches.push_back(mesh.vertices[i].swatch);
        return swatches;
    }
    Workspace folder;
};

TEST_F(Models, APartsSwatchComesFromItsMaterialThenItsUvsThenTheFallback) {
    const auto named = [&](const std::string& a, const std::string& b) {
        return swatches_of(corners + "usemtl " + a + "\nf 1 2 3\nusemtl " + b + "\nf 3 2 4\n");
    };
    EXPECT_THAT(named("Roof.001", "M_OakLeaves"), testing::UnorderedElementsAre(0, 3));
    EXPECT_THAT(named("waterproof", "WINDOWS"), testing::UnorderedElementsAre(6, 5));
    const std::string uvs = corners + "vt 0 0.95\nvt 1 0.9\nvt 0.5 0.7\n";
    EXPECT_THAT(swatches_of(uvs + "f 1/1 2/2 3/1\nf 3/3 2/3 4/3\n"), testing::ElementsAre(0, 2));
    EXPECT_THAT(swatches_of(uvs + "f 1/1 2/2 3/3\n"), testing::ElementsAre(6));
}

TEST_F(Models, AModelIsStoodUprightOnItsOriginAtUnitSize) {
    for (const std::string& text :
         {corners, std::string("v 90 50 7\nv 110 50 7\nv 100 70 7\nv 100 90 7\n")}) {
        folder.write("m.obj", text + "f 1 2 4\n");
        const PropMesh mesh = read("m.obj");
        EXPECT_EQ(mesh.vertices[0].position, Vec3f(-0.25, 0, 0));
        EXPECT_EQ(mesh.vertices[2].position, Vec3f(0, 0, 1));
        EXPECT_EQ(mesh.vertices[0].normal, Vec3f(0, -1, 0));
    }
}

TEST_F(Models, WhatBlenderExportsReadsTheSameInEveryFormat) {
    folder.write("make.py", R"(import bpy, numpy
numpy.bool = bool  # Blender 3.4's glTF add-on predates its removal.
bpy.ops.wm.read_factory_settings(use_empty=True)
for add, name, z in ((bpy.ops.mesh.primitive_cube_add, 'Wall', 1), (bpy.ops.mesh.primitive_cone_add, 'Roof', 3)):
    add(location=(0, 0, z))
    bpy.context.object.data.materials.append(bpy.data.materials.new(name))
    for value in (0.25, 0.75):
        for corner in bpy.context.object.data.uv_layers.new().data:
            corner.uv = (value, value)
bpy.ops.export_scene.gltf(filepath='a.glb')
bpy.ops.export_scene.gltf(filepath='./a.gltf', export_format='GLTF_SEPARATE')
bpy.ops.export_scene.fbx(filepath='a.fbx')
bpy.ops.wm.obj_export(filepath='a.obj')
)");
    folder.must_run("blender -b --factory-startup --python-exit-code 1 -P make.py");
    for (const std::string name : {"a.glb", "a.gltf", "a.fbx", "a.obj"}) {
        const PropMesh mesh = read(name);
        EXPECT_EQ(mesh.vertices.size(), 3U * (12 + 32 + 30)) << name;
        for (const PropVertex& vertex : mesh.vertices) {
            // The cube is the lower half, and the cone the upper.
            const float base = vertex.swatch == 0 ? 0.5F : 0;
            ASSERT_LE(vertex.swatch, 1U) << name;
            ASSERT_NEAR(std::abs(vertex.position.z - base - 0.25), 0.25, 1e-5) << name;
            if (name == "a.obj") continue;
            ASSERT_LT(
                distance(vertex.normal_uv, Vec2f(0.25F)) + distance(vertex.detail_uv, Vec2f(0.75F)),
                1e-5)
                << name;
        }
    }
}

TEST_F(Models, AMissingOrBrokenOneIsNamedWhereThePlanetNamesIt) {
    folder.write("junk.glb", "glTF but not really");
    folder.write("empty.fbx", "");
    folder.write("points.obj", corners + "l 1 2\n");
    folder.write("index.obj", corners + "f 1 2 99\n");
    folder.write("a.blend", "BLENDER");
    for (const auto& [name, cause] : std::vector<std::pair<std::string, std::string>>{
             {"gone.obj", "cannot read"},
             {"junk.glb", "broken"},
             {"empty.fbx", "empty"},
             {"points.obj", "no triangles"},
             {"index.obj", "broken"},
             {"a.blend", ".obj, .gltf, .glb or .fbx"}}) {
        const auto path = folder.write(
            "p.toml",
            "[[population.group]]\n[[population.group.element]]\nname = 'e'\nmesh = [{ file = '" +
                name + "' }]");
        EXPECT_THAT(error_of([&] { open_planet(disk_sources(), path); }),
                    testing::AllOf(HasSubstr("p.toml:4:"), HasSubstr(name), HasSubstr(cause)));
    }
}

TEST_F(Models, TwoPlanetsShareAFileOfElementsWithItsModelsBesideIt) {
    folder.must_run("mkdir kit");
    folder.write("kit/flag.obj", corners + "usemtl flag\nf 1 2 3\n");
    folder.write("kit/set.toml",
                 "[[element]]\nname = 'flag'\nmesh = [{ file = 'flag.obj' }]\ncount = 7");
    const std::string group = "[[population.group]]\nelement_file = 'kit/set.toml'\n";
    const PlanetPointer plain = open_planet(disk_sources(), folder.write("a.toml", group));
    const PlanetPointer own = open_planet(
        disk_sources(),
        folder.write("b.toml", group + "count = 20\n[[population.swatch]]\nname = 'flag'"));
    EXPECT_EQ(populate(*plain).size(), 7U);
    EXPECT_EQ(populate(*own).size(), 20U);
    EXPECT_EQ(populate(*plain).elements[0].settings.meshes[0].loaded->vertices[0].swatch, 1U);
    EXPECT_EQ(populate(*own).elements[0].settings.meshes[0].loaded->vertices[0].swatch, 8U);
    EXPECT_EQ(own->settings().sources.size(), 3U);
    EXPECT_THAT(error_of([&] { open_file(disk_sources(), folder.path("kit/set.toml")); }),
                HasSubstr("a file of elements"));
    folder.write("kit/set.toml", "[[element]]\nname = 'flag'\nmesh = [{ model = 'pien' }]");
    EXPECT_THAT(error_of([&] { open_planet(disk_sources(), folder.path("a.toml")); }),
                testing::AllOf(HasSubstr("set.toml:3:"), HasSubstr("\"pine\"")));
}

TEST(PopulationSettings, MistakesAreNamed) {
    for (const auto& [groups, message] : std::vector<std::pair<std::string, std::string>>{
             {"{}", "nothing to place"},
             {"{ kind = 'city' }, { kind = 'city' }", "already a group named \"city\""},
             {"{ kind = 'city', min_height = 0.5, max_height = 0.2 }",
              "min_height is 0.5, above max_height"},
             {"{ kind = 'forest', biome = 'taiga' }", "[color.climate]"},
             {"{ name = 'g', element = [{ name = 'e', mesh = 'pine' }] }",
              "[[population.group.element.mesh]]"},
             {"{ element = [{ name = 'e' }] }", "needs a model"},
             {"{ element = [{ name = 'e', mesh = [{ file = 'a.obj', swatch = 'leves' }] }] }",
              "did you mean \"leaves\""},
             {"{ kind = 'city', count = 2000000 }, { kind = 'forest', count = 1 }",
              "2000001 props"}}) {
        EXPECT_THAT(error_of([&] { planet_of("population.group = [" + groups + "]"); }),
                    HasSubstr(message));
    }
}

}  // namespace
}  // namespace nebula::test
