#pragma once

#include "almanac/sky/brightness.h"
#include "scene/scene.h"

namespace nebula {

/// What the stars of a system give its bodies. In game units the heaviest star counts as one Sun.

struct Star {
    std::size_t body = 0;
    double luminosity = 0;   ///< In Suns.
    double temperature = 0;  ///< In kelvins.

    /// Between these distances, water could stay liquid on a world like the Earth (Kopparapu and
    /// others, 2014).
    Vec2 habitable_zone{0};
};

/// The brightest first.
std::vector<Star> stars_of(const Scene& scene);

struct BodysLight {
    Orbiting orbiting;  ///< A moon's is that of its planet's orbit, with its own spin.

    // Toward the star, in the world's axes, at the northern spring equinox and a quarter of a turn
    // later.
    Vec3 spring{1, 0, 0};
    Vec3 summer{0, 1, 0};

    /// In °C, of a ball with no air that mirrors as much light as the Earth.
    double bare_temperature() const;

    /// The share of the year that has gone when the star is in this direction.
    double season(const Vec3& to_star) const;
};

/// For each body, from the orbits as they start. Nothing for a star, or where there is none.
std::vector<std::optional<BodysLight>> light_on_bodies(const Scene& scene);

/// For an almanac, and for how bright bodies look from each other.
SkyLights sky_lights_of(const Scene& scene);

/// Gives each planet with a climate the light of its body.
void light_planets(Scene& scene);

}  // namespace nebula
