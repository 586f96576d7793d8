#pragma once

#include "export/model/export_options.h"
#include "export/model/export_report.h"
#include "export/model/parts/part_sink.h"

namespace nebula {

/// Decides how large each of one body's parts is, and makes its levels of detail in turn.
class BodyModel {
public:
    static constexpr std::size_t least_triangles = 100;

    /// The options must be settled. `triangles` is this body's share of their budget.
    BodyModel(const Planet& planet, const ExportOptions& options,
              std::optional<std::size_t> triangles, bool shines);

    /// From level 0 on.
    void add_next_level(const PartSink& sink, ExportReport& report, const Progress& progress);

    /// Call it right after level 0.
    void add_collider(const PartSink& sink, ExportReport& report, const Progress& progress) const;

private:
    /// Of the parts other than terrain and props; nothing for those that are left out.
    struct Shells {
        std::optional<std::size_t> ocean;
        std::optional<std::size_t> clouds;
        std::optional<std::size_t> atmosphere;
        std::optional<std::size_t> ring_segments;
        std::size_t triangles = 0;
    };

    Shells plan_shells(std::optional<std::size_t> budget) const;
    SurfaceMesh grid(std::size_t resolution, const Progress& progress) const;
    SurfaceMesh reduced(const SurfaceMesh& finer, std::size_t triangles,
                        const Progress& progress) const;
    SurfaceMesh first_terrain(std::optional<std::size_t> triangles, const Progress& progress) const;
    MeshError error_of(const SurfaceMesh& mesh, Sea sea, const PartSink& sink,
                       const Progress& progress) const;
    std::size_t tile_size(std::size_t halvings) const;
    bool has_two_ring_sheets() const {
        return !options_.is_gltf() && options_.target != Engine::blender;
    }
    bool is_round() const { return planet_.shape().lowest() == planet_.shape().highest(); }

    const Planet& planet_;
    const ExportOptions& options_;
    std::optional<std::size_t> budget_;
    bool shines_;
    Sea sea_;
    std::optional<std::size_t> fixed_resolution_;
    std::size_t resolution_;
    std::size_t level_ = 0;
    SurfaceMesh terrain_;  ///< Of the latest level.
};

}  // namespace nebula
