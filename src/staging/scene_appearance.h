#pragma once

#include <map>

#include "render/view.h"
#include "scene/scene.h"
#include "scene/starlight.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// How much a white surface that faces a star gives back.
inline constexpr float sunlight = 1.7F;

/// The day of a body that does not spin, in game units.
inline constexpr double usual_day = 240;

/// How a scene's bodies look, worked out once, and the view of them at any time. One thread at a
/// time may use it.
class SceneAppearance {
public:
    /// What `former` worked out for the same planets and colors is used again.
    explicit SceneAppearance(const Scene& scene, const SceneAppearance* former = nullptr);

    /// Adds the living bodies, with their numbers as ids, and the stars' lights, belts, swarms and
    /// sky.
    void add_to(View& view, const Simulation& simulation) const;

    /// For a camera on or near a living body: moves the others to where their light comes from, and
    /// makes each that is a mere point as bright as it looks.
    void show_from(View& view, const Simulation& simulation, std::size_t number) const;

    const SkyLights& sky_lights() const { return sky_lights_; }

    /// Its inner and outer edge, around the brightest star, in the XY plane.
    void add_habitable_zone(View& view, const Simulation& simulation) const;

    /// Living or not, at the origin.
    DrawnBody body(const Simulation& simulation, std::size_t number) const;

private:
    /// A body's planet, with the craters that it was last seen with.
    struct Scarred {
        LazyPlanetPointer source;  ///< Null for a plain ball.
        std::vector<CraterSettings> scars;
        PlanetPointer planet;
    };

    void add_belts(View& view, const Simulation& simulation) const;
    void add_scars(DrawnBody& drawn, const Simulation& simulation) const;

    Sky sky_;
    std::map<PlanetPointer, Color> mean_colors_;
    std::map<std::string, PlanetPointer> plain_planets_;
    std::vector<DrawnBody> looks_;
    mutable std::vector<Scarred> scarred_;
    std::vector<std::optional<BodysLight>> lights_;  ///< Empty unless a planet has seasons.
    std::optional<Star> brightest_;
    SkyLights sky_lights_;
};

}  // namespace nebula
