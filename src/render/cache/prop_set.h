#pragma once

#include "bake/prop_batches.h"
#include "render/gl/programs.h"
#include "render/view.h"

namespace nebula {

/// One body's props on the GPU. They share one material, and take one call for each mesh.
class PropSet {
public:
    PropSet(PropBatches batches, const PopulationSettings& settings);

    /// Picks the instances to draw: those in sight, this side of the horizon, and larger on screen
    /// than `least_pixels`, from which they fade in. Returns how many.
    std::size_t cull(const DrawnBody& body, const Camera& camera, double least_pixels);

    /// Sets the uniforms of the material.
    void apply(gl::Program& program) const;
    void draw() const;

    std::vector<std::string> shortfalls() const { return batches_.population.shortfalls(); }
    bool has_maps() const { return maps_.has_value(); }
    double reach() const { return batches_.reach; }
    std::size_t calls() const { return in_sight_.size(); }

private:
    PropBatches batches_;
    std::vector<gl::Geometry> geometries_;  ///< For each batch.
    std::vector<std::size_t> in_sight_;     ///< The batches with anything to draw.
    std::optional<gl::Texture> colors_;
    std::optional<gl::Texture> values_;

    /// For each row of the swatches, the layers of its normal map and detail map.
    std::optional<gl::Texture> map_layers_;
    std::optional<gl::Texture> maps_;
};

}  // namespace nebula
