#pragma once

#include "core/math/hash.h"
#include "population/scatter/scatter.h"

/// How well things do where, from 0 to 1. The two shares multiply a kind's density.
namespace nebula {

/// Reads only the cover's climate, which changes slowly.
float climate_fit(Habitat habitat, const Cover& cover);

float local_fit(Habitat habitat, const Cover& cover, const Lie& lie);

/// A kind's color on a middling ground. This is no part of the format.
Color usual_scatter_color(const ScatterKind& kind, const Palette& palette);

/// One prop's own shade of its kind's color. This is no part of the format.
Color scatter_color(const ScatterKind& kind, const Palette& palette, const Material& ground,
                    const Lie& lie, Random& random);

}  // namespace nebula
