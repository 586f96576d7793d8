#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "core/image.h"

/// A model as every format's writer takes it: in its final units, with +Y up. Things refer to each
/// other by their places in the lists.
namespace nebula {

/// From our axes, with +Z north, by a rotation that mirrors nothing.
template <class Vector>
Vector y_up(const Vector& v) {
    return {v.x, v.z, 0 - v.y};
}

inline glm::dquat y_up(const glm::dquat& turn) {
    return {turn.w, y_up(Vec3(turn.x, turn.y, turn.z))};
}

enum class TextureRole {
    color,
    normal,
    surface,  ///< Occlusion in red, roughness in green and metalness in blue.
    emission,
    opacity  ///< As a gray, for importers that do not read alpha.
};

struct AssetTexture {
    std::string name;  ///< Fit for a file. The role is added to it when it is written.
    TextureRole role = TextureRole::color;
    Image image;
    bool is_palette = false;  ///< Each cell stands alone, so no compression may blur it.
    bool repeats = false;
};

struct AssetMaterial {
    std::string name;
    Vec3f color{1};  ///< Linear, as is `glow`. Each multiplies its texture.
    float opacity = 1;
    float roughness = 1;
    Vec3f glow{0};
    bool metallic = false;  ///< Where its surface texture says so.
    bool blended = false;
    bool two_sided = false;
    std::optional<std::size_t> color_texture;
    std::optional<std::size_t> normal_texture;
    std::optional<std::size_t> surface_texture;
    std::optional<std::size_t> glow_texture;
    std::optional<std::size_t> opacity_texture;

    /// For importers that do not read the surface texture, where that holds the roughness.
    std::optional<float> usual_roughness;

    bool cut_out = false;  ///< It has holes where its color texture's alpha is low.
    bool matte = false;    ///< It has no highlights at all. glTF only.
    bool normals_on_second_coordinates = false;  ///< glTF only.

    double smoothness() const { return 1.0 - usual_roughness.value_or(roughness); }
};

/// Lists after the normals may be empty.
struct AssetMesh {
    std::string name;
    std::vector<std::uint32_t> triangles;
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec3f> tangents;
    std::vector<Vec2f> coordinates;  ///< With v running down from the top.
    std::vector<Vec2f> second_coordinates;
    std::vector<Vec3f> colors;  ///< Linear.
    std::optional<std::size_t> material;
    bool closed = false;  ///< Vertices at one position are one point of a watertight surface.
    std::string part;     ///< Such as "ocean".

    /// Meshes that meet have the same one, which none of their coordinates passes. Compression then
    /// rounds them alike, and leaves no cracks.
    float shared_reach = 0;

    /// An earlier mesh that differs only in its material, so that a file may hold them once.
    std::optional<std::size_t> same_shape_as;
};

struct Placement {
    Vec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    double scale = 1;

    Vec3 operator()(const Vec3& point) const { return position + rotation * (point * scale); }
};

/// Values at times in seconds, with straight lines between them.
template <class Value>
struct Keys {
    std::vector<float> times;
    std::vector<Value> values;
};

struct Animation {
    Keys<Vec3f> positions;
    Keys<glm::quat> rotations;
    std::optional<float> vanishes;  ///< The time from which its scale is 0.
};

struct AssetNode {
    std::string name;
    std::optional<std::size_t> parent;  ///< An earlier node.
    std::optional<std::size_t> mesh;
    Placement placement;
    bool hidden = false;
    std::vector<Placement> instances;  ///< If any, its mesh is drawn at each. glTF only.
    Animation animation;               ///< glTF only.
};

struct Asset {
    std::string name;
    std::vector<AssetTexture> textures;
    std::vector<AssetMaterial> materials;
    std::vector<AssetMesh> meshes;
    std::vector<AssetNode> nodes;

    Placement world_placement(std::size_t node) const;
};

/// For formats that index positions apart from normals and UVs, where a closed mesh can be joined.
struct MeshPoints {
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> triangles;
};

MeshPoints points_of(const AssetMesh& mesh);

/// With only the vertices that its triangles use, in the order of their first use.
AssetMesh with_used_vertices(AssetMesh mesh);

/// Appends a placed copy's triangles, positions, normals and first coordinates.
void merge_into(AssetMesh& all, const AssetMesh& one, const Placement& placement);

/// Returns its place.
template <class Item>
std::size_t add_to(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return items.size() - 1;
}

}  // namespace nebula
