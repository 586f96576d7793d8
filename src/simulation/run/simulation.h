#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/work/progress.h"
#include "gravity/forces/proximity.h"
#include "gravity/integrators/follower.h"
#include "gravity/integrators/integrator.h"
#include "simulation/model/belt.h"
#include "simulation/model/osculation.h"
#include "simulation/run/collision.h"
#include "simulation/run/energy_account.h"
#include "simulation/run/flight_plan.h"
#include "simulation/swarms/grain_rows.h"

namespace nebula {

/// From this energy error on, a run says little about the real system.
inline constexpr double untrustworthy_energy_error = 0.01;

/// Two points met while collisions are off, so the run cannot go on.
class Singularity : public Failure {
public:
    Singularity(const std::string& message, const Event& meeting)
        : Failure(message), event(meeting) {}
    Event event;
};

/// A system in motion, as one copyable value. One thread at a time may use it; others take a copy.
///
/// Massive bodies advance on the integrator's own steps, and the clock moves within the current
/// one. Massless bodies step against that path and never change it. So the times at which anyone
/// looks change no result. Ships take steps of their own under every integrator, which end
/// exactly where their burns start and stop.
///
/// Bodies keep the numbers that they have in the System, also once removed. The particles of belts
/// are numbered after them, and in events the grains of swarms after those.
///
/// It only steps. What reads a run, such as a FlightPlan or a Recorder, is a class of its own that
/// uses the public functions.
class Simulation {
public:
    explicit Simulation(System system);

    double time() const { return system_.time; }

    /// Forwards or backwards. Turning around starts the integrator afresh from the present state.
    /// If it is canceled, the clock stands at some time on the way.
    void advance_to(double time, const Progress& progress = {});

    /// Takes runs most of the way to a time, those that are alike in the lanes of one vector. Each
    /// then needs advance_to(), and comes out to the bit as if that had done it all.
    static void hurry_together(std::span<Simulation* const> runs, double until);
    bool can_share_lanes() const;

    /// Throws InputError for a time that could never be reached.
    void check_span(double until) const;

    /// The impacts and breakups that the clock has passed since the last call, in order.
    std::vector<Event> take_impacts() { return std::exchange(impacts_, {}); }

    /// The maneuvers that have fired or been left out since the last call, in order. They fire only
    /// while time runs forward.
    std::vector<ManeuverReport> take_maneuvers() { return std::exchange(reports_, {}); }

    /// The landings, takeoffs, spent budgets and grazes since the last call, in order.
    std::vector<Event> take_ship_events() { return std::exchange(ship_events_, {}); }

    /// To the end of its ship's plan. Throws InputError if that is no living ship.
    void add_maneuver(const Maneuver& maneuver);

    /// One that is burning stops, and gives back what it has not used. False if none has this
    /// number.
    bool cancel_maneuver(std::size_t number);

    /// Whether a maneuver will come by itself. One at an apsis waits while its ship stands on the
    /// ground or has its throttle open.
    bool has_plan(std::size_t body) const;

    /// What is left of it, as it was given.
    std::span<const Maneuver> plan_of(std::size_t body) const;

    /// Throws InputError if that is no living ship. It pushes only while time runs forward.
    void set_throttle(std::size_t body, const Vec3& acceleration, ManeuverFrame frame);
    /// As for set_throttle(). `orientation` is as in BodySettings.
    void turn_ship(std::size_t body, const Vec3& orientation);
    std::optional<double> budget_left(std::size_t body) const;

    std::optional<std::size_t> landed_on(std::size_t body) const;

    /// In place of a body, living or not; or with the count of bodies, after them. Ships change
    /// nothing for other bodies, and anything else starts the integrator afresh.
    void put_body(std::size_t number, Body body);

    /// Throws InputError for the last body, or the last with mass.
    void remove_body(std::size_t body);

    /// When a ship's next burn starts, once its node has been found. find_nodes() finds them all,
    /// as going on would.
    std::optional<double> next_burn(std::size_t body) const;
    void find_nodes(const Progress& progress = {}) { work_plans(progress, true); }

    /// What a maneuver would be relative to now.
    std::optional<std::size_t> reference_for(std::size_t ship,
                                             const ManeuverSettings& maneuver) const;
    Hierarchy hierarchy() const;
    /// What a living body goes around now: its primary, with any companions inside its orbit.
    Center center_for(std::size_t body) const;

    /// Masses, radii and belts as they are now. For states, ask state(), swarms() or snapshot().
    const System& system() const { return system_; }

    bool is_alive(std::size_t body) const { return slots_[body] != gone; }
    State state(std::size_t body) const { return state_at(body, time()); }
    std::string name(std::size_t body) const;

    /// The body itself while it lives, and then whichever took its place.
    std::size_t heir(std::size_t body) const;

    /// In the world frame. Nothing for a particle that has hit something.
    std::optional<Rock> rock(std::size_t belt, std::size_t index) const;

    /// With their grains as they are now.
    std::vector<Swarm> swarms() const;

    /// The living bodies as they are now, renumbered, with what is left of their plans.
    System snapshot() const;

    /// The change in energy that collisions do not account for, as a share of the energy. Where
    /// only one body has mass, it is that of the massless ones. Nothing if there is no energy.
    std::optional<double> energy_error() const {
        return energy_.error(snapshot(), burning_ships());
    }

    /// Takes the next steps, in this direction (1 or -1), without moving the clock. Returns the
    /// time up to which every body's path is then known. Belts' particles are left behind.
    double look_ahead(double direction, const Progress& progress = {});

    /// The stretch of a body's path that is known: its current step, up to any impact.
    struct Span {
        double start = 0;
        double end = 0;
    };
    Span span(std::size_t body) const;
    State state_at(std::size_t body, double time) const;
    /// Of those of its bodies that are left, or else of whichever took their place.
    State center_at(const Center& center, double time) const;
    State center_now(const Center& center) const { return center_at(center, time()); }

    /// How many steps the massive bodies, and the busiest other body, have taken.
    std::int64_t steps_taken() const { return steps_taken_; }

    /// Starts afresh from the present state with this fixed step; `adaptive` becomes `leapfrog`.
    void change_step(double step);

    /// Drops the belts, which changes nothing for the bodies.
    void forget_belts();

    /// The same for the ships, but for one; and for their plans.
    void forget_ships(std::optional<std::size_t> but = {});
    void forget_plans();

    /// For a quick forecast, which is then only near the truth. See swarm_making.h.
    void gather_swarms();

    /// For aiming: ships then hit nothing.
    void let_ships_pass_through() { ships_pass_through_ = true; }

    /// For aiming too. Returns what was left of it.
    std::optional<double> lift_budget(std::size_t ship) {
        return std::exchange(system_.bodies[ship].delta_v_budget, std::nullopt);
    }

    /// All that it takes, beside snapshot(), to go on with the same bits.
    std::vector<double> checkpoint() const;

    /// `system` is such a snapshot. Nothing if the numbers do not fit it.
    static std::optional<Simulation> resume(System system, std::span<const double> checkpoint);

private:
    static constexpr std::size_t gone = SIZE_MAX;

    static constexpr std::size_t first_ship_slot = SIZE_MAX / 2;  ///< They count on through ships_.

    static bool flies_by_itself(const Body& body) {
        return body.kind == BodyKind::ship && !body.pinned && !(body.mass > 0);
    }

    /// A ship on the ground.
    struct Rest {
        std::size_t host = 0;
        Vec3 direction{0, 0, 1};  ///< In the host's frame.
        double surface = 1;       ///< From its center, in its radii.
        double hull = 0;          ///< The ship's own radius.
        Span span;                ///< In place of a step.
    };

    struct Ship {
        std::size_t body = 0;
        Follower follower;
        FlightPlan plan{body};
        std::optional<Rest> rest;
        double paid_until = 0;  ///< The budget has yet to pay for the throttle from then on.
        bool is_piloted =
            false;  ///< It lands or has used its throttle, so its energy says nothing.

        Span span() const { return rest ? rest->span : Span{follower.start(), follower.end()}; }
    };

    struct Collision {
        double time = 0;
        std::vector<BodyPair> touching;
        std::vector<double>
            moments;  ///< For each of those, where they all wait for the step's end.
        std::optional<BodyPair> torn;  ///< A body, and the host whose tides it meets.
    };

    bool reaches(double time, double mark) const { return (time - mark) * direction_ >= 0; }
    bool is_adaptive() const { return system_.integrator == Method::adaptive; }
    double limit() const { return collision_ ? collision_->time : step_.end; }

    // simulation.cpp: the clock and the steps.
    void lay_out(std::vector<std::size_t> bodies,
                 const std::function<State(std::size_t)>& state_of);
    void store_massive_states();
    void restart();
    void head_for(double direction);
    void take_step();
    std::size_t step_freely(double time, std::size_t most);
    std::size_t step_in_registers(double time, std::size_t most);
    void count_unseen_steps(std::size_t steps);
    void check_step();
    void plan_fixed_step();
    void plan_adaptive_step();
    void move_clock(double time, const Progress& progress);
    void advance_followers(double time, std::size_t count, bool past);
    void check_finite() const;
    const Follower* follower_of(std::size_t body) const;
    static bool is_too_short(double duration, double time);

    // simulation_belts.cpp: particles, which are numbered after the bodies.
    std::pair<std::size_t, std::size_t> find_rock(std::size_t body) const;
    double radius_of(std::size_t body) const;

    // simulation_impacts.cpp: finding contacts in a step, and carrying them out.
    bool has_contacts() const {
        return system_.collisions != Collisions::none || system_.tidal_breakup;
    }
    void find_contacts();
    void find_tearing();
    void find_contacts_among(const std::vector<Proximity::Pair>& pairs);
    std::optional<Event> find_impact(std::size_t body, std::span<const std::size_t> sources) const;
    std::optional<double> contact_time(std::size_t body, std::size_t source, const Span& span,
                                       double reach) const;
    Event impact_of(std::size_t body, std::size_t other, double time) const;
    Event meeting(std::size_t body, std::size_t other, double time) const;
    void apply_strikes();
    void collide();
    std::vector<Event> settle_collision();
    void follow_losses(const std::vector<Event>& losses);
    void hand_on_swarms(std::size_t body);
    void remove(const Event& impact);
    bool is_of_points(const Event& impact) const;

    // simulation_swarms.cpp
    std::string name_of_grain(std::size_t body) const;
    void end_swarm_step();
    void sweep_up_grains(std::size_t row, SwarmLeapfrog& motion);
    void add_swarm_pull(const Ship& ship, double end, Follower::Thrust& thrust) const;

    // simulation_lockstep.cpp
    std::size_t line_up(double until);

    void open_energy_account() {
        energy_ = EnergyAccount(gravity_.sources() == 1 && system_.swarms.empty());
        reset_energy();
    }
    void reset_energy() { energy_.open(snapshot(), burning_ships()); }

    // simulation_ships.cpp: their steps, and when their plans act.
    void launch_ship(std::size_t body);
    const Ship* ship_of(std::size_t body) const;
    Ship& movable_ship(std::size_t body);
    bool is_waiting(const Ship& ship) const;
    Names burning_ships() const;
    void restart_ship(Ship& ship, const Vec3& added_velocity);
    void work_plans(const Progress& progress, bool may_search);

    void account_for(const Ship& ship, double sign);

    void step_ship(Ship& ship);
    double step_ships();

    void visit_ships(StateVisitor& visitor);

    // simulation_throttle.cpp
    bool is_throttling(const Ship& ship) const;
    double time_of_last_drop(const Ship& ship) const;
    void pay_for_throttle(Ship& ship);
    void add_throttle(const Ship& ship, Follower::Thrust& thrust, double& duration) const;

    // simulation_landings.cpp
    bool meets_ground(std::size_t body, std::size_t source) const;
    std::optional<Event> find_touchdown(std::size_t body, std::size_t source,
                                        const Span& span) const;
    void set_down(Ship& ship, std::size_t host, const Vec3& direction);
    void land(const Event& landing);
    void take_off(Ship& ship, const Vec3& added_velocity);
    bool stays_down(Ship& ship, const Vec3& push, double stop);
    void release_ships_on(std::size_t host);
    State state_at_rest(const Rest& rest, double time) const;

    // simulation_bodies.cpp
    void add_number();
    bool is_placed_as(std::size_t number, const Body& body) const;
    void drop_ship(std::size_t body);
    void number_ships();
    void lay_out_living(const std::function<State(std::size_t)>& state_of, std::size_t also);

    // simulation_checkpoint.cpp
    void visit_motion(StateVisitor& visitor);  ///< All but the grains.
    void visit_all(StateVisitor& visitor);

    System system_;
    std::vector<std::size_t>
        bodies_;  ///< For each slot: the massive, the other bodies, the particles. No ships.
    std::vector<std::size_t> slots_;  ///< For each body, or `gone`.
    std::vector<std::size_t> heirs_;

    // The first slots are the integrator's rows. Under `adaptive` the massless ones are followers.
    Gravity gravity_;
    Integrator integrator_;
    Step step_;
    std::vector<Follower> followers_;
    Proximity proximity_;
    GrainRows grains_;
    /// The grains at the time when they were last asked for.
    mutable std::pair<double, std::vector<std::shared_ptr<const GrainList>>> grains_read_{NAN, {}};
    std::vector<Ship> ships_;
    std::vector<ManeuverReport> reports_;
    bool ships_pass_through_ = false;

    double direction_ = 1;
    double grid_origin_ = 0;  ///< Fixed steps end at this time plus a whole number of steps.
    double grid_index_ = 0;   ///< That number for step_.end, or NaN when it is off the grid.
    std::int64_t steps_taken_ = 0;

    std::optional<Collision> collision_;  ///< Of massive bodies in the current step, which it ends.
    std::vector<Event> strikes_;          ///< Of massless ones, that the clock has yet to reach.
    std::vector<Event> impacts_;
    std::vector<Event> ship_events_;

    EnergyAccount energy_;
};

}  // namespace nebula
