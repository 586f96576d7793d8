#pragma once

#include "editing/edits/written_units.h"
#include "editing/view/session_view.h"
#include "flight/planner.h"

namespace nebula {

/// Flies the selected ship: the planner, its preview, and the maneuvers that go into the file.
/// Functions that make a change throw InputError if it cannot be made.
class FlightControl {
public:
    /// Makes a change to the project, as Session::change() does.
    using Change =
        std::function<void(const std::string& label, const std::function<void(Revision&)>&)>;

    /// What it is given by reference must outlive it.
    FlightControl(const Project& project, Player& player, SessionView& view,
                  const Selection& selection, ChangeSignal& changes, const Host& host,
                  Change change)
        : project_(project),
          player_(player),
          view_(view),
          selection_(selection),
          changes_(changes),
          change_(std::move(change)),
          previewer_(host) {}

    /// Its number in the player's simulation.
    std::optional<std::size_t> selected_ship() const;
    const Course* selected_course() const;

    const Planner& planner() const { return planner_; }
    bool is_planning() const { return planner_.stage() != Planner::Stage::idle; }
    /// Works the planner, and returns what `work` does: whether it did anything. The clock waits
    /// while the planner is open, and what it executes is added to the file.
    bool plan(const std::function<bool(Planner&)>& work);
    /// Does what a key of the planner does, also while the planner takes no keys.
    void command_planner(Planner::Key command);
    void stop_planning();
    /// Opens the planner on a maneuver of the selected ship, by its number in the file.
    void reopen(std::size_t number);

    /// The body that ships aim at.
    const std::optional<std::string>& target() const {
        return player_.forecast().settings().target;
    }
    void set_target(const std::optional<std::string>& body);
    /// The preview while planning, and otherwise the selected ship's. It may be null.
    const Course* shown_course() const { return is_planning() ? preview() : selected_course(); }

    /// The units that the planned maneuver's numbers were typed in, by their keys in the file.
    std::map<std::string, UnitNames> planned_units;
    /// The ship's course with the maneuver that is being planned, once there is one.
    const Course* preview() const { return preview_.get(); }

    /// For the selected ship. `first_node` is the time of the first one's node, and `before` the
    /// number of the maneuver that a single one goes before.
    void add_maneuvers(const std::string& label, std::vector<ManeuverSettings> maneuvers,
                       std::optional<double> first_node = {},
                       std::optional<std::size_t> before = {});
    /// Hurries to just before the selected ship's next burn, and pauses.
    void warp_to_node();

    /// Takes in a new preview, if there is one.
    void update();
    void wait() { previewer_.wait(); }

private:
    const Simulation& simulation() const { return player_.simulation(); }
    void bring_node_into_view();
    void start_preview();
    void show_plan();

    const Project& project_;
    Player& player_;
    SessionView& view_;
    const Selection& selection_;
    ChangeSignal& changes_;
    Change change_;

    Planner planner_;
    bool resumes_ = false;  ///< When the planner closes.
    std::shared_ptr<const Course> preview_;
    Background<Course> previewer_;
};

}  // namespace nebula
