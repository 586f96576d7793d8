#include "export/region/prop_scene.h"

#include <map>

#include <fmt/core.h>

#include "export/model/model_names.h"

namespace nebula {
namespace {

/// Adds each of the models' meshes to an asset once, when it is first wanted.
class PropMeshes {
public:
    explicit PropMeshes(Asset& asset) : asset_(asset) {}

    std::size_t of(const RegionModel& model, std::size_t level) {
        const auto [entry, is_new] = meshes_.try_emplace({&model, level}, asset_.meshes.size());
        if (!is_new) return entry->second;
        const AssetMesh& shape = model.shape->levels.at(level);
        AssetMesh& mesh = asset_.meshes.emplace_back(shape);
        mesh.name = fmt::format("{}_LOD{}", model.name, level);
        mesh.material = model.material;
        if (const auto [first, is_first] = shapes_.try_emplace(&shape, entry->second); !is_first)
            mesh.same_shape_as = first->second;
        return entry->second;
    }

private:
    Asset& asset_;
    std::map<std::pair<const RegionModel*, std::size_t>, std::size_t> meshes_;
    std::map<const AssetMesh*, std::size_t> shapes_;
};

double seeming_size(const RegionModel& model, const Placement& placement) {
    return model.size * placement.scale / (length(placement.position) + 1);
}

/// What a prop's seeming size must be above, to get each of the finer levels.
std::array<double, prop_level_count - 1> level_limits(const RegionProps& props,
                                                      const FineCounts& fine) {
    std::vector<double> sizes;
    for (const RegionModel& model : props.models) {
        for (const Placement& placement : model.placements)
            sizes.push_back(seeming_size(model, placement));
    }
    std::ranges::sort(sizes, std::greater());
    const auto after = [&](std::size_t count) { return count < sizes.size() ? sizes[count] : 0; };
    return {after(fine[0]), after(fine[0] + fine[1])};
}

/// A picture is lit best from its front, so that is turned toward the center.
Placement facing_the_center(Placement placement) {
    const Vec3 toward = inverse(placement.rotation) * -placement.position;
    const double aside = 0.5 * (glm::fract(placement.scale * 1000) - 0.5);
    placement.rotation *= glm::angleAxis(std::atan2(toward.x, toward.z) + aside, Vec3(0, 1, 0));
    return placement;
}

}  // namespace

std::size_t add_region_props(Asset& asset, const RegionProps& props, const RegionTiling& tiling,
                             PropLayout layout, const FineCounts& fine, const Progress& progress) {
    const std::string name = asset.nodes.front().name + "_props";
    const std::size_t group = add_to(asset.nodes, {name, 0});
    const auto limits = level_limits(props, fine);
    PropMeshes meshes(asset);
    std::map<std::pair<std::size_t, std::size_t>, AssetMesh> merged;  // By tile and material.
    std::size_t triangles = 0;
    for (std::size_t number = 0; number < props.models.size(); ++number) {
        progress.item(number, props.models.size()).report(0);
        const RegionModel& model = props.models[number];
        std::array<std::vector<Placement>, prop_level_count> instances;
        std::size_t nodes = 0;
        for (Placement placement : model.placements) {
            const double size = seeming_size(model, placement);
            const std::size_t level = size > limits[0] ? 0 : size > limits[1] ? 1 : 2;
            // Placed props are few and plain, and a coarse house would show.
            const std::size_t shown = model.is_scattered ? level : 0;
            if (shown == 2 && asset.materials[model.material].cut_out)
                placement = facing_the_center(placement);
            const AssetMesh& shape = model.shape->levels.at(shown);
            triangles += shape.triangles.size() / 3;
            if (layout == PropLayout::instanced) {
                instances.at(shown).push_back(placement);
            } else if (layout == PropLayout::merged ||
                       (layout == PropLayout::automatic && shown == 2)) {
                merge_into(merged[{tiling.tile_at(placement.position), model.material}], shape,
                           placement);
            } else {
                asset.nodes.push_back({fmt::format("{}_{:05}", model.name, ++nodes), group,
                                       meshes.of(model, shown), placement});
            }
        }
        for (std::size_t level = 0; level < instances.size(); ++level) {
            if (!instances[level].empty())
                asset.nodes.push_back({.name = fmt::format("{}_level_{}", model.name, level),
                                       .parent = group,
                                       .mesh = meshes.of(model, level),
                                       .instances = std::move(instances[level])});
        }
    }
    for (auto& [key, mesh] : merged) {
        const std::string own = mesh.name =
            fmt::format("{}_{}_{}", name, tiling.label(key.first), key.second + 1);
        mesh.material = key.second;
        asset.nodes.push_back({own, group, add_to(asset.meshes, std::move(mesh))});
    }
    return triangles;
}

std::vector<AssetMesh> prop_colliders(const RegionProps& props, const RegionTiling& tiling) {
    std::vector<AssetMesh> tiles(tiling.count());
    for (const RegionModel& model : props.models) {
        if (!model.shape->collider) continue;
        for (const Placement& placement : model.placements)
            merge_into(tiles[tiling.tile_at(placement.position)], *model.shape->collider,
                       placement);
    }
    return tiles;
}

Asset prop_library(const RegionProps& props, const std::string& name, Engine target) {
    Asset asset = props.looks;
    asset.name = name;
    PropMeshes meshes(asset);
    for (const RegionModel& model : props.models) {
        const std::size_t group = add_to(asset.nodes, {model.name});
        for (std::size_t level = 0; level < prop_level_count; ++level) {
            const std::size_t mesh = meshes.of(model, level);
            asset.nodes.push_back({asset.meshes[mesh].name, group, mesh});
        }
        if (!model.shape->collider) continue;
        AssetMesh collider = *model.shape->collider;
        collider.name = collider_name(model.name, model.name + "_LOD0", ColliderKind::hull, target);
        asset.nodes.push_back({.name = collider.name,
                               .parent = group,
                               .mesh = add_to(asset.meshes, collider),
                               .hidden = target == Engine::unity});
    }
    return asset;
}

}  // namespace nebula
