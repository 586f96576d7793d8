#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/progress.h"
#include "gravity/follower.h"
#include "gravity/integrator.h"
#include "gravity/proximity.h"
#include "simulation/belt.h"
#include "simulation/collision.h"
#include "simulation/energy.h"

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
/// looks change no result.
///
/// Bodies keep the numbers that they have in the System, also once removed. The particles of belts
/// are numbered after them.
class Simulation {
public:
    explicit Simulation(System system);

    double time() const { return system_.time; }

    /// Forwards or backwards. Turning around starts the integrator afresh from the present state.
    /// If it is canceled, the clock stands at some time on the way.
    void advance_to(double time, const Progress& progress = {});

    /// Throws InputError for a time that could never be reached.
    void check_span(double until) const;

    /// The impacts that the clock has passed since the last call, in order.
    std::vector<Event> take_impacts() { return std::exchange(impacts_, {}); }

    /// Masses, radii and belts as they are now. For states, ask state() or snapshot().
    const System& system() const { return system_; }

    bool is_alive(std::size_t body) const { return slots_[body] != gone; }
    State state(std::size_t body) const { return state_at(body, time()); }
    std::string name(std::size_t body) const;

    /// The body itself while it lives, and then whichever took its place.
    std::size_t heir(std::size_t body) const;

    /// In the world frame. Nothing for a particle that has hit something.
    std::optional<Rock> rock(std::size_t belt, std::size_t index) const;

    /// The living bodies as they are now, renumbered.
    System snapshot() const;

    /// The change in energy that collisions do not account for, as a share of the energy. Where
    /// only one body has mass, it is that of the massless ones. Nothing if there is no energy.
    std::optional<double> energy_error() const;

    /// Takes the next steps, in this direction (1 or -1), without moving the clock. Returns the
    /// time up to which every body's path is then known. Belts' particles are left behind.
    double look_ahead(double direction);

    /// The stretch of a body's path that is known: its current step, up to any impact.
    struct Span {
        double start = 0;
        double end = 0;
    };
    Span span(std::size_t body) const;
    State state_at(std::size_t body, double time) const;

    /// How many steps the massive bodies, and the busiest other body, have taken.
    std::int64_t steps_taken() const { return steps_taken_; }

    /// Starts afresh from the present state with this fixed step; `adaptive` becomes `leapfrog`.
    void change_step(double step);

    /// Drops the belts, which changes nothing for the bodies.
    void forget_belts();

    /// All that it takes, beside snapshot(), to go on with the same bits.
    std::vector<double> checkpoint() const;

    /// `system` is such a snapshot. Nothing if the numbers do not fit it.
    static std::optional<Simulation> resume(System system, std::span<const double> checkpoint);

private:
    static constexpr std::size_t gone = SIZE_MAX;

    struct Collision {
        double time = 0;
        std::vector<BodyPair> touching;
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
    void plan_fixed_step();
    void plan_adaptive_step();
    void move_clock(double time, const Progress& progress);
    void advance_followers(double time, std::size_t count, bool past);
    void check_finite() const;
    std::pair<std::size_t, std::size_t> find_rock(std::size_t body) const;
    double radius_of(std::size_t body) const;

    // simulation_impacts.cpp: finding contacts in a step, and carrying them out.
    void find_contacts();
    std::optional<Event> find_impact(std::size_t body, std::span<const std::size_t> sources) const;
    std::optional<double> contact_time(std::size_t body, std::size_t source,
                                       const Span& span) const;
    Event impact_of(std::size_t body, std::size_t other, double time) const;
    Event meeting(std::size_t body, std::size_t other, double time) const;
    void remove_struck_particles();
    void collide();
    void remove(const Event& impact);
    bool is_of_points(const Event& impact) const;
    void reset_energy();
    Energy energy() const;

    // simulation_checkpoint.cpp
    void visit_motion(StateVisitor& visitor);

    System system_;
    std::vector<std::size_t>
        bodies_;  ///< For each slot: the massive, the other bodies, the particles.
    std::vector<std::size_t> slots_;  ///< For each body, or `gone`.
    std::vector<std::size_t> heirs_;

    // The first slots are the integrator's rows. Under `adaptive` the massless ones are followers.
    Gravity gravity_;
    Integrator integrator_;
    Step step_;
    std::vector<Follower> followers_;
    Proximity proximity_;

    double direction_ = 1;
    double grid_origin_ = 0;  ///< Fixed steps end at this time plus a whole number of steps.
    double grid_index_ = 0;   ///< That number for step_.end, or NaN when it is off the grid.
    std::int64_t steps_taken_ = 0;

    std::optional<Collision> collision_;  ///< Of massive bodies in the current step, which it ends.
    std::vector<Event> strikes_;          ///< Of massless ones, that the clock has yet to reach.
    std::vector<Event> impacts_;

    bool lone_source_ = false;  ///< At the start; it decides whose energy is measured.
    Energy first_energy_;
    double collision_energy_ = 0;
};

}  // namespace nebula
