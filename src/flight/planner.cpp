#include "flight/planner.h"

#include <algorithm>

#include "core/text.h"
#include "simulation/run/node_search.h"

namespace nebula {
namespace {

/// The planner waits for these courses, so they are kept to a fraction of a second.
constexpr std::int64_t most_steps = 150'000;

void insert(System& system, const ManeuverSettings& maneuver, std::optional<std::size_t> before) {
    system.maneuvers.insert(std::ranges::find(system.maneuvers, before, &Maneuver::number),
                            {maneuver, Planner::own_number});
}

}  // namespace

glm::dmat3 Planner::axes_in(ManeuverFrame frame, const State& relative) const {
    return frame_axes(frame, relative, system_.bodies[ship_].orientation);
}

void Planner::set_settings(const PlannerSettings& settings) {
    if (stage_ != Stage::idle && settings.frame != settings_.frame) {
        set_delta_v(axes_in(maneuver_.frame, spot_.relative) * delta_v() *
                    axes_in(settings.frame, spot_.relative));
        maneuver_.frame = settings.frame;
    }
    settings_ = settings;
}

void Planner::open(const Simulation& simulation, std::size_t ship) {
    const std::string name = simulation.name(ship);
    const Body& body = simulation.system().bodies[ship];
    if (body.kind != BodyKind::ship || body.pinned)
        throw InputError(quote(name) + " is no ship that can move");
    if (!simulation.is_alive(ship)) throw InputError(quote(name) + " has been destroyed");
    stage_ = Stage::idle;
    system_ = simulation.snapshot();
    system_.belts.clear();
    ship_ = find_body(system_, name);
    course_ = plot_course(Simulation(system_), ship_, {.most_steps = most_steps});
    move_node(Node::now, {.ship = name,
                          .at = system_.time,
                          .kind = ManeuverKind::vector,
                          .delta_v = Vec3(0),
                          .frame = settings_.frame});
    stage_ = Stage::axes_shown;
}

Vec3 Planner::origin_of(const Course::Leg& leg) const {
    return center_state(system_, find_center(system_, leg.center)).position;
}

void Planner::move_node(Node node, const ManeuverSettings& maneuver) {
    Spot spot;
    if (const auto* time = std::get_if<double>(&maneuver.at)) {
        if (!(*time >= system_.time)) throw InputError("that time is past");
        const auto later =
            std::ranges::find_if(course_.maneuvers, [&](const ManeuverReport& other) {
                return other.failure.empty() && other.time > *time;
            });
        if (later != course_.maneuvers.end()) spot.before = later->number;
    }
    // The node is where a maneuver of no size would fire.
    System trial = system_;
    insert(trial, {.ship = maneuver.ship, .at = maneuver.at, .orbits = maneuver.orbits},
           spot.before);
    trial.maneuvers.erase(std::ranges::find(trial.maneuvers, own_number, &Maneuver::number) + 1,
                          trial.maneuvers.end());
    Simulation run(std::move(trial));
    run.forget_ships(ship_);
    std::int64_t seen = 0;
    std::int64_t searched = 0;
    const std::vector<ManeuverReport> reports = fly_plan(
        run, ship_, Progress([&](double /*share*/) {
            // The search for a node steps a copy, and reports after each stretch.
            if (std::exchange(seen, run.steps_taken()) == run.steps_taken())
                searched += NodeSearch::stretch;
            if (seen + searched > 10 * most_steps)
                throw InputError(
                    "that is too far ahead to drag; type the maneuver into the ship's plan");
            return true;
        }));
    const ManeuverReport& found = reports.back();
    if (!found.failure.empty())
        throw InputError(quote(maneuver.ship) + " has no node there: " + found.failure);
    spot.time = found.time;
    spot.relative = found.state - found.reference_state;
    const double mu = found.reference ? system_.bodies[*found.reference].gm : 0;
    spot.circular_speed = mu > 0 ? std::sqrt(mu / length(spot.relative.position))
                                 : std::max(length(spot.relative.velocity), 1.0);
    const auto leg = std::ranges::find_if(
        course_.legs.rbegin(), course_.legs.rend(),
        [&](const Course::Leg& one) { return one.path.points().front().time <= spot.time; });
    spot.shown_at = origin_of(*leg) + found.state.position -
                    run.center_now(find_center(system_, leg->center)).position;

    maneuver_ = maneuver;
    try {
        axes_in(maneuver_.frame, spot.relative);
    } catch (const InputError&) {
        maneuver_.frame = ManeuverFrame::world;  // At rest or falling straight, there is no other.
    }
    spot_ = spot;
    node_ = node;
    picking_ = false;
    candidate_.reset();
    ++version_;
}

void Planner::place(Node node) {
    picking_ = node == Node::point;
    if (picking_) return;
    ManeuverSettings moved = maneuver_;
    moved.at = system_.time;
    if (node != Node::now) moved.at = node == Node::apoapsis ? "apoapsis" : "periapsis";
    move_node(node, moved);
}

void Planner::place_at(double time) {
    ManeuverSettings moved = maneuver_;
    moved.at = time;
    move_node(Node::point, moved);
}

void Planner::set_orbits(std::int64_t orbits) {
    if (orbits < 0) throw InputError("choose 0 orbits or more");
    ManeuverSettings moved = maneuver_;
    moved.orbits = orbits;
    move_node(node_, moved);
}

void Planner::set_delta_v(const Vec3& delta_v) {
    if (!(length(delta_v) < 1e60)) throw InputError("that change of velocity is too large");
    maneuver_.delta_v = delta_v;
    ++version_;
}

void Planner::set_acceleration(std::optional<double> acceleration) {
    if (acceleration && !(*acceleration > 0)) throw InputError("choose an acceleration above 0");
    maneuver_.acceleration = acceleration;
    ++version_;
}

System Planner::with_maneuver() const {
    System system = system_;
    insert(system, timed(), spot_.before);
    return system;
}

/// A finite burn cannot be centered on the present, so it starts then.
ManeuverSettings Planner::timed() const {
    ManeuverSettings maneuver = maneuver_;
    if (node_ == Node::now && maneuver.orbits == 0 && maneuver.acceleration)
        maneuver.at = system_.time + length(delta_v()) / *maneuver.acceleration / 2;
    return maneuver;
}

void Planner::execute() {
    if (stage_ != Stage::idle && delta_v() != Vec3(0))
        result_ = {timed(), spot_.before,
                   timed().at == maneuver_.at ? spot_.time : std::get<double>(timed().at)};
    cancel();
}

void Planner::cancel() {
    stage_ = Stage::idle;
    picking_ = false;
    lit_.reset();
    ++version_;
}

bool Planner::press(Key key, const Simulation& simulation, std::optional<std::size_t> ship) {
    if (!settings_.keyboard || (stage_ == Stage::idle && (key != Key::open || !ship))) return false;
    if (key == Key::open && stage_ == Stage::idle) open(simulation, *ship);
    if (key == Key::execute) execute();
    if (key == Key::apoapsis || key == Key::periapsis || key == Key::pick)
        place(key == Key::pick       ? Node::point
              : key == Key::apoapsis ? Node::apoapsis
                                     : Node::periapsis);
    if (key != Key::cancel) return true;
    // It takes back the innermost thing first.
    if (stage_ == Stage::axis_held) {
        set_delta_v(grabbed_delta_v_);
        stage_ = Stage::axes_shown;
    } else if (!std::exchange(picking_, false)) {
        cancel();
    }
    return true;
}

}  // namespace nebula
