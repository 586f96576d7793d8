#pragma once

#include "planet/features/features.h"
#include "planet/paint/surface_material.h"

namespace nebula {

/// The tints and materials of a planet's features, and the strokes of its paint brush.
class FeaturePaint {
public:
    /// The features must outlive it. A fine ground draws its materials by itself.
    FeaturePaint(const Features& features, const Palette& palette, bool is_fine);

    /// Notes in the patch where plants are kept out, before the land is painted.
    std::vector<Touch> prepare(Patch& patch) const;

    /// Whether paint() needs the patch's normals.
    bool has_textures() const { return !textures_.empty(); }

    void paint(std::span<const Touch> touches, bool textured, Patch& patch) const;

private:
    const Features& features_;
    ClimateSettings colors_;
    std::vector<std::pair<TextureKind, SurfaceMaterial>> textures_;
};

}  // namespace nebula
