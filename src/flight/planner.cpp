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
    return frame_axes(frame, relative, system_.bodies[ship_].orientation, reference_pole());
}

Vec3 Planner::reference_pole() const {
    const auto named = std::ranges::find(system_.bodies, spot_.reference.value_or(""), &Body::name);
    return pole_of(system_,
                   named != system_.bodies.end()
                       ? static_cast<std::size_t>(named - system_.bodies.begin())
                       : Hierarchy(system_).primary(ship_, system_.bodies[ship_].state.position));
}

void Planner::set_settings(const PlannerSettings& settings) {
    if (stage_ != Stage::idle && settings.frame != settings_.frame) {
        set_delta_v(axes_in(maneuver_.frame, spot_.relative) * delta_v() *
                    axes_in(settings.frame, spot_.relative));
        maneuver_.frame = settings.frame;
    }
    settings_ = settings;
}

void Planner::take_system(const Simulation& simulation, std::size_t ship) {
    const std::string name = simulation.name(ship);
    const Body& body = simulation.system().bodies[ship];
    if (body.kind != BodyKind::ship || body.pinned)
        throw InputError(quote(name) + " is no ship that can move");
    if (!simulation.is_alive(ship)) throw InputError(quote(name) + " has been destroyed");
    cancel();
    system_ = simulation.snapshot();
    system_.belts.clear();
    ship_ = find_body(system_, name);
    replaced_ = follower_ = std::nullopt;
    chosen_reference_.reset();
    approach_.reset();
    spot_ = {};
}

void Planner::plot_without_maneuver() {
    System earlier = system_;
    earlier.maneuvers.erase(std::ranges::find(earlier.maneuvers, follower_, &Maneuver::number),
                            earlier.maneuvers.end());
    course_ = plot_course(Simulation(std::move(earlier)), ship_,
                          {.most_steps = most_steps, .target = spot_.beside});
}

void Planner::open(const Simulation& simulation, std::size_t ship) {
    take_system(simulation, ship);
    plot_without_maneuver();
    move_node(Node::now, {.ship = simulation.name(ship),
                          .at = system_.time,
                          .kind = ManeuverKind::vector,
                          .delta_v = Vec3(0),
                          .frame = settings_.frame});
    stage_ = Stage::axes_shown;
}

void Planner::reopen(const Simulation& simulation, std::size_t ship, std::size_t number) {
    take_system(simulation, ship);
    std::vector<Maneuver>& plan = system_.maneuvers;
    const auto found = std::ranges::find(plan, number, &Maneuver::number);
    if (found == plan.end())
        throw InputError("that maneuver has been made; go back on the timeline to change it");
    const ManeuverSettings given = found->settings;
    const auto next = std::find_if(plan.erase(found), plan.end(), [&](const Maneuver& other) {
        return other.settings.ship == given.ship;
    });
    replaced_ = number;
    if (next != plan.end()) follower_ = next->number;
    plot_without_maneuver();
    ManeuverSettings own = given;
    own.kind = ManeuverKind::vector;
    own.delta_v = Vec3(0);
    if (given.kind == ManeuverKind::scalar) own.frame = ManeuverFrame::velocity;
    const auto* apsis = std::get_if<std::string>(&given.at);
    move_node(apsis == nullptr       ? Node::point
              : *apsis == "apoapsis" ? Node::apoapsis
                                     : Node::periapsis,
              own);
    maneuver_.delta_v =
        given.kind == ManeuverKind::vector ? given.delta_v
        : given.kind == ManeuverKind::scalar && maneuver_.frame == ManeuverFrame::velocity
            ? Vec3(std::get<double>(given.delta_v), 0, 0)
            : velocity_change(given, spot_.relative, system_.bodies[ship_].orientation,
                              reference_pole()) *
                  axes_in(maneuver_.frame, spot_.relative);
    if (!spot_.beside) chosen_reference_ = given.relative_to;
    stage_ = Stage::axes_shown;
}

Vec3 Planner::origin_of(const Course::Leg& leg) const {
    return center_state(system_, find_center(system_, leg.center)).position;
}

ManeuverReport Planner::fly_to_node(Simulation& run) const {
    run.forget_ships(ship_);
    std::int64_t seen = 0;
    std::int64_t searched = 0;
    const ManeuverReport found =
        fly_plan(
            run, ship_, Progress([&](double /*share*/) {
                // The search for a node steps a copy, and reports after each stretch.
                if (std::exchange(seen, run.steps_taken()) == run.steps_taken())
                    searched += NodeSearch::stretch;
                if (seen + searched > 10 * most_steps)
                    throw InputError(
                        "that is too far ahead to drag; type the maneuver into the ship's plan");
                return true;
            }))
            .back();
    if (!found.failure.empty())
        throw InputError(quote(run.name(ship_)) + " has no node there: " + found.failure);
    return found;
}

void Planner::move_node(Node node, const ManeuverSettings& maneuver, bool slides) {
    Spot spot{.before = follower_};
    if (const auto* time = std::get_if<double>(&maneuver.at)) {
        if (!(*time >= system_.time)) throw InputError("that time is past");
        const auto later =
            std::ranges::find_if(course_.maneuvers, [&](const ManeuverReport& other) {
                return other.failure.empty() && other.time > *time;
            });
        if (later != course_.maneuvers.end() && replaced_)
            throw InputError("that is before the maneuver that this one follows");
        if (later != course_.maneuvers.end()) spot.before = later->number;
    }
    // The node is where a maneuver of no size would fire.
    System trial = system_;
    insert(trial,
           {.ship = maneuver.ship,
            .at = maneuver.at,
            .orbits = maneuver.orbits,
            .relative_to = maneuver.relative_to},
           spot.before);
    trial.maneuvers.erase(std::ranges::find(trial.maneuvers, own_number, &Maneuver::number) + 1,
                          trial.maneuvers.end());
    Simulation run(std::move(trial));
    const ManeuverReport found = fly_to_node(run);
    spot.time = found.time;
    spot.relative = found.state - found.reference_state;
    if (found.reference) spot.reference = run.name(*found.reference);
    spot.mu = found.reference ? system_.bodies[*found.reference].gm : 0;
    const double away = length(spot.relative.position);
    const double sphere =
        found.reference ? run.hierarchy().sphere_of_influence(*found.reference) : HUGE_VAL;
    spot.circular_speed =
        spot.mu > 0 ? std::sqrt(spot.mu / away) : std::max(length(spot.relative.velocity), 1.0);
    spot.widest = std::clamp(sphere / 4, 2 * away, 50 * away);
    const auto leg = std::ranges::find_if(
        course_.legs.rbegin(), course_.legs.rend(),
        [&](const Course::Leg& one) { return one.path.points().front().time <= spot.time; });
    // An encounter is too small to work on where it lies on the way there.
    const bool visits =
        found.reference && away < sphere && sphere < HUGE_VAL &&
        !includes(find_center(system_, leg->center), *found.reference) &&
        run.hierarchy().is_within(found.reference, find_body(system_, leg->center.front()));
    spot.beside = slides   ? spot_.beside
                  : visits ? std::optional(run.name(*found.reference))
                           : std::nullopt;
    const Center center = find_center(system_, spot.beside ? Names{*spot.beside} : leg->center);
    spot.shown_at = center_state(system_, center).position + found.state.position -
                    run.center_now(center).position;

    maneuver_ = maneuver;
    try {
        axes_in(maneuver_.frame, spot.relative);
    } catch (const InputError&) {
        maneuver_.frame = ManeuverFrame::world;  // At rest or falling straight, there is no other.
    }
    if (std::exchange(spot_, spot).beside != spot.beside) plot_without_maneuver();
    node_ = node;
    picking_ = false;
    candidate_.reset();
    ++version_;
    leaps_ += slides ? 0 : 1;
}

bool Planner::place_at_encounter() {
    const double after = course_.maneuvers.empty() ? system_.time : course_.maneuvers.back().time;
    for (const Course::Leg& leg : course_.legs) {
        for (const Course::Mark& mark : leg.marks) {
            if (mark.time <= after) continue;
            if (mark.kind == EventKind::periapsis) return false;
            if (mark.kind != EventKind::closest_approach) continue;
            const Hierarchy hierarchy = Simulation(system_).hierarchy();
            const std::size_t other = find_body(system_, mark.other);
            if (mark.altitude + system_.bodies[other].radius > hierarchy.sphere_of_influence(other))
                continue;
            ManeuverSettings moved = maneuver_;
            std::tie(moved.at, moved.orbits, moved.relative_to) =
                std::tuple("periapsis", 0, mark.other);
            move_node(Node::periapsis, moved);
            return true;
        }
    }
    return false;
}

void Planner::place(Node node) {
    picking_ = node == Node::point;
    if (picking_) return;
    const bool is_there = node_ == Node::periapsis && spot_.beside;
    if (node == Node::periapsis && !chosen_reference_ && !is_there && place_at_encounter()) return;
    ManeuverSettings moved = maneuver_;
    moved.at = system_.time;
    moved.relative_to = chosen_reference_;
    if (node != Node::now) moved.at = node == Node::apoapsis ? "apoapsis" : "periapsis";
    move_node(node, moved);
}

void Planner::place_at(double time) {
    ManeuverSettings moved = maneuver_;
    moved.at = time;
    moved.relative_to = chosen_reference_;
    move_node(Node::point, moved);
}

void Planner::slide_to(double time) {
    const double earliest =
        replaced_ && !course_.maneuvers.empty() ? course_.maneuvers.back().time : system_.time;
    const auto next = std::ranges::find(system_.maneuvers, follower_, &Maneuver::number);
    const double* latest =
        next == system_.maneuvers.end() ? nullptr : std::get_if<double>(&next->settings.at);
    ManeuverSettings moved = maneuver_;
    moved.at = std::max(std::min(time, latest != nullptr ? *latest : time), earliest);
    moved.orbits = 0;
    move_node(Node::point, moved, true);
}

void Planner::set_reference(const std::optional<std::string>& body) {
    ManeuverSettings moved = maneuver_;
    moved.relative_to = body;
    move_node(node_, moved);
    chosen_reference_ = body;
}

void Planner::heed(const Course& course) {
    approach_ = course.aim ? course.aim->approach : std::nullopt;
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
                   timed().at == maneuver_.at ? spot_.time : std::get<double>(timed().at),
                   replaced_};
    cancel();
}

void Planner::cancel() {
    stage_ = Stage::idle;
    picking_ = false;
    lit_.reset();
    node_lit_ = false;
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
    if (stage_ != Stage::axes_shown) {
        move_node(grabbed_node_, grabbed_, true);
        stage_ = Stage::axes_shown;
    } else if (!std::exchange(picking_, false)) {
        cancel();
    }
    return true;
}

}  // namespace nebula
