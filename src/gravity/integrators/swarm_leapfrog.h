#pragma once

#include <memory>

#include "gravity/integrators/leapfrog.h"
#include "gravity/tree/octree.h"

namespace nebula {

/// Leapfrog for the usual rows together with grains, which have mass but rows of their own. Grains
/// and sources pull on each other pair by pair, however the grains' own pulls are summed.
class SwarmLeapfrog {
public:
    struct Grains {
        std::vector<double> gm;
        Motion before;
        Motion after;
        Vec3Rows acceleration;  ///< At the end of the last step.
    };

    /// `crowding` is for every pair with a grain in it.
    SwarmLeapfrog(const Gravity& gravity, const Motion& start, const Crowding& crowding,
                  std::vector<double> grain_gm, Motion grain_start);

    void advance(const Gravity& gravity, Step& step);
    State state_at(const Gravity& gravity, const Step& step, std::size_t row, double time) const {
        return rows_.state_at(gravity, step, row, time);
    }
    /// The rows' part. visit_grains() has the rest.
    void visit(const Gravity& gravity, StateVisitor& visitor) { rows_.visit(gravity, visitor); }
    void visit_grains(const Step& step, StateVisitor& visitor);

    State grain_at(const Step& step, std::size_t grain, double time) const;
    /// Of all grains together, on something massless.
    Vec3 pull_at(const Step& step, const Vec3& place, double time) const;

    const Crowding& crowding() const { return crowding_; }

    // For contacts, which change the end of a step.

    Grains& grains() { return grains_; }
    const Grains& grains() const { return grains_; }
    Vec3Rows& row_acceleration() { return rows_.acceleration_; }
    /// Of the grains at the end of the step, before any was moved.
    std::shared_ptr<const Octree> take_octree();

private:
    void add_grain_pulls(const Gravity& gravity, const Vec3Rows& position);

    Leapfrog rows_;
    Crowding crowding_;
    Grains grains_;
    std::shared_ptr<const Octree> octree_;
};

}  // namespace nebula
