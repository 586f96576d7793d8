#include "export/model/formats/obj_writer.h"

#include <iterator>

#include <fmt/format.h>

#include "core/work/long_loops.h"
#include "export/model/model_names.h"

namespace nebula {

std::string obj_text(const Asset& asset, const std::string& mtl_name, const Progress& progress) {
    std::string text = "# Nebula Forge\n";
    const auto out = std::back_inserter(text);
    if (!asset.materials.empty()) fmt::format_to(out, "mtllib {}\n", mtl_name);
    // The number of the next of each.
    std::size_t position = 1;
    std::size_t coordinate = 1;
    std::size_t normal = 1;
    for (std::size_t node = 0; node < asset.nodes.size(); ++node) {
        if (!asset.nodes[node].mesh) continue;
        const AssetMesh& mesh = asset.meshes[*asset.nodes[node].mesh];
        const Placement placement = asset.world_placement(node);
        const Progress stage = progress.item(node, asset.nodes.size()).part(0, 0);
        std::size_t lines = 0;
        const auto count_line = [&] { report_seldom(stage, lines++, SIZE_MAX); };
        const MeshPoints points = points_of(mesh);
        fmt::format_to(out, "o {}\n", file_safe(asset.nodes[node].name));
        for (const Vec3f& point : points.positions) {
            const Vec3 p = placement(point);
            fmt::format_to(out, "v {:.9g} {:.9g} {:.9g}\n", p.x, p.y, p.z);
            count_line();
        }
        for (const Vec2f& uv : mesh.coordinates) {
            fmt::format_to(out, "vt {:.6f} {:.6f}\n", uv.x, 1 - uv.y);
            count_line();
        }
        for (const Vec3f& own : mesh.normals) {
            const Vec3 n = placement.rotation * Vec3(own);
            fmt::format_to(out, "vn {:.5f} {:.5f} {:.5f}\n", n.x, n.y, n.z);
            count_line();
        }
        if (mesh.material)
            fmt::format_to(out, "usemtl {}\n", file_safe(asset.materials[*mesh.material].name));
        text += "s 1\n";
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            fmt::format_to(out, "{} {}", i % 3 == 0 ? "f" : "", position + points.triangles[i]);
            if (!mesh.coordinates.empty() || !mesh.normals.empty()) text += '/';
            if (!mesh.coordinates.empty())
                fmt::format_to(out, "{}", coordinate + mesh.triangles[i]);
            if (!mesh.normals.empty()) fmt::format_to(out, "/{}", normal + mesh.triangles[i]);
            if (i % 3 == 2) text += '\n';
            count_line();
        }
        position += points.positions.size();
        coordinate += mesh.coordinates.size();
        normal += mesh.normals.size();
    }
    return text;
}

std::string mtl_text(const Asset& asset, const std::vector<std::vector<TextureFile>>& files,
                     const std::string& folder) {
    std::string text = "# Nebula Forge\n";
    const auto out = std::back_inserter(text);
    for (const AssetMaterial& m : asset.materials) {
        fmt::format_to(out, "\nnewmtl {}\nKd {:.4f} {:.4f} {:.4f}\nKe {:.4f} {:.4f} {:.4f}\n",
                       file_safe(m.name), m.color.r, m.color.g, m.color.b, m.glow.r, m.glow.g,
                       m.glow.b);
        fmt::format_to(out, "Ks 0.2 0.2 0.2\nNs {:.1f}\nd {:.4f}\nillum 2\n",
                       1000 * std::pow(m.smoothness(), 2), m.opacity);
        const auto map = [&](const char* key, std::optional<std::size_t> texture,
                             std::size_t file = 0) {
            if (texture)
                fmt::format_to(out, "{} {}/{}.png\n", key, folder, files[*texture][file].name);
        };
        map("map_Kd", m.color_texture);
        if (m.blended || m.cut_out) map("map_d", m.color_texture);
        map("map_Ke", m.glow_texture);
        map("map_Pr", m.surface_texture);
        if (m.metallic) map("map_Pm", m.surface_texture, 2);
        map("map_Bump -bm 1", m.normal_texture);
    }
    return text;
}

}  // namespace nebula
