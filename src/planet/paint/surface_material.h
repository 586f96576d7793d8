#pragma once

#include "planet/paint/detail_texture.h"
#include "planet/paint/material.h"

namespace nebula {

/// Detail textures on the land within a band of height and slope. They are projected along the
/// planet's three axes and blended by the ground's normal, so nothing is stretched or has a seam.
class SurfaceMaterial {
public:
    SurfaceMaterial(const MaterialSettings& settings, double sharpness);
    /// `mask`, if there is one, multiplies how much of it there is.
    void paint(Patch& patch, const FloatBatch* mask = nullptr) const;

    const MaterialSettings& settings() const { return settings_; }
    const DetailTexture& texture() const;

private:
    FloatBatch weights_on(const Patch& patch, const FloatBatch* mask) const;
    std::array<FloatBatch, 3> axis_shares(const PointBatch& normals) const;

    MaterialSettings settings_;
    float sharpness_;
    std::shared_ptr<const DetailTexture>
        texture_;  ///< Null for a built-in one, which is made when it is first used.
};

}  // namespace nebula
