#include "almanac/almanac.h"

#include <fmt/core.h>

#include "almanac/events/sky_watch.h"
#include "core/math/places.h"
#include "core/text.h"

namespace nebula {
namespace {

void check_has_sky(const Simulation& simulation, std::size_t body) {
    if (!simulation.is_alive(body))
        throw InputError(fmt::format("{} has had an impact by {}, and has no sky",
                                     quote(simulation.name(body)),
                                     simulation.system().moment(simulation.time())));
}

Heavens heavens_for(const Simulation& simulation, const SkyLights& lights,
                    const AlmanacRequest& request) {
    System now = simulation.system();
    check_has_sky(simulation, request.observer);
    for (std::size_t i = 0; i < now.bodies.size(); ++i) {
        // Those that are gone keep their numbers, as ships that are far away.
        now.bodies[i] = simulation.is_alive(i)
                            ? now.bodies[i]
                            : Body{.name = now.bodies[i].name, .kind = BodyKind::ship};
        now.bodies[i].state = simulation.is_alive(i) ? simulation.state(i) : State{Vec3(1e40)};
    }
    Heavens heavens(std::move(now), lights, request.observer);
    if (request.place && heavens.home().radius == 0)
        throw InputError(fmt::format("{} is a point, with no place to stand; give it a radius",
                                     quote(heavens.home().name)));
    return heavens;
}

}  // namespace

Almanac make_almanac(const Simulation& simulation, const SkyLights& lights,
                     const AlmanacRequest& request, const Progress& progress) {
    Almanac almanac{heavens_for(simulation, lights, request), request.place};
    const Heavens& heavens = almanac.heavens;
    const double since = almanac.since = request.since.value_or(simulation.time());
    almanac.until = request.until.value_or(since + usual_span(heavens));
    const double span = almanac.until - since;
    if (!(span > 0))
        throw InputError(
            fmt::format("an almanac that starts at {} cannot end at {}; choose a later end, which "
                        "counts from time 0",
                        heavens.system.moment(since), heavens.system.moment(almanac.until)));
    simulation.check_span(almanac.until);
    const double surveying = 1 / (1 + span / (32 * usual_span(heavens)));
    almanac.facts =
        survey_sky(heavens, simulation, request.place ? place_of_direction(*request.place).x : 0,
                   progress.part(0, surveying));

    const Progress watching = progress.part(surveying, 1);
    Simulation run = simulation;
    run.forget_belts();
    run.advance_to(since, watching.part(0, 0));
    check_has_sky(run, request.observer);
    SkyWatch watch(heavens, std::move(run), request.place, span);
    for (double share = 0; share < 1 && !almanac.ends_in_impact; watching.report(share)) {
        almanac.ends_in_impact = !watch.step(almanac.events, watching.part(share, share));
        share = std::min((watch.time() - since) / span, 1.0);
    }
    if (almanac.ends_in_impact) almanac.until = watch.time();
    std::erase_if(almanac.events,
                  [&](const SkyEvent& event) { return event.time > almanac.until; });
    std::ranges::stable_sort(almanac.events, {}, &SkyEvent::time);
    return almanac;
}

Names wanted_event_names() {
    Names names = sky_event_names();
    for (const char* name : {"total_solar", "annular_solar", "partial_solar", "total_lunar",
                             "partial_lunar", "penumbral_lunar"})
        names.push_back(std::string(name) + "_eclipse");
    return names;
}

SkyEvent next_sky_event(const Simulation& simulation, const SkyLights& lights,
                        const AlmanacRequest& request, const std::string& name,
                        std::optional<std::size_t> body, const Progress& progress) {
    const Heavens heavens = heavens_for(simulation, lights, request);
    if (!request.place && (name.ends_with("rise") || name.ends_with("set")))
        throw InputError(fmt::format("a {} needs a place; add --camera LON,LAT", name));
    const auto is_wanted = [&](const SkyEvent& event) {
        return (name == name_of(event.type) ||
                name == fmt::format("{}_{}", event.kind, name_of(event.type))) &&
               (!body || event.body == body || event.other == body) &&
               (!request.place || event.sighting);
    };
    // For the Earth that is some three centuries.
    constexpr int most_steps = 120000;
    SkyWatch watch(heavens, simulation, request.place, usual_span(heavens));
    std::vector<SkyEvent> events;
    for (int step = 0; step < most_steps; ++step) {
        const double share = 1.0 * step / most_steps;
        progress.report(share);
        if (!watch.step(events, progress.part(share, share))) break;
        std::erase_if(events, std::not_fn(is_wanted));
        if (!events.empty()) return std::ranges::min(events, {}, &SkyEvent::time);
    }
    throw InputError(
        fmt::format("no {}{} is seen from {}{} between {} and {}; `nebula almanac` lists what is",
                    name, body ? " of " + quote(heavens.system.bodies[*body].name) : "",
                    request.place ? "that place on " : "", quote(heavens.home().name),
                    heavens.system.moment(simulation.time()), heavens.system.moment(watch.time())));
}

}  // namespace nebula
