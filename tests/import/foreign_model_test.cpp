#include <set>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include "export/png_file.h"
#include "import/models/prop_model_reader.h"
#include "population/population.h"
#include "scene/pictures/bitmap_file.h"
#include "support/models.h"

namespace nebula::test {
namespace {

using testing::ElementsAre;

const std::vector<Vec3f> pyramid_points{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 4, 0}};
const std::vector<std::uint16_t> pyramid_corners{0, 1, 2, 0, 2, 3, 1, 0, 4,
                                                 2, 1, 4, 3, 2, 4, 0, 3, 4};

/// Read at a height of 1, its base is half as wide, so it holds a twelfth of a cube.
void expect_upright_pyramid(const PropMesh& mesh, double tolerance = 1e-6) {
    ASSERT_EQ(mesh.vertices.size(), 18U);
    double volume = 0;
    for (std::size_t i = 0; i < 18; ++i) {
        const Vec3f& p = mesh.vertices[i].position;
        const bool tip = p.z > 0.5;
        EXPECT_LT(distance(glm::abs(p), tip ? Vec3f(0, 0, 1) : Vec3f(0.25, 0.25, 0)), tolerance);
        EXPECT_GT(dot(mesh.vertices[i].normal, p - Vec3f(0, 0, 0.25)), 0);
        if (i % 3 == 0)
            volume +=
                dot(p, cross(mesh.vertices[i + 1].position, mesh.vertices[i + 2].position)) / 6;
    }
    EXPECT_NEAR(volume, 1.0 / 12, tolerance);
}

/// Of its vertices, with a swatch as its number.
std::set<std::string> paints_of(const PropMesh& mesh) {
    std::set<std::string> paints;
    for (const PropVertex& vertex : mesh.vertices)
        paints.insert(vertex.color ? to_hex(*vertex.color) : std::to_string(vertex.swatch));
    return paints;
}

class ForeignModel : public testing::Test {
protected:
    ForeignModel() {
        primitive()["attributes"]["POSITION"] = accessor(pyramid_points, 5126, "VEC3");
        primitive()["indices"] = accessor(pyramid_corners, 5123, "SCALAR");
        // Red and green above, blue and white below.
        Image palette(4, 4);
        for (std::size_t i = 0; i < 16; ++i)
            palette.set(i % 4, i / 4,
                        color_of(std::array{0xff0000U, 0x00ff00U, 0x0000ffU,
                                            0xffffffU}[i / 8 * 2 + i % 4 / 2])
                            .rgb);
        folder.write("my palette.png", encode_png(palette));
    }

    Json& primitive() { return gltf["meshes"][0]["primitives"][0]; }

    std::size_t view(const std::string& bytes) {
        gltf["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
        data += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
        return gltf["bufferViews"].size() - 1;
    }

    template <class Item>
    std::size_t accessor(const std::vector<Item>& items, int component, const char* type) {
        const std::size_t index = view(bytes_of(items));
        if (sizeof(Item) % 4 == 0) gltf["bufferViews"][index]["byteStride"] = sizeof(Item);
        gltf["accessors"].push_back({{"bufferView", index},
                                     {"componentType", component},
                                     {"count", items.size()},
                                     {"type", type}});
        return gltf["accessors"].size() - 1;
    }

    PropMesh read(const std::string& name, OwnColors own = OwnColors::unless_named) const {
        return read_model(disk_sources(), folder.path(name), swatch_names({}), 6, own);
    }

    PropMesh as_gltf(const std::string& file = "m.bin", const std::string& uri = "m.bin") {
        gltf["buffers"][0] = {{"byteLength", data.size()}, {"uri", uri}};
        folder.write(file, data);
        folder.write("m.gltf", gltf.dump());
        return read("m.gltf");
    }

    std::string glb() {
        gltf["buffers"][0] = {{"byteLength", data.size()}};
        std::string json = gltf.dump();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t n) {
            return bytes_of(std::vector{static_cast<std::uint32_t>(n)});
        };
        return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) +
               "JSON" + json + word(data.size()) + std::string("BIN\0", 4) + data;
    }

    Json gltf = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                                "nodes": [{"mesh": 0}]})");
    std::string data;
    Workspace folder;
};

TEST_F(ForeignModel, FacesOutwardUnderAnyNumberOfMirrors) {
    std::vector<Vec3f> normals;
    normals.reserve(pyramid_points.size());
    for (const Vec3f& point : pyramid_points) normals.push_back(normalize(point - Vec3f(0, 1, 0)));
    primitive()["attributes"]["NORMAL"] = accessor(normals, 5126, "VEC3");
    for (const char* nodes :
         {R"([{"mesh": 0, "scale": [1, 1, -1]}])",
          R"([{"children": [1], "scale": [-3, 3, 3]}, {"mesh": 0, "scale": [1, 1, -1]}])",
          R"([{"mesh": 0, "matrix": [0,0,1,0, 0,1,0,0, 1,0,0,0, 0,0,0,1]}])"}) {
        gltf["nodes"] = Json::parse(nodes);
        expect_upright_pyramid(as_gltf());
    }
}

TEST_F(ForeignModel, ItsFilesMayHaveAnyName) {
    folder.must_run("mkdir 'my data'");
    expect_upright_pyramid(as_gltf("my data/é+1.bin", "my%20data/%C3%A9+1.bin"));
    expect_upright_pyramid(as_gltf("100% oak.bin", "100% oak.bin"));
    EXPECT_THAT(error_of([&] { as_gltf("m.bin", "lost%20oak.bin"); }),
                HasSubstr("lost oak.bin: cannot read"));
}

TEST_F(ForeignModel, ItsNumbersMayBeQuantizedOrSparse) {
    std::vector<glm::i8vec4> bytes;
    std::vector<glm::u16vec4> shorts;
    for (const Vec3f& point : pyramid_points) {
        bytes.emplace_back(point * 30.0F, 0);
        shorts.emplace_back((point + 1.0F) * 13107.0F, 0);
    }
    primitive()["attributes"]["POSITION"] = accessor(bytes, 5120, "VEC3");
    expect_upright_pyramid(as_gltf());
    shorts[4] = {};
    primitive()["attributes"]["POSITION"] = accessor(shorts, 5123, "VEC3");
    gltf["accessors"].back()["normalized"] = true;
    gltf["accessors"].back()["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", view("\4")}, {"componentType", 5121}}},
        {"values",
         {{"bufferView", view(bytes_of(std::vector<std::uint16_t>{13107, 65535, 13107}))}}}};
    gltf["nodes"][0].update({{"scale", {5, 5, 5}}, {"translation", {-1, -1, -1}}});
    expect_upright_pyramid(as_gltf());
}

TEST_F(ForeignModel, MayBeCompressedByMeshoptimizer) {
    const auto compress = [&](std::size_t index, std::vector<unsigned char> packed,
                              std::size_t size, Json extension) {
        packed.resize(size);
        extension.update(gltf["bufferViews"][view(bytes_of(packed))]);
        gltf["bufferViews"][index]["buffer"] = 1;
        gltf["bufferViews"][index]["extensions"]["EXT_meshopt_compression"] = extension;
    };
    std::vector<Vec3f> filtered(5);
    meshopt_encodeFilterExp(filtered.data(), 5, 12, 16, &pyramid_points[0].x);
    std::vector<unsigned char> packed(1000);
    std::size_t size =
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 5, 12);
    compress(0, packed, size,
             {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 5}, {"byteStride", 12}});
    size = meshopt_encodeIndexBuffer(packed.data(), packed.size(), pyramid_corners.data(), 18);
    compress(1, packed, size, {{"mode", "TRIANGLES"}, {"count", 18}, {"byteStride", 2}});
    data.replace(0, 96, 96, '\0');
    gltf["buffers"][1] = {{"byteLength", 96}};
    expect_upright_pyramid(as_gltf());
    folder.write("m.glb", glb());
    expect_upright_pyramid(read("m.glb"));
    data[96] = 'x';
    EXPECT_THAT(error_of([&] { as_gltf(); }), HasSubstr("meshopt compression is damaged"));
}

TEST_F(ForeignModel, MayBeCompressedByDraco) {
    // The pyramid, from draco_encoder -qp 16.
    folder.must_run(
        "echo "
        "RFJBQ08CAgEBAAAABQYABQAAAm8BAQEQAf8AAAEACQMAAAIBAQEAEQPNDDPNDGkmA13vnACAAQAAgP9/AcD/"
        "HwAAAOD///8fAAAAEAAAAAD//wAAAACAvwAAAAAAAIC/AACAQBA= | base64 -d > packed");
    const std::size_t packed = view(folder.read("packed"));
    for (Json& one : gltf["accessors"]) one.erase("bufferView");
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", packed},
                                                               {"attributes", {{"POSITION", 0}}}};
    gltf["extensionsUsed"] = gltf["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    gltf["scene"] = 0;
    gltf["nodes"][0]["scale"] = {-1, 1, 1};
    expect_upright_pyramid(as_gltf("old oak.bin", "old%20oak.bin"), 1e-4);
}

TEST_F(ForeignModel, StripsFansAndInstancesBecomeTriangles) {
    primitive().update(
        {{"mode", 5},
         {"indices", accessor(std::vector<std::uint8_t>{1, 2, 0, 3}, 5121, "SCALAR")}});
    Json fan = primitive();
    fan.update(
        {{"mode", 6},
         {"indices", accessor(std::vector<std::uint8_t>{4, 0, 3, 2, 1, 0}, 5121, "SCALAR")}});
    gltf["meshes"][0]["primitives"].push_back(fan);
    expect_upright_pyramid(as_gltf());
    gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 0;
    EXPECT_EQ(as_gltf().vertices.size(), 5U * 18);
}

TEST_F(ForeignModel, NoCutAndNoWrongNumberGetsPastTheReader) {
    const std::string whole = glb();
    for (std::size_t size = 1; size < whole.size(); size += 7) {
        folder.write("m.glb", whole.substr(0, size));
        ASSERT_THAT(error_of([&] { read("m.glb"); }), HasSubstr("broken")) << size;
    }
    const Json good = gltf;
    for (const char* place :
         {"/nodes/0/mesh", "/scenes/0/nodes/0", "/accessors/0/count", "/accessors/0/byteOffset",
          "/accessors/0/bufferView", "/bufferViews/0/buffer", "/bufferViews/0/byteOffset",
          "/meshes/0/primitives/0/material", "/meshes/0/primitives/0/attributes/POSITION"}) {
        gltf = good;
        gltf[Json::json_pointer(place)] = 70;
        EXPECT_THAT(error_of([&] { as_gltf(); }), HasSubstr("broken")) << place;
    }
    gltf = good;
    gltf["nodes"][0]["children"] = {0};
    EXPECT_THAT(error_of([&] { as_gltf(); }), HasSubstr("form a loop"));
}

TEST_F(ForeignModel, CollidersAndLowerLevelsAreLeftOutByTheirNames) {
    // Each part is one triangle.
    for (const auto& [names, kept] : std::vector<std::pair<std::vector<std::string>, std::size_t>>{
             {{"Oak", "UCX_Oak_01", "ubx_oak", "Oak-colonly", "Oak_convcolonly.001", "OakCollider"},
              1},
             {{"Oak_LOD0", "Leaves_LOD0", "Oak_LOD1", "oak.lod2", "Billboard_LOD_3", "Oak_COL"}, 2},
             {{"Oak", "Oak_LOD1", "Oak_Collision"}, 1},
             {{"Oak_LOD2", "Oak_LOD1", "Sign"}, 2},
             {{"Lodge2", "Column", "Left_col", "Lodge2-col", "Cusp_1"}, 5},
             {{"UCX_Oak"}, 1}}) {
        std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
        for (const std::string& name : names) obj += "o " + name + "\nf 1 2 3\n";
        folder.write("m.obj", obj);
        EXPECT_EQ(read("m.obj").vertices.size(), 3 * kept) << testing::PrintToString(names);
    }
    gltf["scenes"][0]["nodes"] = {0, 1, 3};
    gltf["nodes"] = Json::parse(R"([{"mesh": 0}, {"name": "Colliders", "children": [2]},
        {"mesh": 0, "name": "Box", "scale": [9, 9, 9]},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}])");
    expect_upright_pyramid(as_gltf());
}

TEST_F(ForeignModel, AnFbxIsUprightOutwardAndInItsColorsWhateverItsAxes) {
    folder.write("make.py", R"(import bpy
bpy.ops.wm.read_factory_settings(use_empty=True)
paint = bpy.data.materials.new('Paint')
paint.diffuse_color = (1, 0.21586, 0, 1)
for name, scale in (('Spike_LOD0', (-1, 1, 1)), ('Spike_LOD1', (2, 2, 2)), ('UCX_Spike', (3, 3, 3))):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0), (0, 0, 4)], [],
                     [(0, 1, 2, 3), (1, 0, 4), (2, 1, 4), (3, 2, 4), (0, 3, 4)])
    mesh.materials.append(paint)
    thing = bpy.data.objects.new(name, mesh)
    thing.scale = scale
    bpy.context.scene.collection.objects.link(thing)
for up, forward in (('Y', '-Z'), ('Z', 'Y'), ('Z', '-X'), ('-X', 'Z')):
    bpy.ops.export_scene.fbx(filepath=f'm{up}{forward}.fbx', axis_up=up, axis_forward=forward)
paint.use_nodes = True
picture = paint.node_tree.nodes.new('ShaderNodeTexImage')
picture.image = bpy.data.images.load(bpy.path.abspath('//my palette.png'))
paint.node_tree.links.new(picture.outputs[0], paint.node_tree.nodes['Principled BSDF'].inputs[0])
for corner in bpy.data.meshes['Spike_LOD0'].uv_layers.new().data:
    corner.uv = (0.75, 0.75)
bpy.ops.export_scene.fbx(filepath='inside.fbx', path_mode='COPY', embed_textures=True)
)");
    folder.must_run(
        "PATH=/usr/bin:/bin blender -b --factory-startup --python-exit-code 1 -P make.py; rm "
        "*.png");
    for (const std::string name : {"mY-Z.fbx", "mZY.fbx", "mZ-X.fbx", "m-XZ.fbx"}) {
        SCOPED_TRACE(name);
        expect_upright_pyramid(read(name));
        EXPECT_THAT(paints_of(read(name)), ElementsAre("#ff8000"));
    }
    EXPECT_THAT(paints_of(read("inside.fbx")), ElementsAre("#00ff00"));
}

TEST_F(ForeignModel, AGltfsColorsMultiplyEachOther) {
    primitive()["material"] = 0;
    gltf["materials"][0]["name"] = "Paint";
    EXPECT_THAT(paints_of(as_gltf()), ElementsAre("6"));
    Json& pbr = gltf["materials"][0]["pbrMetallicRoughness"];
    pbr["baseColorFactor"] = {1, 0.21586, 1, 1};  // 128 of 255 in sRGB.
    EXPECT_THAT(paints_of(as_gltf()), ElementsAre("#ff80ff"));
    primitive()["attributes"]["COLOR_0"] =
        accessor(std::vector(5, glm::u8vec4(255, 255, 0, 255)), 5121, "VEC4");
    gltf["accessors"].back()["normalized"] = true;
    EXPECT_THAT(paints_of(as_gltf()), ElementsAre("#ff8000"));

    primitive()["attributes"]["TEXCOORD_0"] = accessor(std::vector(5, Vec2f(0.25)), 5126, "VEC2");
    pbr["baseColorTexture"]["index"] = 0;
    gltf["textures"][0]["source"] = 0;
    gltf["images"][0]["uri"] = "my%20palette.png";
    EXPECT_THAT(paints_of(as_gltf()), ElementsAre("#ff0000"));
    gltf["images"][0] = {{"bufferView", view(folder.read("my palette.png"))}};
    pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"] = {{"scale", {3, 0.5}},
                                                                      {"offset", {1, 0.25}}};
    EXPECT_THAT(paints_of(as_gltf()), ElementsAre("#008000"));
}

TEST_F(ForeignModel, KeepsItsColorsUnlessSwatchesAreGivenOrNamed) {
    folder.write("m.mtl",
                 "newmtl atlas\nKd 0.8 0.8 0.8\nmap_Kd C:\\Users\\me\\my palette.png\n"
                 "newmtl Leaves\nKd 1 0 1\nnewmtl trim\nKd 1 1 1\n");
    // The first triangle reaches the very edges of the palette's blue.
    folder.write("m.obj",
                 "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 0.5 0\nvt 0.5 0.5\n"
                 "usemtl atlas\nf 1/1 2/2 3/3\nusemtl Leaves\nf 1 2 3\nusemtl trim\nf 1 2 3\n");
    const auto paints = [&](const std::string& keys) {
        const PlanetPointer planet =
            open_planet(disk_sources(), folder.write("p.toml",
                                                     "[[population.group]]\nelement = [{ name = "
                                                     "'e', count = 1, mesh = [{ file = 'm.obj'" +
                                                         keys + " }] }]"));
        return paints_of(*populate(*planet).elements[0].settings.meshes[0].loaded);
    };
    EXPECT_THAT(paints(", swatch = 'wall'"), ElementsAre("1", "3"));
    EXPECT_THAT(paints(", own_colors = true"), ElementsAre("#0000ff", "#ff00ff", "#ffffff"));
    EXPECT_THAT(paints(""), ElementsAre("#0000ff", "#ffffff", "3"));

    exported(folder, "p.toml --parts props --loose-textures -o out.glb");
    const Bitmap palette =
        read_bitmap(disk_sources(), folder.path("out_textures/Planet_props_color.png"), 3);
    const ReadMesh props = meshes_in(folder, "out.glb").at("Planet_props");
    std::set<std::string> shown;
    for (const Vec2f& uv : props.coordinates) shown.insert(to_hex(texel_at(palette, uv)));
    EXPECT_EQ(shown.size(), 3U);
    EXPECT_THAT(shown, testing::IsSupersetOf({"#0000ff", "#ffffff"}));

    const Outcome without = folder.run("rm *.png; nebula info p.toml");
    EXPECT_EQ(without.status, 0);
    EXPECT_THAT(without.err, HasSubstr("my palette.png: cannot read"));
}

}  // namespace
}  // namespace nebula::test
