#pragma once

#include <string>
#include <vector>

#include "almanac/sky/shadow.h"
#include "simulation/model/system.h"

namespace nebula {

enum class SkyEventType {
    solar_eclipse,
    lunar_eclipse,
    transit,
    occultation,
    conjunction,
    opposition,
    impact,
    equinox,
    solstice,
    new_moon,
    first_quarter,
    full_moon,
    last_quarter,
    sunrise,
    sunset,
    moonrise,
    moonset
};

Names sky_event_names();
std::string name_of(SkyEventType type);

/// An event as it is seen from one place, at the best moment at which it is over the horizon.
struct Sighting {
    double time = 0;
    double start = 0;
    double end = 0;
    double altitude = 0;  ///< In degrees.
    std::optional<double> covered;
};

/// A sun and what hides it, in the observer's own frame and radii.
struct ShadowMoment {
    double time = 0;
    Ball sun;
    Ball moon;
};

struct SkyEvent {
    double time = 0;  ///< At its peak.
    SkyEventType type = SkyEventType::solar_eclipse;
    std::size_t body = 0;   ///< What to look at. Of two, it is the nearer.
    std::string_view kind;  ///< Such as "total", or empty.
    /// What is hidden or passed, or what casts the shadow on a moon.
    std::optional<std::size_t> other;
    double start = time;  ///< From the first touch anywhere to the last.
    double end = time;
    Vec3 place{0, 0, 1};            ///< Where it is best seen, in the observer's own frame.
    std::optional<double> covered;  ///< The share of the disc that is hidden or dark, at the peak.
    std::optional<double> separation;  ///< In degrees.
    std::optional<Sighting> sighting;  ///< If a place was given, and it can be seen from there.
    std::vector<ShadowMoment> track;   ///< Of a central solar eclipse, evenly from start to end.

    double best_time() const { return sighting ? sighting->time : time; }
    bool is_phase() const {
        return type >= SkyEventType::new_moon && type <= SkyEventType::last_quarter;
    }
    bool is_daily() const { return type >= SkyEventType::sunrise; }
};

/// "Total eclipse of Sun by Moon".
std::string describe(const SkyEvent& event, const System& system);

/// From when to when a film of it should run, from a body with this spin.
std::pair<double, double> stretch_to_show(const SkyEvent& event, const Spin& spin);

/// Where a body in this direction and so many radii away stands well up, with the sun as low as it
/// can be.
Vec3 place_to_see(const Vec3& body, const std::optional<Vec3>& sun);

}  // namespace nebula
