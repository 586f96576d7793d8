#include "export/model/export_options.h"

#include <array>

#include "bake/textures/planet_textures.h"
#include "core/fields/field_builder.h"

namespace nebula {
namespace {

ColliderKind usual_collider(const ExportOptions& options) {
    if (options.format == ModelFormat::stl || !options.terrain) return ColliderKind::none;
    if (options.target == Engine::unreal) return ColliderKind::hull;
    const bool wanted = options.target == Engine::godot || options.target == Engine::unity;
    return wanted ? ColliderKind::mesh : ColliderKind::none;
}

void check_wishes(const ExportOptions& o) {
    if (!(o.terrain || o.ocean || o.clouds || o.atmosphere || o.rings || o.props))
        throw InputError("no part is chosen; choose at least one, such as terrain");
    if (o.format == ModelFormat::stl && !o.terrain)
        throw InputError("an STL file holds only the terrain; choose that part, or another format");
    if (o.until && !o.is_gltf())
        throw InputError("only GLB and glTF files hold an animation; choose one of those formats");
    if (o.style == MeshStyle::packed && !o.is_gltf() && o.format != ModelFormat::fbx)
        throw InputError("the packed style needs two sets of UVs; choose GLB, glTF or FBX");
    if (o.shaders && o.style != MeshStyle::textured)
        throw InputError("the shaders go with the textured style; choose one or the other");
    if (o.compression > Compression::none && !o.is_gltf())
        throw InputError("only GLB and glTF files are compressed; choose one of those formats");
    if (o.compression == Compression::all && o.target != Engine::any && o.target != Engine::web)
        throw InputError(
            "compressed meshes need EXT_meshopt_compression, which this target lacks; compress "
            "only the textures");
    if (o.prop_layout != PropLayout::instanced) return;
    if (!o.is_gltf() || (o.target != Engine::any && o.target != Engine::web))
        throw InputError(
            "instanced props need EXT_mesh_gpu_instancing, which this format or target lacks; "
            "choose merged or nodes");
}

}  // namespace

const Table& export_table() {
    using O = ExportOptions;
    static const Table table = make_table<O>(
        "A 3D model with standard materials and its textures.",
        {field("format", &O::format,
               "The type of file. OBJ keeps its textures beside it, and GLB, glTF and FBX hold "
               "theirs. STL is for 3D printing.",
               {"glb", "gltf", "fbx", "obj", "stl"}),
         field("target", &O::target,
               "The engine that the model is for. Its names, units and collider are adapted to "
               "suit it.",
               {"any", "godot", "unity", "unreal", "blender", "web"}),
         field(
             "budget", &O::budget,
             "A ready-made size, which sets the number of triangles and the size of the textures.",
             {"none", "mobile", "desktop", "film"}),
         field("resolution", &O::resolution,
               "The mesh's detail, in vertices along each edge of its six cube faces. By default "
               "the planet's own, or 129.")
             .range(min_resolution, max_resolution),
         field("triangles", &O::triangles,
               "The most triangles in all parts together. They are used where the ground is most "
               "uneven.")
             .range(100, 20'000'000),
         field("texture_size", &O::texture_size,
               "The width in pixels of each of a texture's six cube faces. By default it is 1024.")
             .range(min_tile_size, max_tile_size),
         field("lods", &O::lods,
               "How many levels of detail to write. Each has a quarter of the triangles of the one "
               "before.")
             .range(1, 8),
         field("style", &O::style,
               "Textured is the usual look. Flat is low-poly, with a palette texture. Packed has "
               "UVs for the packed height maps.",
               {"textured", "flat", "packed"}),
         field("collider", &O::collider,
               "The shape that the engine's physics collides with. By default it is the one that "
               "suits the target.",
               {"automatic", "none", "sphere", "hull", "mesh"}),
         field("prop_layout", &O::prop_layout,
               "How props are stored: merged into one mesh, as a node each, or instanced with "
               "EXT_mesh_gpu_instancing.",
               {"automatic", "merged", "nodes", "instanced"}),
         field("compression", &O::compression,
               "Makes a glTF file small: its textures as JPEG, or with all also its meshes, with "
               "EXT_meshopt_compression. By default only the web target has it.",
               {"automatic", "none", "textures", "all"}),
         field("scale", &O::scale,
               "How many meters one unit of the planet or system file becomes in the model.")
             .positive(),
         field("terrain", &O::terrain, "Include the ground."),
         field("ocean", &O::ocean,
               "Include the sea. Without it, the terrain follows the surface of the sea instead of "
               "the sea floor."),
         field("clouds", &O::clouds, "Include the clouds, as a shell with a see-through texture."),
         field("atmosphere", &O::atmosphere, "Include the air, as a faint shell."),
         field("rings", &O::rings, "Include the rings, as a sheet with a see-through texture."),
         field("props", &O::props, "Include the props, such as trees and houses."),
         field("loose_textures", &O::loose_textures, "Also write the textures as PNG files."),
         field("shaders", &O::shaders,
               "Also write GLSL shaders for the sea and the air, and a three.js page that shows "
               "them."),
         field("until", &O::until, "The time in the simulation at which a system's animation ends.")
             .moment(),
         field("duration", &O::duration, "How many seconds a system's animation takes to play.")
             .range(0.1, 86400)});
    return table;
}

std::vector<std::string> part_names() {
    return {"terrain", "ocean", "clouds", "atmosphere", "rings", "props"};
}

std::string extension_of(ModelFormat format) {
    return '.' + export_table().field("format")->choices[static_cast<std::size_t>(format)];
}

ExportOptions settled(ExportOptions options, std::vector<std::string>& notices) {
    check_wishes(options);
    // These engines draw the nodes of one mesh as instances.
    options.keeps_props = options.budget > Budget::mobile && !options.triangles &&
                          options.format != ModelFormat::obj && options.target >= Engine::godot &&
                          options.target <= Engine::unreal;
    if (options.compression == Compression::automatic)
        options.compression = options.target == Engine::web && options.is_gltf()
                                  ? Compression::all
                                  : Compression::none;
    if (options.budget != Budget::none) {
        constexpr std::array<std::pair<std::int64_t, std::int64_t>, 3> sizes{
            {{20'000, 512}, {200'000, 1024}, {2'000'000, 4096}}};
        const auto [triangles, pixels] = sizes[static_cast<std::size_t>(options.budget) - 1];
        if (!options.triangles) options.triangles = triangles;
        if (!options.texture_size) options.texture_size = pixels;
    }
    if (options.format == ModelFormat::stl)
        options.ocean = options.clouds = options.atmosphere = options.rings = options.props = false;
    if (options.collider == ColliderKind::automatic) {
        options.collider = usual_collider(options);
        if (options.collider == ColliderKind::hull)
            notices.emplace_back(
                "the hull lies above the valleys; to walk on the ground itself, set the terrain's "
                "Collision Complexity to Use Complex Collision As Simple");
    }
    if (options.prop_layout == PropLayout::automatic && options.target == Engine::web &&
        options.is_gltf())
        options.prop_layout = PropLayout::instanced;
    if (options.target == Engine::godot && options.lods > 1) {
        notices.emplace_back(
            "Godot makes its own levels of detail on import, so only one is written");
        options.lods = 1;
    }
    if (options.target == Engine::unity && options.lods > 1 && options.format != ModelFormat::fbx)
        notices.emplace_back("Unity groups levels of detail by itself only in an FBX file");
    return options;
}

}  // namespace nebula
