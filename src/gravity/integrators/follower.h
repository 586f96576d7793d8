#pragma once

#include <functional>

#include "gravity/integrators/integrator.h"

namespace nebula {

/// The massive bodies' current step, as a follower reads it.
struct Leaders {
    const Gravity& gravity;
    const Integrator& integrator;
    const Step& step;
};

/// A ship, or any massless body under the adaptive integrator. It takes steps of its own against
/// the massive bodies' path, so its close passes cost them nothing and change none of their bits.
class Follower {
public:
    Follower(const State& state, double time, bool pinned)
        : start_(time), end_(time), before_(state), after_(state), pinned_(pinned) {}

    double start() const { return start_; }
    double end() const { return end_; }
    State state_at(double time) const;

    /// `sources` are the leaders' states at end(), and `other` is the one that sets the pace.
    Hurry find_hurry(const Gravity& gravity, std::span<const State> sources) const;
    double next_duration(const Hurry& hurry) const {
        return radau::next_duration(hurry.rate_squared, scheme_.duration());
    }

    /// An engine's acceleration, from the body's state and those of the leaders.
    using Thrust = std::function<Vec3(const State&, const State* leaders)>;

    /// Takes one step, which must lie within the leaders'.
    void advance_to(double end, const Leaders& leaders, const Thrust& thrust = {});

    void visit(StateVisitor& visitor);

private:
    using Scheme = radau::Scheme<std::array<double, 3>>;
    double start_;
    double end_;
    State before_;
    State after_;
    bool pinned_;
    Scheme scheme_;
};

}  // namespace nebula
