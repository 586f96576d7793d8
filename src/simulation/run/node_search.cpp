#include "simulation/run/node_search.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/bisect.h"
#include "core/text.h"

namespace nebula {

NodeSearch::NodeSearch(const Simulation& simulation, std::size_t ship, ManeuverSettings maneuver)
    : coast_(simulation), ship_(ship), maneuver_(std::move(maneuver)) {
    coast_.forget_belts();
    coast_.forget_ships(ship);
    coast_.forget_plans();
    if (std::holds_alternative<std::string>(maneuver_.at)) mark_start();
}

State NodeSearch::relative_at(double time) const {
    return coast_.state_at(ship_, time) -
           (reference_ ? coast_.state_at(coast_.heir(*reference_), time) : State{});
}

bool NodeSearch::is_within_reference(const Hierarchy& hierarchy) const {
    return hierarchy.is_within(hierarchy.primary(ship_, coast_.state(ship_).position),
                               coast_.heir(*reference_));
}

void NodeSearch::check_apsis(const Osculation& orbit) const {
    const std::string center = quote(coast_.name(orbit.primary));
    const auto* apsis = std::get_if<std::string>(&maneuver_.at);
    const Elements& conic = orbit.elements;
    if (apsis != nullptr && is_circle(conic.eccentricity, ApsisUse::node))
        throw InputError(fmt::format(
            "its orbit around {} is a circle, which has no {}; give a time", center, *apsis));
    if (conic.is_bound()) return;
    if (apsis == nullptr || maneuver_.orbits > 0)
        throw InputError(fmt::format("it is escaping from {}, so it makes no more orbits", center));
    if (*apsis == "apoapsis")
        throw InputError(fmt::format("it is escaping from {}, so it has no apoapsis", center));
    if (dot(orbit.state.position, orbit.state.velocity) >= 0)
        throw InputError(fmt::format("it is escaping from {}, and is past its periapsis", center));
}

void NodeSearch::check_alive() const {
    const auto loss_of = [&](std::size_t body) {
        return fmt::format("hits {} first, at time {}", quote(coast_.name(coast_.heir(body))),
                           format_quantity(coast_.time(), Dimension::time, coast_.system().units));
    };
    if (!coast_.is_alive(ship_)) throw InputError("it " + loss_of(ship_));
    if (const auto host = coast_.landed_on(ship_); host && passes_left_ > 0)
        throw InputError(fmt::format("it stands on {} by then", quote(coast_.name(*host))));
    const auto reference =
        maneuver_.relative_to ? find_body(coast_.system(), *maneuver_.relative_to) : reference_;
    if (reference && !coast_.is_alive(*reference))
        throw InputError(fmt::format("it is relative to {}, which {}",
                                     quote(coast_.name(*reference)), loss_of(*reference)));
}

void NodeSearch::mark_start() {
    const double now = coast_.time();
    const bool timed = std::holds_alternative<double>(maneuver_.at);
    reference_ = coast_.reference_for(ship_, maneuver_);
    start_ = now;
    passes_left_ = maneuver_.orbits + (timed ? 0 : 1);
    if (passes_left_ == 0) return;
    const double mu = reference_ ? coast_.system().bodies[*reference_].gm : 0;
    if (mu == 0) throw InputError("it has nothing to go around; give a time");
    const State state = relative_at(now);
    const Osculation orbit{*reference_, mu, state, to_elements(state, mu)};
    // A pass that is only rounding away is the one that it has just made.
    const double radian = length(state.position) /
                          std::max(length(state.velocity), std::sqrt(mu / length(state.position)));
    start_ = now + 1e-6 * radian;
    if (timed) ahead_ = frame_axes(ManeuverFrame::orbit, state, {})[1];
    double period = std::min(orbit.elements.period(mu), 1e6 * radian);
    if (timed || is_within_reference(coast_.hierarchy())) {
        check_apsis(orbit);
        if (!orbit.elements.is_bound()) period = 10 * radian;
    } else {
        // It has yet to get there, which may take as long as the orbits above both.
        period = 0;
        const System system = coast_.snapshot();
        const auto orbits = osculating_orbits(system);
        for (const std::size_t body : {ship_, *reference_}) {
            for (auto above = orbits[find_body(system, coast_.name(body))]; above;
                 above = orbits[above->primary]) {
                if (above->elements.eccentricity < 0.9)
                    period = std::max(period, above->elements.period(above->mu));
            }
        }
    }
    deadline_ = now + 1.5 * period * static_cast<double>(passes_left_ + 1);
}

/// It goes through 0 at each pass.
double NodeSearch::lead(double time) const {
    const auto [r, v] = relative_at(time);
    return dot(r, std::holds_alternative<double>(maneuver_.at) ? ahead_ : v);
}

std::optional<double> NodeSearch::find_pass(double from, double to) const {
    if (from >= to) return std::nullopt;
    if (const auto* apsis = std::get_if<std::string>(&maneuver_.at)) {
        using enum TurnFinder::Wanted;
        // With no allowance for rounding, since the time is polished afterward.
        const auto turn =
            TurnFinder{.wanted = *apsis == "periapsis" ? nearest : farthest, .rounding = 0}.find(
                from, to, relative_at(from), relative_at(to),
                [&](double time) { return relative_at(time); });
        return turn ? std::optional(turn->time) : std::nullopt;
    }
    if (!(lead(from) < 0 && lead(to) >= 0)) return std::nullopt;
    return bisect(from, to, [&](double time) { return lead(time) >= 0; });
}

/// A step's ends are more exact than its inside, so one is made to end there, for a round of
/// Newton's method.
double NodeSearch::polished(double pass, double step) const {
    const Simulation::Span span = coast_.span(ship_);
    const double early = std::max(pass - 1e-4 * step, span.start);
    const double late = std::min(pass + 1e-4 * step, span.end);
    NodeSearch exact = *this;
    exact.coast_.let_ships_pass_through();
    exact.coast_.add_maneuver({{.ship = maneuver_.ship, .at = pass}});
    exact.coast_.advance_to(pass);
    if (!exact.coast_.is_alive(ship_)) return pass;
    const double shift = exact.lead(pass) * (late - early) / (lead(late) - lead(early));
    return std::abs(shift) < 1e-4 * step ? std::max(pass - shift, coast_.time()) : pass;
}

std::optional<NodeSearch::Node> NodeSearch::run() {
    for (int step = 0; step < stretch; ++step) {
        const double now = coast_.time();
        check_alive();
        if (!start_ && now >= std::get<double>(maneuver_.at)) mark_start();
        if (start_ && passes_left_ == 0) return Node{now, reference_, relative_at(now)};
        if (start_ && now > deadline_)
            throw InputError(fmt::format("its path does not come to that point around {}",
                                         quote(coast_.name(*reference_))));
        double end = coast_.look_ahead(1);
        check_alive();  // A merger may have put something in its way at this very moment.
        if (!start_) {
            end = std::min(end, std::get<double>(maneuver_.at));
        } else if (const auto pass = find_pass(std::max(now, *start_), end)) {
            const bool counts = !maneuver_.relative_to || ahead_ != Vec3(0) ||
                                is_within_reference(coast_.hierarchy());
            if (counts && --passes_left_ == 0)
                return Node{polished(*pass, end - now), reference_, relative_at(*pass)};
        }
        coast_.advance_to(end);
    }
    return std::nullopt;
}

}  // namespace nebula
