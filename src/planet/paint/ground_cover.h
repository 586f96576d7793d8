#pragma once

#include "planet/paint/climate.h"

/// Painting a fine ground: where a climate gives soft shares, these draw woods, clearings, crags,
/// beaches and snow with edges. Scattered props follow the Cover, so it is part of format 1.
namespace nebula {

/// With `keeps_ground`, bare soil stays the color that the patch has.
void cover_living_land(Patch& patch, const Weather& weather, const ClimateSettings& colors,
                       const Shape& shape, bool keeps_ground);

/// Varies the colors that the patch has.
void cover_barren_land(Patch& patch, const Palette& palette, double towns);

/// From near by, the glow that the patch has breaks up into cracks in a dark crust.
void crust_over_lava(Patch& patch, const LavaSettings& lava, double radius, bool sea);

}  // namespace nebula
