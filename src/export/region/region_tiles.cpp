#include "export/region/region_tiles.h"

#include <bit>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "core/math/hash.h"
#include "export/model/model_names.h"

namespace nebula {
namespace {

/// The share of a region's side that has the finer paint.
constexpr double middle_part = 1.0 / 16;

/// Triangles are kept small along the borders of layers, and along the shore.
std::vector<std::uint8_t> ground_labels(const RegionSurvey& survey) {
    std::vector<std::uint8_t> labels(survey.ground.floor.heights.size());
    for (std::size_t i = 0; i < labels.size(); ++i)
        labels[i] =
            survey.ground.is_wet(i)
                ? layer_count
                : static_cast<std::uint8_t>(survey.paint.layer_at(survey.ground.floor.share_of(i)));
    return labels;
}

float cell_of(const RegionSurvey& survey) {
    return static_cast<float>(survey.frame.extent /
                              static_cast<double>(survey.ground.floor.size - 1));
}

/// The item of this name, which `make` adds if there is none yet.
template <class Item, class Make>
std::size_t named_item(std::vector<Item>& items, const std::string& name, const Make& make) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found != items.end()) return static_cast<std::size_t>(found - items.begin());
    Item made = make();
    made.name = name;
    return add_to(items, std::move(made));
}

/// Without a look, it has only positions.
AssetMesh mesh_of_grid(const RegionSurvey& survey, const HeightGrid& grid,
                       std::vector<std::uint32_t> triangles, const LayerLook* look) {
    AssetMesh mesh{.triangles = std::move(triangles), .shared_reach = survey.reach};
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (std::uint32_t& corner : mesh.triangles) {
        const std::uint32_t vertex = corner;
        const auto [entry, is_new] = numbers.try_emplace(vertex, numbers.size());
        corner = entry->second;
        if (!is_new) continue;
        const Vec2 share = grid.share_of(vertex);
        const Vec3 point(survey.frame.place_at(share), grid.heights[vertex]);
        mesh.positions.emplace_back(y_up(point));
        if (look == nullptr) continue;
        const Vec3f normal = look == &water_look
                                 ? Vec3f(normalize(point + Vec3(0, 0, survey.frame.origin)))
                                 : grid.normal(vertex, survey.frame.extent);
        mesh.normals.push_back(y_up(normal));
        mesh.tangents.push_back(y_up(normalize(Vec3f(normal.z, 0, -normal.x))));
        mesh.coordinates.emplace_back(share);
        mesh.second_coordinates.emplace_back(Vec2(point.x, -point.y) / look->meters);
    }
    return mesh;
}

/// `area` tells apart the names of those that differ only in their paint.
std::size_t layer_material(Asset& asset, const RegionPaint& paint, const std::string& area,
                           const LayerLook& look, const ExportOptions& options) {
    const std::string& root = asset.nodes.front().name;
    const auto texture = [&](const std::string& name, TextureRole role, const auto& image) {
        return named_item(asset.textures, file_safe(root) + name, [&] {
            return AssetTexture{
                .role = role, .image = image(), .repeats = role == TextureRole::normal};
        });
    };
    return named_item(asset.materials, fmt::format("{}{}_{}", root, area, look.name), [&] {
        const bool is_water = &look == &water_look && !paint.glow;
        AssetMaterial material{
            .roughness = is_water ? look.roughness : std::max(look.roughness, 0.6F),
            .color_texture = texture(area, TextureRole::color, [&] { return paint.color; }),
            .matte = !is_water};
        if (paint.glow) {
            material.glow = Vec3f(1);
            material.glow_texture =
                texture(area + "_lava", TextureRole::emission, [&] { return *paint.glow; });
        }
        // Elsewhere the normals would be stretched over the whole region, as the colors are.
        if (options.is_gltf() && options.target != Engine::godot) {
            material.normal_texture = texture(fmt::format("_{}", look.name), TextureRole::normal,
                                              [&] { return layer_normals(look); });
            material.normals_on_second_coordinates = true;
        }
        return material;
    });
}

}  // namespace

RegionTiling::RegionTiling(const RegionSurvey& survey)
    : extent(survey.frame.extent),
      across(std::bit_floor(std::clamp<std::size_t>(
          static_cast<std::size_t>(extent / 200), 1,
          std::clamp<std::size_t>(survey.ground.floor.size / 16, 1, 16)))) {}

std::size_t RegionTiling::tile_at(const Vec3& position) const {
    const auto tiles = static_cast<double>(across);
    const glm::uvec2 tile(
        glm::clamp((Vec2(position.x, position.z) / extent + 0.5) * tiles, 0.0, tiles - 1));
    return tile.y * across + tile.x;
}

std::string RegionTiling::label(std::size_t tile) const {
    return fmt::format("{}_{}", tile % across, tile / across);
}

RegionTiles::RegionTiles(const RegionSurvey& survey, std::size_t triangles,
                         const Progress& progress)
    : survey_(survey),
      tiling_(survey),
      mesh_(survey.ground.floor, tiling_.across, ground_labels(survey), 0.02F * cell_of(survey)),
      triangles_(std::min(triangles, 2 * survey.ground.floor.heights.size())) {
    mesh_.limit_triangles(triangles_);
    const std::size_t pixels = survey.paint.color.width;
    if (survey.planet.shape().fine() != nullptr &&
        survey.frame.extent > 0.2 * static_cast<double>(pixels))
        middle_.emplace(survey.planet, survey.frame, survey.ground.surface(), survey.close_paint,
                        pixels / 2, progress, middle_part);
}

void RegionTiles::coarsen() {
    mesh_.pin_edges();
    mesh_.limit_triangles(triangles_ /= 4);
}

std::size_t RegionTiles::add_ground(Asset& asset, const ExportOptions& options,
                                    const std::string& suffix) const {
    const HeightGrid& grid = survey_.ground.floor;
    std::size_t added = 0;
    for (std::size_t tile = 0; tile < tiling_.count(); ++tile) {
        const std::string name =
            fmt::format("{}_terrain_{}", asset.nodes.front().name, tiling_.label(tile));
        const std::size_t group =
            named_item(asset.nodes, name, [] { return AssetNode{.parent = 0}; });
        const std::vector<std::uint32_t> all = mesh_.triangles(tile);
        added += all.size() / 3;
        // By whether they are in the middle, and by layer.
        std::map<std::pair<bool, GroundLayer>, std::vector<std::uint32_t>> parts;
        for (std::size_t i = 0; i < all.size(); i += 3) {
            Vec2 center(0);
            bool in_middle = middle_.has_value();
            for (const std::uint32_t corner : std::span(all).subspan(i, 3)) {
                const Vec2 out = glm::abs(grid.share_of(corner) - 0.5);
                in_middle = in_middle && std::max(out.x, out.y) <= middle_part / 2;
                center += grid.share_of(corner) / 3.0;
            }
            std::vector<std::uint32_t>& part = parts[{in_middle, survey_.paint.layer_at(center)}];
            part.insert(part.end(), {all[i], all[i + 1], all[i + 2]});
        }
        for (auto& [key, triangles] : parts) {
            const auto [in_middle, layer] = key;
            const LayerLook& look = layer_looks.at(static_cast<std::size_t>(layer));
            const std::string area = in_middle ? "_middle" : "";
            AssetMesh mesh = mesh_of_grid(survey_, grid, std::move(triangles), &look);
            if (in_middle) {
                for (Vec2f& uv : mesh.coordinates) uv = (Vec2(uv) - 0.5) / middle_part + 0.5;
            }
            mesh.name = fmt::format("{}{}_{}{}", name, area, look.name, suffix);
            mesh.material =
                layer_material(asset, in_middle ? *middle_ : survey_.paint, area, look, options);
            asset.nodes.push_back({mesh.name, group, add_to(asset.meshes, mesh)});
        }
    }
    return added;
}

AssetMesh RegionTiles::collider(std::size_t tile) const {
    return mesh_of_grid(survey_, survey_.ground.floor, mesh_.triangles(tile), nullptr);
}

MeshError RegionTiles::error() const {
    const RegionFrame& frame = survey_.frame;
    std::vector<Vec3> directions(8192);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        Random random(1, i);
        const Vec2 share{random.uniform(), random.uniform()};
        directions[i] = frame.direction({frame.place_at(share), mesh_.height_at(share)});
    }
    const GroundSamples ground(survey_.planet.shape(), directions);
    MeshError error;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3 point = frame.local(directions[i] * (1.0 + ground.heights[i]));
        const Vec2 share = frame.share_of(point);
        if (survey_.paint.frozen[survey_.paint.pixel_at(share)] != 0) continue;
        const double apart = std::abs(point.z - mesh_.height_at(share));
        error.largest = std::max(error.largest, apart);
        error.typical += apart * apart / static_cast<double>(directions.size());
    }
    // The grid's own vertices are true too, and far more.
    const HeightGrid& grid = survey_.ground.floor;
    for (std::size_t i = 0; i < grid.heights.size(); ++i)
        error.largest = std::max<double>(
            error.largest, std::abs(grid.heights[i] - mesh_.height_at(grid.share_of(i))));
    return {error.largest, std::sqrt(error.typical)};
}

std::size_t add_region_water(Asset& asset, const RegionSurvey& survey, const RegionGround& ground,
                             const ExportOptions& options) {
    const RegionTiling tiling(survey);
    const HeightGrid grid = ground.water_to_the_shore();
    GridMesh water(grid, tiling.across, {}, 0);
    water.limit_error(0.005F * cell_of(survey));
    std::size_t added = 0;
    for (std::size_t tile = 0; tile < tiling.count(); ++tile) {
        AssetMesh mesh = mesh_of_grid(survey, grid, water.triangles(tile), &water_look);
        if (mesh.triangles.empty()) continue;
        added += mesh.triangles.size() / 3;
        mesh.name = fmt::format("{}_water_{}", asset.nodes.front().name, tiling.label(tile));
        mesh.material = layer_material(asset, survey.paint, "", water_look, options);
        asset.nodes.push_back({mesh.name, 0, add_to(asset.meshes, mesh)});
    }
    return added;
}

}  // namespace nebula
