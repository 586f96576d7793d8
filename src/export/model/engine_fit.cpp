#include "export/model/engine_fit.h"

#include <algorithm>
#include <array>

#include "export/model/model_names.h"

namespace nebula {
namespace {

/// In Godot 4, a blended glTF material casts a full shadow wherever its opacity reaches 0.1.
constexpr float most_shadowless_opacity = 0.099F;

void note_once(std::vector<std::string>& notices, const char* notice) {
    if (std::ranges::count(notices, notice) == 0) notices.emplace_back(notice);
}

void let_light_through(Asset& asset, Engine target, std::vector<std::string>& notices) {
    for (const AssetMesh& mesh : asset.meshes) {
        if (mesh.part != "atmosphere" && mesh.part != "clouds") continue;
        AssetMaterial& material = asset.materials[*mesh.material];
        // Its editor reads this as an order to blend plainly, which casts no shadow.
        if (target == Engine::godot) material.name += "-alpha";
        if (mesh.part == "clouds") continue;
        if (material.opacity > 1.25F * most_shadowless_opacity)
            note_once(notices,
                      "the air is drawn thinner than it is, or in Godot it would shade the whole "
                      "planet; the blender, unity, unreal and web targets keep it thick");
        material.opacity = std::min(material.opacity, most_shadowless_opacity);
    }
}

/// Unreal decodes every texture of an FBX as sRGB, but for normal maps.
Vec3f as_srgb_gray(float value) {
    return from_linear(Vec3f(value)).rgb;
}

Image opacity_picture(const Asset& asset, const AssetMaterial& material) {
    if (!material.color_texture) {
        Image even(4, 4);
        std::ranges::fill(even.bytes, to_byte(as_srgb_gray(material.opacity).r));
        return even;
    }
    std::array<std::uint8_t, 256> grays{};
    for (std::size_t alpha = 0; alpha < grays.size(); ++alpha)
        grays[alpha] = to_byte(as_srgb_gray(material.opacity * static_cast<float>(alpha) / 255).r);
    const Image& colors = asset.textures[*material.color_texture].image;
    Image image(colors.width, colors.height);
    for (std::size_t i = 0; i < image.bytes.size(); ++i)
        image.bytes[i] = grays[colors.alpha[i / 3]];
    return image;
}

/// Unreal takes an FBX's opacity from a texture's color, and never from its alpha.
void add_opacity_textures(Asset& asset, std::vector<std::string>& notices) {
    for (AssetMaterial& material : asset.materials) {
        if (!material.blended) continue;
        const std::string name = material.color_texture
                                     ? asset.textures[*material.color_texture].name
                                     : file_safe(material.name);
        material.opacity_texture =
            add_to(asset.textures, {name, TextureRole::opacity, opacity_picture(asset, material)});
        if (material.color_texture)
            note_once(
                notices,
                "Unreal's Interchange importer turns the opacity of an FBX's clouds and rings "
                "inside out; remove the OneMinus node from their materials");
    }
}

}  // namespace

void fit_to_engine(Asset& asset, const ExportOptions& options, std::vector<std::string>& notices) {
    const bool fbx = options.format == ModelFormat::fbx;
    if (options.target == Engine::godot || (options.target == Engine::any && options.is_gltf()))
        let_light_through(asset, options.target, notices);
    if (options.target == Engine::unreal && fbx) {
        note_once(notices,
                  "Unreal reads a GLB's materials as they are meant, and an FBX's only in part; "
                  "choose GLB if you can");
        add_opacity_textures(asset, notices);
    }
    if (options.target == Engine::unity && fbx && !asset.textures.empty())
        note_once(notices,
                  "Unity shows this model white until you select it and press Extract Textures, on "
                  "the Materials tab of its import settings");
    if (std::ranges::any_of(asset.nodes,
                            [](const AssetNode& node) { return !node.instances.empty(); }))
        note_once(notices,
                  "the props need EXT_mesh_gpu_instancing, and a program without it, such as "
                  "Blender 3.4, refuses the file; for those, choose the merged prop layout");
    if (options.compression == Compression::all)
        note_once(notices,
                  "the meshes need EXT_meshopt_compression: in three.js, call the loader's "
                  "setMeshoptDecoder; for a program without it, compress only the textures");
}

bool hides_colliders(const ExportOptions& options) {
    const bool fbx = options.format == ModelFormat::fbx;
    return (fbx || options.is_gltf()) &&
           (options.target == Engine::godot || (options.target == Engine::unity && fbx) ||
            (options.target == Engine::unreal && options.collider != ColliderKind::mesh));
}

}  // namespace nebula
