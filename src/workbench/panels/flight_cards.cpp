#include "workbench/panels/flight_cards.h"

#include <fmt/core.h>

#include "prediction/orbit_lines.h"

namespace nebula {
namespace {

std::string readings_of(const System& system, std::size_t number, double time_scale) {
    const auto shown = [&](double value, Dimension dimension) {
        return format_quantity(value, dimension, system.units);
    };
    const Vec3& at = system.bodies[number].state.position;
    // In one unit, so that it fits on a line.
    const std::string unit = unit_in(shown(length(at), Dimension::length));
    const Vec3 scaled = at / unit_size(unit, Dimension::length).value_or(1);
    std::string text =
        fmt::format("Position  {}, {}, {} {}\n", shown(scaled.x, Dimension::none),
                    shown(scaled.y, Dimension::none), shown(scaled.z, Dimension::none), unit);
    const auto orbits = osculating_orbits(system);
    const auto& orbit = orbits[number];
    if (const Peers peers(system, orbits);
        peers.has(number) && (!orbit || peers.center().size() != 2)) {
        text += "Circles a common center of mass\n\n\n";
    } else if (orbit) {
        const Elements& conic = orbit->elements;
        text += fmt::format("{} {}, eccentricity {:.3f}\n", conic.is_bound() ? "Orbits" : "Passes",
                            center_label(system, orbit->center), conic.eccentricity);
        text += conic.is_bound() ? fmt::format("{} to {} from its center\nOnce around in {}\n",
                                               shown(conic.periapsis(), Dimension::length),
                                               shown(conic.apoapsis(), Dimension::length),
                                               shown(conic.period(orbit->mu), Dimension::time))
                                 : fmt::format("As near as {}, and then away\n\n",
                                               shown(conic.periapsis(), Dimension::length));
    } else if (const auto& perch = system.bodies[number].perch) {
        text += fmt::format("Stands on {}\n\n\n", perch->on);
    } else {
        text += "It is the heaviest, and orbits nothing\n\n\n";
    }
    return text + fmt::format("Time scale  {} a second", shown(time_scale, Dimension::time));
}

std::string plan_outcome(const Session& session, const Course* course) {
    const FlightControl& flight = session.flight();
    if (course == nullptr)
        return session.player().forecast().settings().on || flight.is_planning()
                   ? "Predicting…"
                   : "Orbits are not being predicted.";
    const Units units = session.now().system().units;
    std::string text = describe(
        *course,
        flight.is_planning() ? flight.planner().node_time() : session.player().simulation().time(),
        units);
    if (course->aim && !(course->aim->approach && course->aim->approach->hits))
        text += '\n' + describe(*course->aim, units) + '.';
    return text;
}

}  // namespace

bool shows_motion(const Session& session) {
    return session.player().playback() && !session.flight().is_planning() &&
           session.selection().body() && session.now().is_system();
}

ValueSink LiveNumber::sink(Workbench& bench) const {
    return bench.sink([&bench, live = *this](const Value& value) {
        if (const auto body = bench.session().selection().body())
            bench.session().change_motion(live.name, *body,
                                          [&](System& system, std::size_t number) {
                                              live.set(system, number, std::get<double>(value));
                                          });
    });
}

const std::array<LiveNumber, 3>& live_numbers() {
    static const std::array<LiveNumber, 3> numbers{
        {{"Speed", Dimension::speed, set_speed},
         {"Mass", Dimension::mass, set_mass},
         {"Surface gravity", Dimension::acceleration, set_surface_gravity}}};
    return numbers;
}

MotionReadings motion_readings(const Session& session) {
    const std::size_t body = *session.selection().body();
    if (!session.player().live_number(body)) return {"It is gone. Stop brings it back."};
    const System system = session.player().simulation().snapshot();
    const std::size_t number = find_body(system, session.now().system().bodies[body].name);
    const Body& now = system.bodies[number];
    const double speed = length(relative_state(system, number).velocity);
    const bool weighs = now.kind != BodyKind::ship;
    MotionReadings readings{
        readings_of(system, number, session.player().time_scale()),
        {{{speed, !now.pinned, true},
          {now.mass, true, weighs},
          {now.radius > 0 ? surface_gravity(now) : 0.0, now.radius > 0, weighs}}}};
    // A scale that followed the speed would hide how that changes along the orbit.
    if (const auto orbit = osculating_orbits(system)[number])
        readings.numbers[0].scale = SliderScale::linear(
            0, std::max(2 * std::sqrt(orbit->mu / length(orbit->state.position)), speed));
    return readings;
}

PlanSummary plan_summary(const Session& session) {
    const FlightControl& flight = session.flight();
    const Simulation& simulation = session.player().simulation();
    const auto speed = [&](double value) {
        return format_quantity(value, Dimension::speed, session.now().system().units);
    };
    const Course* course = flight.shown_course();
    PlanSummary summary{.outcome = plan_outcome(session, course)};
    double total = 0;
    int failures = 0;
    for (const ManeuverReport& burn :
         course != nullptr ? std::span(course->maneuvers) : std::span<const ManeuverReport>()) {
        const bool is_ahead = burn.time >= simulation.time();
        total += is_ahead ? burn.delta_v : 0;
        if (!burn.failure.empty() && ++failures <= 2)
            summary.failures += fmt::format(
                "{}{} left out: {}.", failures > 1 ? "\n" : "",
                burn.number == Planner::own_number ? "It would be" : "A maneuver will be",
                burn.failure);
        if (is_ahead && burn.failure.empty() && !flight.is_planning() && summary.burns.size() < 5)
            summary.burns.emplace_back(
                burn.number,
                fmt::format("Change maneuver {}: {} at {}", burn.number + 1, speed(burn.delta_v),
                            simulation.system().moment(burn.time)));
    }
    const std::size_t ship = *flight.selected_ship();
    const auto budget = simulation.system().bodies[ship].delta_v_budget;
    const std::string of_budget = budget ? ", budget " + speed(*budget) : "";
    const std::string ahead = "Δv " + speed(total) + of_budget;
    summary.heading = flight.is_planning()
                          ? (flight.planner().is_reopened() ? "Δv " : "New: Δv ") +
                                speed(length(flight.planner().delta_v())) + ". In all " + ahead
                      : !simulation.has_plan(ship) ? "No maneuver ahead" + of_budget
                      : course == nullptr          ? "Its plan"
                                                   : "Its plan takes " + ahead;
    return summary;
}

Names other_bodies(const Session& session, bool needs_mass) {
    const std::vector<Body>& bodies = session.now().system().bodies;
    Names names;
    for (std::size_t i = 0; i < std::min<std::size_t>(bodies.size(), 500); ++i) {
        if (session.selection().body() != i && session.player().live_number(i) &&
            (!needs_mass || bodies[i].mass > 0))
            names.push_back(bodies[i].name);
    }
    return names;
}

Planner::Node shown_node(const Planner& planner) {
    return planner.is_picking() ? Planner::Node::point : planner.node();
}

void set_node_time(Planner& planner, double time) {
    planner.set_orbits(0);
    planner.place_at(time);
}

void set_planned_frame(Planner& planner, ManeuverFrame frame) {
    PlannerSettings settings = planner.settings();
    settings.frame = frame;
    planner.set_settings(settings);
}

void set_planned_part(Planner& planner, std::size_t axis, double speed) {
    Vec3 change = planner.delta_v();
    change[static_cast<int>(axis)] = speed;
    planner.set_delta_v(change);
}

}  // namespace nebula
