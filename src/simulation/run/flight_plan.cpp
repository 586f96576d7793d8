#include "simulation/run/flight_plan.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/run/node_search.h"

namespace nebula {

bool FlightPlan::needs_search() const {
    const ManeuverSettings& maneuver = maneuvers_.front().settings;
    return !std::holds_alternative<double>(maneuver.at) || maneuver.orbits > 0 ||
           (maneuver.acceleration && !size_of(maneuver));
}

void FlightPlan::forget_apsis() {
    if (is_empty() || is_burning() ||
        !std::holds_alternative<std::string>(maneuvers_.front().settings.at))
        return;
    burn_.reset();
    search_.reset();
}

void FlightPlan::schedule(const Simulation& simulation, const Progress& progress) {
    const ManeuverSettings& maneuver = maneuvers_.front().settings;
    const System& system = simulation.system();
    const double now = simulation.time();
    const auto shown = [&](double moment) {
        return format_quantity(moment, Dimension::time, system.units);
    };
    const auto* at = std::get_if<double>(&maneuver.at);
    if (at != nullptr && *at < now)
        throw InputError(
            fmt::format("its time, {}, is past: it is {} by then", shown(*at), shown(now)));

    NodeSearch::Node node{at != nullptr ? *at : 0};
    if (needs_search()) {
        // Each stretch of the search is kept, so that a caller with little time still gets on.
        for (std::optional<NodeSearch::Node> found; !found; node = found.value_or(node)) {
            if (search_) progress.report(0);
            auto search = search_ ? std::make_shared<NodeSearch>(*search_)
                                  : std::make_shared<NodeSearch>(simulation, ship_, maneuver);
            found = search->run();
            search_ = found ? nullptr : search;
        }
    }

    Burn burn{.start = node.time, .end = node.time, .reference = node.reference};
    if (maneuver.acceleration) {
        if (!size_of(maneuver))
            burn.fixed = velocity_change(maneuver, node.relative, system.bodies[ship_].orientation,
                                         pole_of(system, node.reference));
        const double half =
            size_of(maneuver).value_or(length(burn.fixed)) / *maneuver.acceleration / 2;
        if (node.time - half < now - 1e-9 * (half + std::abs(now)))
            throw InputError(
                fmt::format("to be centered on its node the burn would have to start at {}, and it "
                            "is {} by then",
                            shown(node.time - half), shown(now)));
        burn.start = std::max(node.time - half, now);
        burn.end = node.time + half;
    }
    burn_ = burn;
}

Vec3 FlightPlan::ignite(const Simulation& simulation, std::optional<double>& budget,
                        Reports& reports) {
    const Maneuver& maneuver = maneuvers_.front();
    const System& system = simulation.system();
    Burn& burn = *burn_;
    burn.reference = burn.reference ? simulation.heir(*burn.reference)
                                    : simulation.reference_for(ship_, maneuver.settings);
    ManeuverReport report{
        .number = maneuver.number,
        .ship = ship_,
        .reference = burn.reference,
        .time = simulation.time(),
        .duration = burn.end - burn.start,
        .state = simulation.state(ship_),
        .reference_state = burn.reference ? simulation.state(*burn.reference) : State{}};
    const Vec3 change =
        burn.fixed != Vec3(0)
            ? burn.fixed
            : velocity_change(maneuver.settings, report.state - report.reference_state,
                              system.bodies[ship_].orientation, pole_of(system, burn.reference));
    report.delta_v = size_of(maneuver.settings).value_or(length(change));
    if (budget) {
        const auto shown = [&](double speed) {
            return format_quantity(speed, Dimension::speed, system.units);
        };
        if (report.delta_v > *budget * (1 + 1e-12))
            throw InputError(fmt::format("it takes {}, and only {} of the budget is left",
                                         shown(report.delta_v), shown(*budget)));
        budget = std::max(*budget - report.delta_v, 0.0);
    }
    reports.push_back(report);

    burn.lit = true;
    if (!(burn.end > burn.start)) return change;
    burn.push = burn.fixed != Vec3(0)
                    ? normalize(burn.fixed)
                    : std::visit([](const auto& given) { return Vec3(given) / glm::length(given); },
                                 maneuver.settings.delta_v);
    return Vec3(0);
}

Follower::Thrust FlightPlan::thrust(std::optional<std::size_t> reference_row,
                                    const Vec3& orientation, const Vec3& pole) const {
    return [&maneuver = maneuvers_.front().settings, &burn = *burn_, reference_row, orientation,
            pole](const State& state, const State* sources) {
        const State relative = reference_row ? state - sources[*reference_row] : state;
        const Vec3 push = burn.push * *maneuver.acceleration;
        if (burn.fixed != Vec3(0)) return push;
        if (maneuver.kind == ManeuverKind::scalar)
            return relative.velocity == Vec3(0) ? Vec3(0) : normalize(relative.velocity) * push.x;
        return push_in(maneuver.frame, push, relative, orientation, pole);
    };
}

double FlightPlan::unspent(double time) const {
    return is_burning() ? maneuvers_.front().settings.acceleration.value_or(0) *
                              (burn_->end - std::clamp(time, burn_->start, burn_->end))
                        : 0;
}

void FlightPlan::remove(std::size_t place) {
    maneuvers_.erase(maneuvers_.begin() + static_cast<std::ptrdiff_t>(place));
    if (place > 0) return;
    search_.reset();
    burn_.reset();
}

void FlightPlan::leave_out(std::size_t place, double time, const std::string& failure,
                           Reports& reports) {
    reports.push_back(
        {.number = maneuvers_[place].number, .ship = ship_, .time = time, .failure = failure});
    remove(place);
}

void FlightPlan::leave_out_lost_in(const Event& impact, const Simulation& simulation,
                                   Reports& reports) {
    const auto name = [&](std::size_t body) { return quote(simulation.name(body)); };
    const bool is_hit = impact.fate != Fate::none;
    if (impact.body == ship_ && is_burning()) finish();
    while (impact.body == ship_ && !is_empty())
        leave_out(0, simulation.time(),
                  is_hit ? "the ship has been destroyed, by hitting " + name(impact.other)
                         : "the ship has been removed",
                  reports);
    for (std::size_t place = is_burning() ? 1 : 0; place < maneuvers_.size();) {
        if (maneuvers_[place].settings.relative_to != simulation.name(impact.body)) {
            ++place;
            continue;
        }
        leave_out(place, simulation.time(),
                  fmt::format("it is relative to {}, which has {}", name(impact.body),
                              is_hit ? "hit " + name(impact.other) : "been removed"),
                  reports);
    }
}

void FlightPlan::add_to(System& now, const Simulation& simulation) const {
    for (const Maneuver& planned : maneuvers_) {
        ManeuverSettings& left = now.maneuvers.emplace_back(planned).settings;
        if (left.relative_to)
            left.relative_to =
                simulation.name(simulation.heir(find_body(simulation.system(), *left.relative_to)));
        if (!burn_ || &planned != &maneuvers_.front()) continue;
        const Burn& burn = *burn_;
        if (left.orbits == 0 && !burn.lit) continue;
        left.at = (std::max(burn.start, now.time) + burn.end) / 2;
        left.orbits = 0;
        if (!burn.lit) continue;
        if (burn.fixed != Vec3(0)) {
            left.kind = ManeuverKind::vector;
            left.delta_v = burn.fixed;
            left.frame = ManeuverFrame::world;
        }
        std::visit([&](auto& change) { change *= (burn.end - now.time) / (burn.end - burn.start); },
                   left.delta_v);
        if (auto& budget = now.bodies[find_body(now, left.ship)].delta_v_budget)
            *budget += *size_of(left);
    }
}

void FlightPlan::restore(std::optional<Burn> burn) {
    burn_ = is_empty() ? std::nullopt : burn;
    if (burn_ && !maneuvers_.front().settings.acceleration) burn_->lit = false;
}

}  // namespace nebula
