#include "editing/play/flight_control.h"
#include "core/text.h"
#include "editing/edits/plan_edits.h"
#include "editing/edits/setting_edits.h"

namespace nebula {

std::optional<std::size_t> FlightControl::selected_ship() const {
    const auto body = selection_.body();
    return body && project_.now().system().bodies[*body].kind == BodyKind::ship
               ? player_.live_number(*body)
               : std::nullopt;
}

void FlightControl::bring_node_into_view() {
    const Camera& camera = view_.navigator().camera();
    const Vec3& node = planner_.node_place();
    const bool is_seen = camera.sees(camera.to_view(node), 0);
    if (!planner_.beside()) {
        if (!is_seen) view_.reveal(simulation().state(*selected_ship()).position, node);
        return;
    }
    const std::size_t body = *project_.now().find_body(*planner_.beside());
    const double apart = distance(node, simulation().state(*player_.live_number(body)).position);
    if (!is_seen || camera.pixel_radius(node, apart) < 30) view_.look_at(body, 12 * apart);
}

bool FlightControl::plan(const std::function<bool(Planner&)>& work) {
    const bool was_open = is_planning();
    const std::uint64_t version = planner_.version();
    const std::uint64_t leaps = planner_.leaps();
    planner_.set_target(target());
    const bool used = work(planner_);
    if (is_planning() && !was_open) {
        resumes_ = player_.is_running();
        player_.pause();
        // The handles need the cursor.
        if (view_.navigator().is_flying()) view_.circle_from_here(*selection_.body());
    }
    if (is_planning() && was_open && planner_.leaps() != leaps) bring_node_into_view();
    if (planner_.version() != version) start_preview();
    show_plan();
    if (used) changes_.touch();
    if (const auto result = planner_.take_result(); result && result->replaces) {
        change_("Change maneuver", [&](Revision& revision) {
            revise_system(revision, [&](SystemSettings& settings) {
                settings.maneuvers.at(*result->replaces) = result->maneuver;
            });
        });
    } else if (result) {
        add_maneuvers("Maneuver", {result->maneuver}, result->time, result->before);
    }
    if (!is_planning()) planned_units.clear();
    if (was_open && !is_planning() && std::exchange(resumes_, false)) player_.play();
    return used;
}

void FlightControl::command_planner(Planner::Key command) {
    if (!selected_ship()) throw InputError("select a ship first; New body makes one");
    plan([&](Planner& planner) {
        using enum Planner::Key;
        if (!is_planning()) {
            if (command == open) planner.open(simulation(), *selected_ship());
            return command == open;
        }
        if (command == apoapsis) planner.place(Planner::Node::apoapsis);
        if (command == periapsis) planner.place(Planner::Node::periapsis);
        if (command == pick) planner.place(Planner::Node::point);
        if (command == execute) planner.execute();
        if (command == cancel) planner.cancel();
        return true;
    });
}

void FlightControl::reopen(std::size_t number) {
    plan([&](Planner& planner) {
        planner.reopen(simulation(), selected_ship().value(), number);
        return true;
    });
}

void FlightControl::set_target(const std::optional<std::string>& body) {
    ForecastSettings settings = player_.forecast().settings();
    settings.target = body;
    player_.forecast().set_settings(settings);
    planner_.set_target(body);
    if (is_planning()) start_preview();
}

void FlightControl::start_preview() {
    if (!is_planning()) {
        preview_.reset();
        return previewer_.start({});
    }
    previewer_.start(
        [system = planner_.with_maneuver(), ship = planner_.maneuver().ship,
         options = CourseOptions{.target = planner_.aimed_at(),
                                 .aims_from = planner_.is_at_target()
                                                  ? -HUGE_VAL
                                                  : planner_.node_time()}](const auto& channel) {
            try {
                channel.publish(plot_course(Simulation(system), find_body(system, ship), options,
                                            channel.progress()));
            } catch (const Canceled&) {
                return;
            } catch (const std::exception&) {
                channel.publish({.cut_short = true});
            }
        });
}

void FlightControl::stop_planning() {
    if (!is_planning()) return;
    planner_.cancel();
    planned_units.clear();
    resumes_ = false;
    start_preview();
    show_plan();
}

void FlightControl::show_plan() {
    if (!is_planning()) return view_.show_plan(std::nullopt);
    PlanPreview plan{.ship = planner_.maneuver().ship, .color = planner_.settings().arrow_color};
    if (preview_) plan.aim = preview_->aim;
    if (preview_ && planner_.delta_v() != Vec3(0)) {
        const auto own =
            std::ranges::find(preview_->maneuvers, Planner::own_number, &ManeuverReport::number);
        plan.course = preview_;
        plan.from = own == preview_->maneuvers.end() ? simulation().time() : own->time;
    }
    view_.show_plan(std::move(plan));
}

void FlightControl::update() {
    auto preview = previewer_.take();
    if (!preview || !is_planning()) return;
    preview_ = std::make_shared<Course>(std::move(*preview));
    planner_.heed(*preview_);
    show_plan();
    changes_.redraw();
}

void FlightControl::add_maneuvers(const std::string& label, std::vector<ManeuverSettings> maneuvers,
                                  std::optional<double> first_node,
                                  std::optional<std::size_t> before) {
    // In a file, an apsis is the next from the start, and not from the moment that play has
    // reached.
    if (player_.playback() && first_node && !simulation().has_plan(*selected_ship()))
        std::tie(maneuvers.front().at, maneuvers.front().orbits) = std::pair(*first_node, 0);
    change_(label, [&](Revision& revision) {
        const Address first = Address{revision.root()} / "maneuver" /
                              before.value_or(revision.settings().maneuvers.size());
        for (const ManeuverSettings& maneuver : maneuvers) add_maneuver(revision, maneuver, before);
        for (const auto& [key, names] : planned_units) write_in_units(revision, first / key, names);
    });
}

const Course* FlightControl::selected_course() const {
    const auto ship = selected_ship();
    const auto& courses = player_.forecast().current().courses;
    const auto found = ship ? courses.find(simulation().name(*ship)) : courses.end();
    return found == courses.end() ? nullptr : &found->second;
}

void FlightControl::warp_to_node() {
    const auto ship = selected_ship();
    if (!ship || !simulation().has_plan(*ship))
        throw InputError("select a ship that has a maneuver ahead of it");
    player_.warp_to_burn(simulation().name(*ship));
}

}  // namespace nebula
