#pragma once

#include <memory>
#include <optional>

#include "planet/planet.h"
#include "render/gl/gl_objects.h"

namespace nebula {

/// A planet's small lookup textures, which take a few milliseconds to make.
struct LookupTextures {
    struct Air;

    /// `same_air` saves baking it again.
    LookupTextures(const Planet& planet, std::shared_ptr<const Air> same_air);

    /// Across is the square root of the depth share, and up the sine of the latitude.
    std::optional<gl::Texture> water;

    /// By longitude, latitude and month: the temperature that snow feels at sea level, and how much
    /// of it can fall.
    std::optional<gl::Texture> seasons;

    /// As in AirTables.
    struct Air {
        gl::Texture sunlight;
        gl::Texture skylight;
        gl::Texture glow;
        Vec3f sky_hue;  ///< By day, with a luminance of 1.
    };
    std::shared_ptr<const Air> air;

    /// From the inner edge to the outer: premultiplied light, and opacity.
    std::optional<gl::Texture> rings;

    /// A layer for each material: half its brightness over its mean, its normal's lean, and how
    /// much warmer than its mean it is. It is made when first asked for.
    const gl::Texture& detail(const Planet& planet);

private:
    std::optional<gl::Texture> detail_;
};

}  // namespace nebula
