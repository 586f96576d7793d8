#include "export/model/formats/fbx_writer.h"

#include <algorithm>

#include "core/work/long_loops.h"
#include "export/model/formats/fbx_arrays.h"
#include "export/model/formats/texture_files.h"

namespace nebula {
namespace {

using FbxId = std::int64_t;

/// In degrees, about X, then Y, then Z.
Vec3 euler_angles(const glm::dquat& rotation) {
    const glm::dmat3 m = glm::mat3_cast(normalize(rotation));
    const double x = std::atan2(m[1][2], m[2][2]);
    // Z from what is left once X is undone, which holds where Y is a right angle too.
    const Vec3 level = m[1] * std::cos(x) - m[2] * std::sin(x);
    return Vec3(x, std::atan2(-m[0][2], std::hypot(m[0][0], m[0][1])),
                std::atan2(-level.x, level.y)) /
           degree;
}

/// Unreal's older importer takes an opacity texture as it is, and its newer takes 1 - factor *
/// texture. Where the texture is even, a factor can make the two agree.
double transparency_factor(const AssetMaterial& material) {
    if (!material.opacity_texture) return 1.0 - material.opacity;
    return material.color_texture ? 1
                                  : (1.0 - material.opacity) / std::max(material.opacity, 1e-3F);
}

class FbxBuilder {
public:
    FbxBuilder(const Asset& asset, const ExportOptions& options, const Progress& progress)
        : asset_(asset),
          for_unreal_(options.target == Engine::unreal),
          files_(split_textures(asset, for_unreal_, progress.part(0, 0.5))) {
        write_settings(100 / options.units_per_meter());
        write_definitions();
        out_.begin("Objects");
        for (const std::vector<TextureFile>& files : files_) {
            textures_.emplace_back();
            for (const TextureFile& file : files) textures_.back().push_back(write_texture(file));
        }
        for (const AssetMaterial& material : asset.materials) write_material(material);
        for (const AssetMesh& mesh : asset.meshes)
            write_geometry(mesh,
                           progress.part(0.5, 0.9).item(geometries_.size(), asset.meshes.size()));
        const Progress placing = progress.part(0.9, 1);
        for (const AssetNode& node : asset.nodes) {
            report_seldom(placing, models_.size(), asset.nodes.size());
            write_model(node);
        }
        out_.end();
        out_.begin("Connections");
        for (const auto& [child, parent, slot] : links_)
            slot == nullptr ? out_.record("C", "OO", child, parent)
                            : out_.record("C", "OP", child, parent, slot);
        out_.end();
    }

    std::string bytes() && { return std::move(out_).finish(); }

private:
    struct Link {
        FbxId child = 0;
        FbxId parent = 0;  ///< 0 is the scene.
        const char* slot = nullptr;
    };

    FbxId begin_object(const char* record, const std::string& name, const char* type,
                       const char* kind) {
        out_.begin(record, ++last_id_, name + std::string("\0\1", 2) + type, kind);
        return last_id_;
    }

    void number(const char* name, double value) {
        out_.record("P", name, "Number", "", "A", value);
    }

    void triple(const char* name, const char* type, const Vec3& v) {
        out_.record("P", name, type, "", "A", v.x, v.y, v.z);
    }

    void write_settings(double centimeters_per_unit) {
        out_.begin("GlobalSettings");
        out_.record("Version", 1000);
        out_.begin("Properties70");
        for (const auto& [name, value] : {std::pair{"UpAxis", 1},
                                          {"UpAxisSign", 1},
                                          {"FrontAxis", 2},
                                          {"FrontAxisSign", 1},
                                          {"CoordAxis", 0},
                                          {"CoordAxisSign", 1},
                                          {"OriginalUpAxis", 1},
                                          {"OriginalUpAxisSign", 1}})
            out_.record("P", name, "int", "Integer", "", value);
        for (const char* name : {"UnitScaleFactor", "OriginalUnitScaleFactor"})
            out_.record("P", name, "double", "Number", "", centimeters_per_unit);
        out_.end();
        out_.end();
        out_.begin("Documents");
        out_.record("Count", 1);
        out_.begin("Document", ++last_id_, "Scene", "Scene");
        out_.record("RootNode", FbxId{0});
        out_.end();
        out_.end();
        out_.begin("References");
        out_.end();
    }

    void write_definitions() {
        std::size_t pictures = 0;
        for (const std::vector<TextureFile>& files : files_) pictures += files.size();
        const auto empties =
            std::ranges::count_if(asset_.nodes, [](const AssetNode& node) { return !node.mesh; });
        const std::vector<std::pair<const char*, std::size_t>> counts{
            {"GlobalSettings", 1},
            {"Model", asset_.nodes.size()},
            {"NodeAttribute", empties},
            {"Geometry", asset_.meshes.size()},
            {"Material", asset_.materials.size()},
            {"Texture", pictures},
            {"Video", pictures}};
        std::size_t total = 0;
        for (const auto& [type, count] : counts) total += count;
        out_.begin("Definitions");
        out_.record("Version", 100);
        out_.record("Count", static_cast<std::int32_t>(total));
        for (const auto& [type, count] : counts) {
            if (count == 0) continue;
            out_.begin("ObjectType", type);
            out_.record("Count", static_cast<std::int32_t>(count));
            out_.end();
        }
        out_.end();
    }

    FbxId write_texture(const TextureFile& file) {
        const std::string path = file.name + ".png";
        const FbxId video = begin_object("Video", file.name, "Video", "Clip");
        out_.record("Type", "Clip");
        out_.begin("Properties70");
        out_.record("P", "Path", "KString", "XRefUrl", "", path);
        out_.end();
        out_.record("UseMipMap", 0);
        out_.record("Filename", path);
        out_.record("RelativeFilename", path);
        out_.record("Content", FbxStream::Raw{file.bytes});
        out_.end();
        const FbxId texture = begin_object("Texture", file.name, "Texture", "");
        out_.record("Type", "TextureVideoClip");
        out_.record("Version", 202);
        out_.record("TextureName", file.name + std::string("\0\1Texture", 9));
        out_.begin("Properties70");
        out_.record("P", "UseMaterial", "bool", "", "", 1);
        out_.end();
        out_.record("Media", file.name + std::string("\0\1Video", 7));
        out_.record("FileName", path);
        out_.record("RelativeFilename", path);
        out_.end();
        links_.push_back({video, texture});
        return texture;
    }

    /// Phong is the only kind that every importer reads.
    void write_material(const AssetMaterial& material) {
        const FbxId id =
            materials_.emplace_back(begin_object("Material", material.name, "Material", ""));
        out_.record("Version", 102);
        out_.record("ShadingModel", "Phong");
        out_.record("MultiLayer", 0);
        out_.begin("Properties70");
        triple("DiffuseColor", "Color", material.color);
        number("DiffuseFactor", 1);
        triple("EmissiveColor", "Color", material.glow);
        number("EmissiveFactor", 1);
        triple("AmbientColor", "Color", Vec3(0));
        triple("SpecularColor", "Color", Vec3(0.2));
        number("SpecularFactor", 0.25);
        for (const char* name : {"Shininess", "ShininessExponent"})
            number(name, std::pow(10 * material.smoothness(), 2));
        number("ReflectionFactor", 0);
        triple("TransparentColor", "Color", Vec3(material.blended ? 1 : 0));
        number("TransparencyFactor", transparency_factor(material));
        number("Opacity", material.opacity);
        out_.record("P", "NormalMap", "Vector3D", "Vector", "", 0.0, 0.0, 0.0);
        out_.record("P", "BumpFactor", "double", "Number", "", 1.0);
        out_.end();
        out_.end();
        link_textures(material, id);
    }

    /// Importers disagree on the slots in which they look for physical quantities.
    void link_textures(const AssetMaterial& material, FbxId id) {
        const auto link = [&](std::optional<std::size_t> texture, const char* slot,
                              std::size_t file = 0) {
            if (texture) links_.push_back({textures_[*texture][file], id, slot});
        };
        link(material.color_texture, "DiffuseColor");
        link(material.normal_texture, "NormalMap");
        link(material.glow_texture, "EmissiveColor");
        if (for_unreal_) {
            link(material.opacity_texture, "TransparentColor");
            // Its older importer takes ShininessExponent for metalness, and its newer for gloss.
            link(material.surface_texture, "SpecularFactor");
            return;
        }
        if (material.blended || material.cut_out) link(material.color_texture, "TransparentColor");
        link(material.surface_texture, "ShininessExponent");
        link(material.surface_texture, "AmbientColor", 1);
        if (material.metallic) link(material.surface_texture, "ReflectionFactor", 2);
    }

    void begin_element(const std::string& type, int layer, const char* name, const char* mapping,
                       const char* reference) {
        out_.begin("LayerElement" + type, layer);
        out_.record("Version", 101);
        out_.record("Name", name);
        out_.record("MappingInformationType", mapping);
        out_.record("ReferenceInformationType", reference);
    }

    /// Returns the kinds of element in each layer.
    std::vector<std::vector<std::string>> write_elements(const AssetMesh& mesh,
                                                         const FbxArrays& arrays) {
        std::vector<std::vector<std::string>> layers(mesh.second_coordinates.empty() ? 1 : 2);

        const auto element = [&](const char* type, std::size_t layer, const char* name,
                                 const char* key, const char* index_key,
                                 const FbxStream::Array& values) {
            if (values.empty()) return;
            begin_element(layers[layer].emplace_back(type), static_cast<int>(layer), name,
                          "ByPolygonVertex", "IndexToDirect");
            out_.record(key, values);
            out_.record(index_key, arrays.corners);
            out_.end();
        };
        element("Normal", 0, "", "Normals", "NormalsIndex", arrays.normals);
        element("Binormal", 0, "UVMap", "Binormals", "BinormalsIndex", arrays.binormals);
        element("Tangent", 0, "UVMap", "Tangents", "TangentsIndex", arrays.tangents);
        element("Color", 0, "Color", "Colors", "ColorIndex", arrays.colors);
        element("UV", 0, "UVMap", "UV", "UVIndex", arrays.coordinates);
        element("UV", 1, "UVMap2", "UV", "UVIndex", arrays.second_coordinates);
        begin_element(layers[0].emplace_back("Smoothing"), 0, "", "ByPolygon", "Direct");
        out_.record("Smoothing", arrays.smoothing);
        out_.end();
        if (!mesh.material) return layers;
        begin_element(layers[0].emplace_back("Material"), 0, "", "AllSame", "IndexToDirect");
        out_.record("Materials", FbxStream::Array(std::vector<std::int32_t>{0}));
        out_.end();
        return layers;
    }

    void write_geometry(const AssetMesh& mesh, const Progress& progress) {
        geometries_.push_back(begin_object("Geometry", mesh.name, "Geometry", "Mesh"));
        out_.record("GeometryVersion", 124);
        const FbxArrays arrays = fbx_arrays(mesh, progress);
        out_.record("Vertices", arrays.points);
        out_.record("PolygonVertexIndex", arrays.polygons);
        int number = 0;
        for (const std::vector<std::string>& types : write_elements(mesh, arrays)) {
            out_.begin("Layer", number);
            out_.record("Version", 100);
            for (const std::string& type : types) {
                out_.begin("LayerElement");
                out_.record("Type", "LayerElement" + type);
                out_.record("TypedIndex", number);
                out_.end();
            }
            out_.end();
            ++number;
        }
        out_.end();
    }

    void write_model(const AssetNode& node) {
        const FbxId id = models_.emplace_back(
            begin_object("Model", node.name, "Model", node.mesh ? "Mesh" : "Null"));
        out_.record("Version", 232);
        out_.begin("Properties70");
        triple("Lcl Translation", "Lcl Translation", node.placement.position);
        triple("Lcl Rotation", "Lcl Rotation", euler_angles(node.placement.rotation));
        triple("Lcl Scaling", "Lcl Scaling", Vec3(node.placement.scale));
        out_.record("P", "DefaultAttributeIndex", "int", "Integer", "", 0);
        out_.record("P", "InheritType", "enum", "", "", 1);
        if (node.hidden) out_.record("P", "Visibility", "Visibility", "", "A", 0.0);
        out_.end();
        out_.record("Shading", true);
        out_.record("Culling", "CullingOff");
        out_.end();
        links_.push_back({id, node.parent ? models_[*node.parent] : 0});
        if (!node.mesh) {
            links_.push_back(
                {begin_object("NodeAttribute", node.name, "NodeAttribute", "Null"), id});
            out_.record("TypeFlags", "Null");
            out_.end();
            return;
        }
        links_.push_back({geometries_[*node.mesh], id});
        if (const auto material = asset_.meshes[*node.mesh].material)
            links_.push_back({materials_[*material], id});
    }

    const Asset& asset_;
    bool for_unreal_;
    std::vector<std::vector<TextureFile>> files_;
    FbxStream out_;
    FbxId last_id_ = 1'000'000;
    std::vector<std::vector<FbxId>> textures_;
    std::vector<FbxId> materials_;
    std::vector<FbxId> geometries_;
    std::vector<FbxId> models_;
    std::vector<Link> links_;
};

}  // namespace

std::string fbx_bytes(const Asset& asset, const ExportOptions& options, const Progress& progress) {
    return FbxBuilder(asset, options, progress).bytes();
}

}  // namespace nebula
