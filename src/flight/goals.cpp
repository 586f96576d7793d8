#include "flight/goals.h"

#include <fmt/core.h>

#include "core/math/portable_math.h"
#include "core/text.h"
#include "prediction/course.h"

namespace nebula {
namespace {

/// Makes it the velocity that is level and has this size, with one number where that will do.
void level_at(double speed, ManeuverSettings& maneuver, const State& state) {
    const Vec3 now = state.velocity * frame_axes(ManeuverFrame::orbit, state, {});
    if (std::abs(now.x) < 1e-9 * now.y) {
        maneuver.delta_v = speed - now.y;
        return;
    }
    maneuver.kind = ManeuverKind::vector;
    maneuver.frame = ManeuverFrame::orbit;
    maneuver.delta_v = Vec3(-now.x, speed - now.y, 0);
}

}  // namespace

GoalPlanner::GoalPlanner(Simulation simulation, std::size_t ship, Progress progress)
    : run_(std::move(simulation)), ship_(ship), progress_(std::move(progress)) {
    if (run_.system().bodies[ship].kind != BodyKind::ship)
        throw InputError(quote(run_.name(ship)) + " is no ship");
    run_.forget_belts();
    run_.forget_ships(ship);
    fly_plan(run_, ship, progress_);
    orbit();
}

Osculation GoalPlanner::orbit_in(const Simulation& simulation) const {
    const std::string name = quote(simulation.name(ship_));
    if (!simulation.is_alive(ship_))
        throw InputError(fmt::format("{} is destroyed by then, on hitting {}", name,
                                     quote(simulation.name(simulation.heir(ship_)))));
    const auto primary = simulation.reference_for(ship_, {});
    const double mu = primary ? simulation.system().bodies[*primary].gm : 0;
    if (mu == 0) throw InputError(name + " has nothing to go around");
    const State state = simulation.state(ship_) - simulation.state(*primary);
    return {*primary, mu, state, to_elements(state, mu)};
}

ManeuverSettings GoalPlanner::node_at(Place place) const {
    ManeuverSettings maneuver{.ship = run_.name(ship_), .at = run_.time()};
    if (place != Place::now) maneuver.at = place == Place::periapsis ? "periapsis" : "apoapsis";
    return maneuver;
}

void GoalPlanner::fly(Simulation& simulation, const ManeuverSettings& maneuver) const {
    simulation.add_maneuver({maneuver});
    for (const ManeuverReport& report : fly_plan(simulation, ship_, progress_)) {
        if (!report.failure.empty())
            throw InputError(
                fmt::format("{} cannot do that: {}", quote(maneuver.ship), report.failure));
    }
}

void GoalPlanner::add(ManeuverSettings maneuver,
                      const std::function<void(ManeuverSettings&, const Osculation&)>& size) {
    Simulation coast = run_;
    fly(coast, maneuver);
    size(maneuver, orbit_in(coast));
    fly(run_, maneuver);
    if (maneuvers_.empty()) first_node_ = run_.time();
    maneuvers_.push_back(std::move(maneuver));
}

void GoalPlanner::circularize(Place place) {
    add(node_at(place), [](ManeuverSettings& maneuver, const Osculation& there) {
        level_at(std::sqrt(there.mu / length(there.state.position)), maneuver, there.state);
    });
}

GoalPlanner::Place GoalPlanner::reach(Place place, double distance) {
    if (!(distance > 0 && std::isfinite(distance)))
        throw InputError("that lies at or under the center; choose a greater altitude");
    const double sphere = run_.hierarchy().sphere_of_influence(orbit().primary);
    if (distance >= sphere)
        throw InputError(fmt::format(
            "that is outside the sphere of influence of {}, which reaches {} from its center",
            quote(run_.name(orbit().primary)),
            format_quantity(sphere, Dimension::length, run_.system().units)));
    Place far_side = Place::now;
    add(node_at(place), [&](ManeuverSettings& maneuver, const Osculation& there) {
        const double here = length(there.state.position);
        far_side = distance > here ? Place::apoapsis : Place::periapsis;
        // Other bodies pull on the way, so the conic is aimed off by as much as the path misses.
        double aim = distance;
        double least_miss = HUGE_VAL;
        ManeuverSettings trial = maneuver;
        for (int round = 0; round < 12 && least_miss > 1e-10 * distance && aim > 0; ++round) {
            level_at(std::sqrt(2 * there.mu * aim / (here * (here + aim))), trial, there.state);
            const double miss = distance_at(far_side, trial).value_or(distance) - distance;
            if (std::abs(miss) >= least_miss) break;
            least_miss = std::abs(miss);
            maneuver = trial;
            aim -= miss;
        }
    });
    return far_side;
}

std::optional<double> GoalPlanner::distance_at(Place place, const ManeuverSettings& after) const {
    try {
        Simulation trial = run_;
        fly(trial, after);
        fly(trial, node_at(place));
        const Osculation there = orbit_in(trial);
        return there.primary == orbit().primary ? std::optional(length(there.state.position))
                                                : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void GoalPlanner::set_apsis(Place apsis, double distance) {
    const bool round = is_circle(orbit().elements.eccentricity, ApsisUse::planning);
    if (reach(round                      ? Place::now
              : apsis == Place::apoapsis ? Place::periapsis
                                         : Place::apoapsis,
              distance) == apsis)
        return;
    throw InputError(apsis == Place::apoapsis
                         ? "that is below the periapsis; set the periapsis instead"
                         : "that is above the apoapsis; set the apoapsis instead");
}

/// Outward a burn does most at periapsis, and inward at apoapsis.
GoalPlanner::Place GoalPlanner::start_for(double distance) const {
    const Elements conic = orbit().elements;
    return is_circle(conic.eccentricity, ApsisUse::planning)   ? Place::now
           : distance > conic.periapsis() || !conic.is_bound() ? Place::periapsis
                                                               : Place::apoapsis;
}

void GoalPlanner::hohmann(double radius) {
    circularize(reach(start_for(radius), radius));
}

void GoalPlanner::bi_elliptic(double radius, double via) {
    if (via <= std::max(radius, orbit().elements.periapsis()))
        throw InputError(
            "a bi-elliptic transfer goes by way of a place beyond both orbits; choose a higher "
            "one");
    circularize(reach(reach(start_for(via), via), radius));
}

void GoalPlanner::change_plane(double inclination) {
    if (!(inclination >= 0 && inclination <= 180))
        throw InputError("choose an inclination from 0 to 180 degrees");
    const Osculation now = orbit();
    ManeuverSettings node = node_at(Place::now);
    if (std::abs(portable::sin_cos_degrees(now.elements.inclination).sin) > 1e-6 &&
        !now.elements.radial) {
        // The farther crossing is the cheaper; on a circle, the sooner.
        double best = -HUGE_VAL;
        for (const double half : {0, 180}) {
            Elements crossing = now.elements;
            crossing.true_anomaly = std::fmod(360 + half - crossing.argument_of_periapsis, 360);
            const auto wait = time_of_flight(now.elements, crossing, now.mu);
            const double merit = !wait ? -HUGE_VAL
                                 : is_circle(crossing.eccentricity, ApsisUse::planning)
                                     ? -*wait
                                     : length(to_state(crossing, now.mu).position);
            if (merit > best) node.at = run_.time() + *wait;
            best = std::max(best, merit);
        }
        if (best == -HUGE_VAL)
            throw InputError(
                "it escapes without crossing the XY plane again, so its inclination cannot be set");
    }
    add(node, [&](ManeuverSettings& maneuver, const Osculation& there) {
        const glm::dmat3 axes = frame_axes(ManeuverFrame::orbit, there.state, {});
        const double along = dot(there.state.velocity, axes[1]);
        // Turning toward the normal steepens the orbit where it rises, and flattens it where it
        // falls.
        const double rises =
            axes[1].z < -1e-6 || (std::abs(axes[1].z) <= 1e-6 && axes[2].z < 0) ? -1 : 1;
        const auto turn = portable::sin_cos_degrees(inclination - there.elements.inclination);
        maneuver.kind = ManeuverKind::vector;
        maneuver.frame = ManeuverFrame::orbit;
        maneuver.delta_v = Vec3(0, turn.cos - 1, rises * turn.sin) * along;
    });
}

}  // namespace nebula
