#pragma once

#include <optional>

#include "core/fields/fields.h"

namespace nebula {

enum class ModelFormat { glb, gltf, fbx, obj, stl };
enum class Engine { any, godot, unity, unreal, blender, web };
enum class Budget { none, mobile, desktop, film };
enum class MeshStyle { textured, flat, packed };
enum class ColliderKind { automatic, none, sphere, hull, mesh };
enum class PropLayout { automatic, merged, nodes, instanced };
enum class Compression { automatic, none, textures, all };

/// The help text for each member is in export_table().
struct ExportOptions {
    ModelFormat format = ModelFormat::glb;
    Engine target = Engine::any;
    Budget budget = Budget::none;
    std::optional<std::int64_t> resolution;
    std::optional<std::int64_t> triangles;
    std::optional<std::int64_t> texture_size;
    std::int64_t lods = 1;
    MeshStyle style = MeshStyle::textured;
    ColliderKind collider = ColliderKind::automatic;
    PropLayout prop_layout = PropLayout::automatic;
    double scale = 1;
    bool terrain = true;
    bool ocean = true;
    bool clouds = true;
    bool atmosphere = true;
    bool rings = true;
    bool props = true;
    bool loose_textures = false;
    bool shaders = false;
    std::optional<double> until;
    double duration = 60;
    Compression compression = Compression::automatic;

    /// Not a choice: settled() finds whether props that are over the budget become nodes.
    bool keeps_props = false;

    bool is_gltf() const { return format == ModelFormat::glb || format == ModelFormat::gltf; }

    /// glTF is in meters by definition, and Unreal converts it.
    double units_per_meter() const { return target == Engine::unreal && !is_gltf() ? 100 : 1; }
};

/// Describes an ExportOptions.
const Table& export_table();

/// The keys of the switches for a planet's parts.
std::vector<std::string> part_names();

/// ".glb" and so on.
std::string extension_of(ModelFormat format);

/// With the target's and the budget's choices filled in, and without what the format cannot hold.
/// Throws InputError for wishes that exclude each other.
ExportOptions settled(ExportOptions options, std::vector<std::string>& notices);

}  // namespace nebula
