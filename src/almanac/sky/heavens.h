#pragma once

#include "almanac/sky/brightness.h"
#include "simulation/model/osculation.h"

namespace nebula {

enum class SkyRole {
    sun,
    moon,
    host,     ///< The planet that the observer is a moon of.
    sibling,  ///< Another moon of that.
    planet
};

struct SkyBody {
    std::size_t body = 0;
    SkyRole role = SkyRole::planet;
    double radius = 0;
    std::optional<std::size_t> primary;
    /// Of a moon or the host: what its way around the sky is measured about, and how long that
    /// takes on its first conic.
    Vec3 axis{0, 0, 1};
    std::optional<double> period;

    bool has_phases() const { return role == SkyRole::moon || role == SkyRole::host; }
    bool is_near() const { return has_phases() || role == SkyRole::sibling; }
};

/// Who is in one body's sky, as the system stands. Ships and other planets' moons are left out, and
/// of a crowd all but the most striking.
struct Heavens {
    Heavens(System start, SkyLights looks, std::size_t from);

    System system;
    SkyLights lights;
    std::size_t observer;
    std::optional<std::size_t> primary;
    std::vector<SkyBody> bodies;  ///< The suns come first, and the brightest of those.

    /// The orbit that makes its year, which for a moon is its planet's. It is empty with no sun.
    struct Year {
        Center center;
        Vec3 normal{0, 0, 1};
        Elements elements;
        std::optional<double> period;
        State state;
        double mu = 0;
    };
    Year year;

    const Body& home() const { return system.bodies[observer]; }
    bool has_sun() const { return !year.center.empty(); }

    /// In degrees, between its north pole and the normal of the year's orbit.
    double tilt() const;
    bool has_seasons() const { return year.period && std::abs(tilt() - 90) < 89.5; }
    /// Toward the sun at the northern spring equinox. With no tilt, any steady direction in the
    /// orbit.
    Vec3 spring(double time) const;
};

}  // namespace nebula
