#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/work/progress.h"
#include "gravity/integrators/follower.h"
#include "simulation/model/event.h"
#include "simulation/model/system.h"

namespace nebula {

class NodeSearch;
class Simulation;

/// What is left of one ship's maneuvers, and how far the first has got. It reads the simulation
/// that it is part of, and never changes it. Maneuvers that fire or are left out are added to
/// `reports`.
class FlightPlan {
public:
    using Reports = std::vector<ManeuverReport>;

    explicit FlightPlan(std::size_t ship) : ship_(ship) {}

    /// The first maneuver, once its times are known.
    struct Burn {
        double start = 0;
        double end = 0;
        std::optional<std::size_t> reference;
        bool lit = false;
        Vec3 fixed{0};  ///< For a finite burn that sets the velocity: its change, in the world.
        /// The thrust's direction in its frame; for a scalar, the sign in each part.
        Vec3 push{0};
    };
    const std::optional<Burn>& burn() const { return burn_; }
    bool is_burning() const { return burn_ && burn_->lit; }

    bool is_empty() const { return maneuvers_.empty(); }
    void add(const Maneuver& maneuver) { maneuvers_.push_back(maneuver); }

    const std::vector<Maneuver>& maneuvers() const { return maneuvers_; }

    /// Whether the first maneuver is at an apsis that has yet to be found.
    bool awaits_apsis() const {
        return !is_empty() && !burn_ &&
               std::holds_alternative<std::string>(maneuvers_.front().settings.at);
    }

    /// The ship's path has changed, so an apsis is to be found again.
    void forget_apsis();

    /// Whether the first node can only be found by letting the ship coast there.
    bool needs_search() const;

    /// Finds when the first maneuver starts and ends. Throws InputError if it cannot be made.
    void schedule(const Simulation& simulation, const Progress& progress);

    /// Starts it, pays for it from the budget, and returns what it adds to the velocity at once.
    /// Throws InputError if it cannot be made.
    Vec3 ignite(const Simulation& simulation, std::optional<double>& budget, Reports& reports);

    /// While it is burning. `reference_row` is its reference's among the leaders.
    Follower::Thrust thrust(std::optional<std::size_t> reference_row, const Vec3& orientation,
                            const Vec3& pole) const;

    /// What a burn that is lit has been paid for, and has yet to give.
    double unspent(double time) const;

    /// The first maneuver is done.
    void finish() { remove(0); }
    void remove(std::size_t place);
    void leave_out(std::size_t place, double time, const std::string& failure, Reports& reports);

    /// All of them if the ship itself is removed, and else those that are relative to the body that
    /// is.
    void leave_out_lost_in(const Event& impact, const Simulation& simulation, Reports& reports);

    /// To a snapshot of the simulation, as a file would have them now.
    void add_to(System& now, const Simulation& simulation) const;

    /// From a checkpoint. What does not fit the maneuvers is dropped.
    void restore(std::optional<Burn> burn);

private:
    std::size_t ship_;
    std::vector<Maneuver> maneuvers_;
    std::optional<Burn> burn_;
    std::shared_ptr<const NodeSearch> search_;  ///< As far as it has got.
};

}  // namespace nebula
