#pragma once

#include <optional>

#include "planet/planet.h"
#include "render/gl_objects.h"

namespace nebula {

/// A planet's small lookup textures, which take a few milliseconds to make.
struct LookupTextures {
    explicit LookupTextures(const Planet& planet);

    /// Across is the square root of the depth share, and up the sine of the latitude.
    std::optional<gl::Texture> water;

    /// As in AirTables.
    struct Air {
        gl::Texture sunlight;
        gl::Texture skylight;
        gl::Texture glow;
        Vec3f sky_hue;  ///< By day, with a luminance of 1.
    };
    std::optional<Air> air;

    /// From the inner edge to the outer: premultiplied light, and opacity.
    std::optional<gl::Texture> rings;

    /// A layer for each material: half its brightness over its mean, its normal's lean, and how
    /// much warmer than its mean it is. It is made when first asked for.
    const gl::Texture& detail(const Planet& planet);

private:
    std::optional<gl::Texture> detail_;
};

}  // namespace nebula
