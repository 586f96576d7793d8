#pragma once

#include <optional>
#include <vector>

#include "gravity/integrators/jacobi_chain.h"
#include "gravity/integrators/state_visitor.h"

namespace nebula {

/// Wisdom and Holman's map, for one heavy body with light ones around it: exact Kepler motion in
/// Jacobi coordinates, between kicks from the other bodies. Its error shrinks with their masses.
///
/// The map's own coordinates differ from the true ones by a small, known wobble. A symplectic
/// corrector takes that out whenever a state is read, and costs nothing otherwise. So step.before
/// and step.after are only near the truth; state_at() is the truth. It keeps what it has worked
/// out, so one thread at a time may call it.
class WisdomHolman {
public:
    /// The heaviest source must have gm > 0, and no other row may be pinned.
    WisdomHolman(const Gravity& gravity, const Motion& start);

    void advance(const Gravity& gravity, Step& step);
    State state_at(const Gravity& gravity, const Step& step, std::size_t row, double time) const;
    void visit(const Gravity& gravity, StateVisitor& visitor);

    /// Whether in the last step some body may have fallen past the center and come back, which the
    /// step's ends would not show.
    bool step_outlasts_a_fall() const { return outlasts_a_fall_; }

private:
    friend class Lockstep;

    struct Truth {
        Motion motion;
        Vec3Rows acceleration;
    };

    /// From the map's coordinates to the true ones (`sense` 1), or back (-1).
    void correct(const Gravity& gravity, Jacobi& jacobi, double sense) const;
    const Truth& truth(const Gravity& gravity, const Jacobi& jacobi,
                       std::optional<Truth>& kept) const;

    std::vector<double> distances_;  ///< Of the sources from the center, at the start.
    JacobiChain chain_;
    double duration_ = 0;  ///< The step that the map's coordinates belong to.
    Jacobi before_;
    Jacobi after_;
    Workings workings_;
    bool outlasts_a_fall_ = true;
    mutable std::optional<Truth> true_before_;
    mutable std::optional<Truth> true_after_;
    mutable std::optional<std::pair<double, State>> kept_center_;  ///< At the time last asked for.
};

}  // namespace nebula
