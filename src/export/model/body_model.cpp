#include "export/model/body_model.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/mesh/convex_hull.h"
#include "bake/mesh/simplify.h"
#include "bake/mesh/triangle_finder.h"
#include "bake/textures/planet_textures.h"
#include "export/model/model_names.h"
#include "export/model/parts/ground_parts.h"
#include "export/model/parts/prop_parts.h"
#include "export/model/parts/shell_parts.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

constexpr std::size_t most_hull_triangles = 255;  ///< PhysX's limit.

/// Simplifying a finer grid than this takes more time and memory than it gains.
constexpr std::size_t finest_source = 641;

std::vector<Vec3f> surface_points(const Shape& shape) {
    std::vector<Vec3f> points = survey_directions();
    std::vector<float> heights(points.size());
    shape.heights(points, Sea::filled, heights);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] *= 1 + heights[i];
    return points;
}

}  // namespace

BodyModel::BodyModel(const Planet& planet, const ExportOptions& options,
                     std::optional<std::size_t> triangles, bool shines)
    : planet_(planet),
      options_(options),
      budget_(triangles),
      shines_(shines),
      sea_(options.ocean && planet.shape().sea_coverage() > 0 ? Sea::inland_only : Sea::filled),
      fixed_resolution_(options.resolution ? options.resolution : planet.settings().resolution),
      resolution_(fixed_resolution_.value_or(options.style == MeshStyle::flat ? 25
                                             : planet.is_plain()              ? 33
                                             : is_round()                     ? 65
                                                                              : 129)) {}

BodyModel::Shells BodyModel::plan_shells(std::optional<std::size_t> budget) const {
    const PlanetSettings& settings = planet_.settings();
    Shells shells;
    const auto sphere = [&](std::size_t usual, std::size_t percent, std::size_t least = 2) {
        const std::size_t resolution =
            std::max(least, budget ? std::min(usual, resolution_within(*budget * percent / 100))
                                   : ((usual - 1) >> level_) + 1);
        shells.triangles += grid_triangles(resolution);
        return resolution;
    };
    const std::size_t smooth = std::clamp<std::size_t>(resolution_, 17, 65);
    if (sea_ == Sea::inland_only)
        shells.ocean = sphere(options_.style == MeshStyle::textured ? smooth : resolution_, 18);
    const std::size_t thin = std::min<std::size_t>(smooth, 33);
    // A coarse shell has to be far too large, to clear the ground, so it is better left out.
    const auto shell = [&]() -> std::optional<std::size_t> {
        const std::size_t least = 7;
        if (budget && grid_triangles(least) > *budget * 18 / 100) return std::nullopt;
        return sphere(thin, 6, least);
    };
    if (options_.clouds && settings.clouds) shells.clouds = shell();
    if (options_.atmosphere && settings.atmosphere) shells.atmosphere = shell();
    if (options_.rings && settings.rings) {
        shells.ring_segments =
            std::clamp<std::size_t>(budget ? *budget / 80 * 2 : 256 >> level_, 8, 256);
        shells.triangles += *shells.ring_segments * (has_two_ring_sheets() ? 4 : 2);
    }
    return shells;
}

SurfaceMesh BodyModel::grid(std::size_t resolution, const Progress& progress) const {
    return surface_mesh(build_mesh(planet_, resolution, sea_, progress.part(0, 0.9)),
                        progress.part(0.9, 1));
}

SurfaceMesh BodyModel::reduced(const SurfaceMesh& finer, std::size_t triangles,
                               const Progress& progress) const {
    if (finer.triangle_count() <= triangles) return finer;
    SurfaceMesh even = grid(resolution_within(triangles), progress.part(0, 0.1));
    // Where the ground bends as much everywhere, nothing beats an even grid.
    auto fitted = is_round() ? std::nullopt : simplified(finer, triangles, progress.part(0.1, 0.9));
    const auto error = [&](const SurfaceMesh& mesh) {
        return measure_error(mesh, planet_.shape(), sea_, progress.part(1, 1)).typical;
    };
    return fitted && error(*fitted) < error(even) ? std::move(*fitted) : even;
}

SurfaceMesh BodyModel::first_terrain(std::optional<std::size_t> triangles,
                                     const Progress& progress) const {
    if (!triangles) return grid(resolution_, progress);
    const std::size_t source =
        fixed_resolution_ || is_round()
            ? resolution_
            : std::max(
                  std::clamp<std::size_t>(resolution_within(4 * *triangles), 33, finest_source),
                  resolution_within(*triangles));
    return reduced(grid(source, progress.part(0, 0.2)), *triangles, progress.part(0.2, 1));
}

MeshError BodyModel::error_of(const SurfaceMesh& mesh, Sea sea, const PartSink& sink,
                              const Progress& progress) const {
    const MeshError error = measure_error(mesh, planet_.shape(), sea, progress);
    const double meters = sink.radius / options_.units_per_meter();
    return {error.largest * meters, error.typical * meters};
}

std::size_t BodyModel::tile_size(std::size_t halvings) const {
    const auto full = static_cast<std::size_t>(options_.texture_size.value_or(
        planet_.is_plain() && !planet_.settings().clouds ? 64 : 1024));
    return std::max(full >> halvings, std::min<std::size_t>(full, 64));
}

void BodyModel::add_next_level(const PartSink& sink, ExportReport& report,
                               const Progress& progress) {
    const PlanetSettings& settings = planet_.settings();
    std::optional<std::size_t> budget;
    if (budget_) budget = std::max(*budget_ >> (2 * level_), least_triangles);
    const Shells shells = plan_shells(budget);

    Population population;
    if (options_.props && level_ == 0) population = populate(planet_, progress.part(0, 0.02));
    const Population landmarks = take_landmarks(population);
    const PropCount kept = count_props(landmarks);
    // They are never thinned out, and take what they need of the budget's first half.
    if (budget) *budget -= std::min(kept.triangles, (*budget - shells.triangles) / 2);
    const std::size_t placed = population.size();
    PropLayout layout = options_.prop_layout;
    if (budget && layout == PropLayout::automatic && options_.keeps_props &&
        count_props(population).triangles > (*budget - shells.triangles) / 2)
        layout = PropLayout::nodes;
    // Props that share their meshes add next to nothing to the file, however many they are.
    const bool shared = layout == PropLayout::instanced ||
                        (layout == PropLayout::nodes && options_.format != ModelFormat::obj);
    if (budget && !shared) thin_props(population, (*budget - shells.triangles) / 2);
    const PropCount props = count_props(population);
    if (props.props < placed)
        report.notices.push_back(
            fmt::format("the triangles suffice for {} of the {} props of {}; the nodes and "
                        "instanced prop layouts keep them all",
                        props.props, placed, sink.asset.nodes[sink.root].name));

    if (budget) *budget -= shells.triangles + (shared ? 0 : props.triangles);
    const double meshed = budget || level_ > 0 ? 0.5 : 0.1;  // Simplifying takes long.
    if (level_ == 0) {
        terrain_ = first_terrain(budget, progress.part(0.02, meshed));
    } else {
        terrain_ = reduced(terrain_, budget.value_or(terrain_.triangle_count() / 4),
                           progress.part(0.02, meshed));
    }
    const std::size_t first_mesh = sink.asset.meshes.size();
    add_ground(planet_,
               {options_.terrain ? &terrain_ : nullptr, shells.ocean, options_.style,
                tile_size(level_), shines_, options_.format == ModelFormat::stl},
               sink, progress.part(meshed, 0.85));
    if (shells.clouds)
        add_clouds(planet_, *shells.clouds, tile_size(level_ + 1), sink, progress.part(0.85, 0.95));
    if (shells.atmosphere) add_atmosphere(planet_, *shells.atmosphere, sink);
    if (shells.ring_segments)
        add_rings(planet_, *shells.ring_segments, has_two_ring_sheets(), sink);
    for (std::size_t i = first_mesh; i < sink.asset.meshes.size(); ++i) {
        const AssetMesh& mesh = sink.asset.meshes[i];
        report.parts.push_back({mesh.name, level_, mesh.triangles.size() / 3});
        report.parts.back().kind = mesh.part;
        if (i == first_mesh && options_.terrain)
            report.parts.back().error = error_of(terrain_, sea_, sink, progress.part(0.95, 0.97));
    }
    const StandingHeights standing = [&](std::span<const Vec3f> directions) {
        std::vector<float> heights = heights_on(terrain_, directions);
        if (sea_ == Sea::inland_only) {
            for (float& height : heights) height = planet_.shape().surface(height);
        }
        return heights;
    };
    if (level_ == 0) add_landmarks(planet_, landmarks, standing, options_.target, sink);
    if (kept.props > 0)
        report.parts.push_back(
            {sink.name("landmarks"), level_, kept.triangles, {}, kept.props, {}, "landmarks"});
    if (props.props > 0) {
        add_props(*settings.population,
                  batch_props(std::move(population), standing, progress.part(0.97, 0.98)), layout,
                  sink, progress.part(0.98, 1));
        report.parts.push_back(
            {sink.name("props"), level_, props.triangles, {}, props.props, {}, "props"});
    }
    progress.report(1);
    ++level_;
}

void BodyModel::add_collider(const PartSink& sink, ExportReport& report,
                             const Progress& progress) const {
    const std::string& body = sink.asset.nodes[sink.root].name;
    ExportReport::Part part{
        collider_name(body, body + "_terrain", options_.collider, options_.target)};
    SurfaceMesh mesh;
    if (options_.collider == ColliderKind::mesh) {
        mesh = terrain_;
    } else if (options_.collider == ColliderKind::hull) {
        mesh = convex_hull(surface_points(planet_.shape()), most_hull_triangles);
    } else {
        double radius = 0;
        for (const Vec3f& point : surface_points(planet_.shape())) radius += length(point);
        radius /= static_cast<double>(survey_directions().size());
        mesh = sphere_mesh(9);
        for (Vec3f& position : mesh.positions) position *= static_cast<float>(radius);
        part.radius = radius * sink.radius / options_.units_per_meter();
    }
    part.triangles = mesh.triangle_count();
    part.error = error_of(mesh, options_.collider == ColliderKind::mesh ? sea_ : Sea::filled, sink,
                          progress.part(0.9, 1));

    // Some engines take the vertices as they come, so each point is there once.
    MeshPoints points = points_of(sink.mesh(mesh));
    AssetMesh joined{part.name, std::move(points.triangles), std::move(points.positions)};
    for (const Vec3f& position : joined.positions)
        joined.normals.emplace_back(normalize(Vec3(position)));
    sink.asset.nodes.push_back(
        {part.name, sink.root, add_to(sink.asset.meshes, std::move(joined))});
    report.parts.push_back(std::move(part));
}

}  // namespace nebula
