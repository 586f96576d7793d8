#pragma once

#include "bake/textures/air_tables.h"
#include "planet/planet.h"

/// What is seen from the ground, worked out on the CPU as the renderer's shaders/shells do it on
/// the GPU. Places are in the planet's frame and radii, and light is in units in which a white
/// matte surface that faces the sun in space has 1.
namespace nebula {

struct SightLine {
    Vec3 eye;
    Vec3 direction;

    Vec3 at(double way) const { return eye + direction * way; }

    /// The ways at which it enters and leaves a sphere around the center, if it meets that.
    std::optional<Vec2> crossings(double radius) const;
};

/// The light that something adds to a line of sight, and the share of what is behind that shows.
struct Veil {
    Vec3f light{0};
    Vec3f through{1};

    Vec3f over(const Vec3f& behind) const { return light + through * behind; }
};

class SkyAir {
public:
    SkyAir(const Planet& planet, const Vec3& to_sun, bool with_air);

    const Vec3& to_sun() const { return to_sun_; }
    bool exists() const { return tables_.has_value(); }

    Vec3f sunlight(const Vec3& place) const;
    Vec3f skylight(const Vec3& place) const;

    /// Up to a distance, which is infinite for the open sky.
    Veil along(const SightLine& line, double reach, int steps) const;

private:
    Vec3f look_up(const AirTable& table, const Vec3& place) const;
    Veil physical(const SightLine& line, const Vec2& stretch, int steps) const;
    Veil stylized(const SightLine& line, const Vec2& stretch, bool to_ground) const;

    Vec3 to_sun_;
    double floor_;
    bool is_close_;  ///< The renderer draws only a fine ground as from near by.
    AtmosphereSettings settings_;
    AirMedium medium_;
    AirProfile profile_;
    std::optional<AirTables> tables_;
};

}  // namespace nebula
