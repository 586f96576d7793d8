#include "simulation/analysis/run_advice.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

constexpr std::size_t most_named = 5;

/// The steps that a turn at an orbit's fastest pace needs, for errors of about a degree an orbit.
double steps_per_turn(Method method, bool follows_its_conic) {
    if (method == Method::euler) return 200;
    if (method == Method::rk4) return 30;
    return method == Method::wisdom_holman && follows_its_conic ? 12 : 60;
}

/// In radians for each unit of time, at the closest that the pair will come.
double fastest_pace(const Osculation& orbit, double touching) {
    const double distance = length(orbit.state.position);
    const bool leaving =
        !orbit.elements.is_bound() && dot(orbit.state.position, orbit.state.velocity) > 0;
    const double closest =
        leaving ? distance
                : std::clamp(touching, std::min(orbit.elements.periapsis(), distance), distance);
    return std::sqrt(orbit.mu * (2 / closest - orbit.elements.inverse_axis())) / closest;
}

void advise_on_step(const System& system, const std::vector<std::optional<Osculation>>& orbits,
                    std::vector<Advice>& advice) {
    std::vector<std::pair<double, std::size_t>> needs;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        // A body in a swarm follows no conic around another.
        const auto is_its_own = [&](const Swarm& swarm) {
            return swarm.settings.around == system.bodies[i].name && system.bodies[i].radius == 0;
        };
        if (!orbits[i] || std::ranges::any_of(system.swarms, is_its_own)) continue;
        const Body& primary = system.bodies[orbits[i]->primary];
        const double touching =
            system.collisions == Collisions::none ? 0 : system.bodies[i].radius + primary.radius;
        const double turn = 2 * pi / fastest_pace(*orbits[i], touching);
        const double longest =
            turn / steps_per_turn(system.integrator, !orbits[orbits[i]->primary]);
        if (system.step > longest) needs.emplace_back(longest, i);
    }
    std::ranges::sort(needs);
    const auto shown = [&](double time) {
        return format_quantity(time, Dimension::time, system.units);
    };
    for (const auto& [longest, i] : std::span(needs).first(std::min(needs.size(), most_named))) {
        const std::string& name = system.bodies[i].name;
        const bool practical = longest > 1e-6 * system.step;
        advice.push_back(
            {"step " + name,
             fmt::format(
                 "a step of {} is too coarse for the orbit of {} around {}; {}{}",
                 shown(system.step), quote(name), quote(system.bodies[orbits[i]->primary].name),
                 practical ? fmt::format("choose {} or less, or ", shown(0.999 * longest)) : "",
                 remedy_for_close_passes(system))});
    }
    if (needs.size() > most_named) {
        advice.push_back(
            {"step", fmt::format("the step is too coarse for {} more", needs.size() - most_named)});
    }
}

std::optional<std::string> misfit_for_wisdom_holman(
    const System& system, const std::vector<std::optional<Osculation>>& orbits) {
    const Body& center = *std::ranges::max_element(system.bodies, {}, &Body::mass);
    double others = -center.mass;
    for (const Body& body : system.bodies) others += body.mass;
    if (others > 0.1 * center.mass) {
        return fmt::format("the other bodies weigh {:.0f}% of {}", 100 * others / center.mass,
                           quote(center.name));
    }
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        if (!orbits[i] || &system.bodies[orbits[i]->primary] == &center) continue;
        return fmt::format("{} is ruled by {}, not by {}", quote(system.bodies[i].name),
                           quote(system.bodies[orbits[i]->primary].name), quote(center.name));
    }
    return std::nullopt;
}

}  // namespace

std::string remedy_for_close_passes(const System& system) {
    return !system.swarms.empty() || system.softening > 0 ? "give more softening"
           : system.gravity == Summation::tree            ? "give a softening"
                                                          : "use the adaptive integrator";
}

std::vector<Advice> advise(const System& system) {
    std::vector<Advice> advice;
    if (system.integrator == Method::adaptive || system.bodies.empty()) return advice;
    for (const Swarm& swarm : system.swarms) {
        const auto shown = [&](double time) {
            return format_quantity(time, Dimension::time, system.units);
        };
        if (system.step > 2 * swarm.step())
            advice.push_back(
                {"step " + swarm.settings.name,
                 fmt::format(
                     "a step of {} is too coarse for {}; choose {} or less, or leave the step out",
                     shown(system.step), quote(swarm.settings.name), shown(swarm.step()))});
    }
    // With softening, close passes follow no conic either.
    if (system.softening > 0) return advice;
    const auto orbits = osculating_orbits(system);
    if (system.integrator == Method::wisdom_holman) {
        if (const auto misfit = misfit_for_wisdom_holman(system, orbits)) {
            advice.push_back(
                {"integrator",
                 "wisdom-holman does not suit this system, since it is for light bodies around "
                 "one heavy one, and " +
                     *misfit + "; use the adaptive integrator"});
        }
    }
    advise_on_step(system, orbits, advice);
    return advice;
}

std::vector<std::string> overlap_notices(const System& system) {
    std::vector<std::string> notices;
    const bool has_sizes =
        std::ranges::any_of(system.bodies, [](const Body& body) { return body.radius > 0; });
    const auto orbits = has_sizes ? osculating_orbits(system) : Osculations();
    for (std::size_t i = 0; i < orbits.size() && notices.size() < most_named; ++i) {
        if (!orbits[i]) continue;
        const Body& primary = system.bodies[orbits[i]->primary];
        if (length(orbits[i]->state.position) >=
            (primary.radius + system.bodies[i].radius) * (1 - 1e-7))
            continue;
        notices.push_back(
            fmt::format("{} starts inside {}; distances are from center to center, not altitudes",
                        quote(system.bodies[i].name), quote(primary.name)));
    }
    for (const Belt& belt : system.belts) {
        const Body& center = system.bodies[belt.around.front()];
        if (belt.around.size() > 1 || belt.settings.inner_radius >= center.radius) continue;
        notices.push_back(
            fmt::format("{} starts inside {}; its radii are from the center, not altitudes",
                        quote(belt.settings.name), quote(center.name)));
    }
    for (const Swarm& swarm : system.swarms) {
        const Body& host = system.bodies[find_body(system, swarm.settings.around)];
        const auto inside = std::ranges::count_if(*swarm.grains, [&](const Grain& grain) {
            return distance(grain.state.position, host.state.position) < host.radius;
        });
        if (host.mass > 0 && 20 * inside > std::ssize(*swarm.grains))
            notices.push_back(
                fmt::format("{} of the grains of {} start inside {}; its radii are from the "
                            "center, not altitudes",
                            inside, quote(swarm.settings.name), quote(host.name)));
    }
    return notices;
}

std::vector<Conflict> enclosure_warnings(const SystemSettings& settings, const System& system) {
    std::vector<Conflict> warnings;
    if (std::ranges::none_of(settings.bodies,
                             [](const BodySettings& body) { return body.orbit.has_value(); }))
        return warnings;
    const auto orbits = osculating_orbits(system);
    for (std::size_t i = 0; i < orbits.size() && warnings.size() < most_named; ++i) {
        const auto& given = settings.bodies[i].orbit;
        if (!given || !orbits[i] || orbits[i]->center.size() <= given->around.size()) continue;
        Names all;
        Names left_out;
        for (const std::string& name : names_of(system, orbits[i]->center)) {
            all.push_back(quote(name));
            if (std::ranges::count(given->around, name) == 0) left_out.push_back(quote(name));
        }
        if (all.size() - left_out.size() < given->around.size()) continue;
        warnings.push_back(
            {{"body", std::to_string(i), "orbit", "around"},
             fmt::format(
                 "the orbit of {} encloses {}, whose pull it leaves out, so it will not be the one "
                 "that is written; to go around their center of mass, write around = [{}]",
                 quote(system.bodies[i].name), list_of(left_out, "and"), fmt::join(all, ", "))});
    }
    return warnings;
}

}  // namespace nebula
