#pragma once

#include "bake/models/asset.h"
#include "bake/region/grid_mesh.h"
#include "export/model/export_options.h"
#include "export/model/export_report.h"
#include "export/region/region_survey.h"

namespace nebula {

/// The square pieces that a region's ground, water, far props and colliders come in.
struct RegionTiling {
    explicit RegionTiling(const RegionSurvey& survey);

    std::size_t count() const { return across * across; }

    /// Of a position with +Y up.
    std::size_t tile_at(const Vec3& position) const;

    /// "2_5", with the column from the west and the row from the north.
    std::string label(std::size_t tile) const;

    double extent;
    std::size_t across;
};

/// Makes the meshes of a region's ground, one level of detail after another.
class RegionTiles {
public:
    /// The ground gets at most so many triangles, apart from those that the tiles need.
    RegionTiles(const RegionSurvey& survey, std::size_t triangles, const Progress& progress);
    RegionTiles(const RegionTiles&) = delete;
    RegionTiles& operator=(const RegionTiles&) = delete;

    const GridMesh& mesh() const { return mesh_; }

    /// A quarter of the triangles, as far as the tiles' edges allow.
    void coarsen();

    /// Under the asset's first node. Returns how many triangles it added. `suffix` ends the names
    /// of the nodes.
    std::size_t add_ground(Asset& asset, const ExportOptions& options,
                           const std::string& suffix) const;

    /// The visible ground's own triangles, with nothing but their positions.
    AssetMesh collider(std::size_t tile) const;

    /// In meters, from true samples at places that are not the grid's.
    MeshError error() const;

private:
    const RegionSurvey& survey_;
    RegionTiling tiling_;
    GridMesh mesh_;
    std::size_t triangles_;
    std::optional<RegionPaint> middle_;  ///< Finer paint, where a walk starts.
};

/// As RegionTiles::add_ground(), for the water of a ground of 2^n + 1 vertices.
std::size_t add_region_water(Asset& asset, const RegionSurvey& survey, const RegionGround& ground,
                             const ExportOptions& options);

}  // namespace nebula
