#pragma once

#include <vector>

#include "planet/settings/atmosphere_settings.h"
#include "planet/shape/shape.h"

/// The light in a planet's air, as small lookup tables. Lengths are in radii of the air's floor.
namespace nebula {

/// Extinction for each unit of length where a kind of matter is densest, and how it thins out.
struct AirMedium {
    explicit AirMedium(const AtmosphereSettings& settings);

    /// Of gas, haze and ozone, from 0 to 1.
    Vec3 densities(double altitude) const;
    Vec3 scattering(const Vec3& densities) const { return gas * densities.x + haze * densities.y; }
    Vec3 extinction(const Vec3& densities) const {
        return gas * densities.x + haze_extinction * densities.y + ozone * densities.z;
    }

    /// From an altitude out to space, at this cosine from the zenith, with no ground in the way.
    Vec3 optical_depth(double altitude, double cosine) const;

    static constexpr double scale_heights = 6;  ///< Of the gas, from the floor to the top.
    double height;
    Vec3 gas;
    Vec3 haze;
    double haze_extinction;
    Vec3 ozone;
};

/// Across are the sun's heights: u = (1 + sign(c) sqrt|c|) / 2 for a cosine c from the zenith.
/// The first and last texels' centers stand for the ends of each scale.
struct AirTable {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<Vec3f> texels;

    /// `up` runs from 0 to 1.
    Vec3 at(double sun_cosine, double up) const;

    /// A texel's cosine and way up.
    Vec2 place_of(std::size_t texel) const;
};

struct AirTables {
    // Up these two is the square root of the altitude's share of the air's height.
    AirTable sunlight;  ///< The share of it that arrives.
    AirTable skylight;  ///< The mean of the scattered light from all around, for sunlight of 1.

    /// The stylized shell's color. Up is the air's opacity. For physical air it is a likeness.
    AirTable glow;
};

AirTables bake_air(const AtmosphereSettings& settings);

/// The radius that a planet's air stands on, in the planet's radii.
inline double air_floor(const Shape& shape) {
    return 1.0 +
           std::max(shape.sea_level().value_or((shape.base_lowest() + shape.base_highest()) / 2),
                    shape.base_lowest());
}

/// How the stylized shell thins out. Physical air is mimicked by a profile with the same depth and
/// about the same scale height.
struct AirProfile {
    explicit AirProfile(const AtmosphereSettings& settings);

    double sharpness;    ///< The density goes as this power of the way left to the top.
    double thickness;    ///< Extinction for each unit of length at the floor.
    double ground_veil;  ///< The share of it that counts in front of something solid.
};

}  // namespace nebula
