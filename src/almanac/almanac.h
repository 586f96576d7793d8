#pragma once

#include "almanac/events/sky_event.h"
#include "almanac/sky_facts.h"

/// What happens in a body's sky. Both functions throw InputError for a request that cannot be met.
namespace nebula {

struct AlmanacRequest {
    std::size_t observer = 0;
    std::optional<double> until;  ///< By default, about a year on.
    std::optional<Vec3> place;    ///< Of a watcher, in the body's own frame.
    std::optional<double> since;  ///< By default, the simulation's time.
};

struct Almanac {
    Heavens heavens;
    std::optional<Vec3> place;
    double since = 0;
    double until = 0;
    bool ends_in_impact = false;  ///< The body is gone after `until`.
    SkyFacts facts;
    std::vector<SkyEvent> events;  ///< In order.
};

/// Its facts and its calendar count from the simulation's time, whichever stretch is asked for.
Almanac make_almanac(const Simulation& simulation, const SkyLights& lights,
                     const AlmanacRequest& request, const Progress& progress = {});

/// "transit", and those with a kind in front, as "total_solar_eclipse".
Names wanted_event_names();

/// The first event of such a name, and if one is given of this body. With a place, it is one that
/// can be seen from there.
SkyEvent next_sky_event(const Simulation& simulation, const SkyLights& lights,
                        const AlmanacRequest& request, const std::string& name,
                        std::optional<std::size_t> body, const Progress& progress = {});

}  // namespace nebula
