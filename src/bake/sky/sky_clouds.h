#pragma once

#include "bake/sky/sky_air.h"
#include "bake/textures/noise_waves.h"

namespace nebula {

/// The clouds over one place, at time 0. Those with a thickness are the field of the renderer's
/// shaders/close/cloud_field.glsl, and stand where its pictures have them.
class SkyClouds {
public:
    /// The planet must have clouds. `axes` are east, north and up.
    SkyClouds(const Planet& planet, const glm::dmat3& axes, const SkyAir& air,
              const NoiseWaves& noise);

    struct Seen {
        Vec3f light{0};  ///< With the air in front.
        float opacity = 0;
    };

    /// `pixel` is in radians.
    Seen along(const SightLine& line, double pixel) const;

    /// The share of the sunlight that they let through to a place.
    float clearness(const Vec3& place, double footprint) const;

private:
    float cover(const Vec3& place) const;
    /// Its slope, and its value, which is positive within a cloud.
    glm::vec4 field(const Vec3& place, double footprint, int octaves) const;
    Seen deep(const SightLine& line, double pixel) const;
    Seen thin(const SightLine& line) const;
    Vec3f deep_light(const SightLine& line, double way, double pixel, float opacity) const;

    CloudSettings settings_;
    bool is_deep_;
    double floor_;
    glm::dmat3 axes_;
    const SkyAir& air_;
    const NoiseWaves& noise_;
    double reach_;  ///< Of the map, from its middle to its edges.
    std::size_t size_;
    std::vector<float> map_;
};

}  // namespace nebula
