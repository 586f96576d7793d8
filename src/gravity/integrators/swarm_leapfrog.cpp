#include "gravity/integrators/swarm_leapfrog.h"

#include "gravity/tree/crowd_pulls.h"

namespace nebula {

SwarmLeapfrog::SwarmLeapfrog(const Gravity& gravity, const Motion& start, const Crowding& crowding,
                             std::vector<double> grain_gm, Motion grain_start)
    : rows_(Leapfrog::Scheme::kick_drift_kick, gravity, start),
      crowding_(crowding),
      grains_{.gm = std::move(grain_gm), .after = std::move(grain_start)} {
    grains_.acceleration = Vec3Rows(grains_.gm.size());
    add_grain_pulls(gravity, start.position);
    octree_.reset();
}

/// Sets the grains' accelerations, and adds to the rows'.
void SwarmLeapfrog::add_grain_pulls(const Gravity& gravity, const Vec3Rows& position) {
    const CrowdField field(crowding_, grains_.gm, grains_.after.position);
    field.find_pulls(grains_.acceleration);
    octree_ = field.octree();
    const std::vector<Vec3> recoils =
        add_exact_pulls(point_masses(position, gravity.gm), grains_.after.position, grains_.gm,
                        crowding_.softening, grains_.acceleration);
    Vec3Rows& acceleration = rows_.acceleration_;
    for (std::size_t row = 0; row < recoils.size(); ++row)
        acceleration.set(row, acceleration[row] + recoils[row]);
    field.add_pulls_on(position, gravity.sources(), acceleration);
    hold_pinned(gravity, acceleration);
}

void SwarmLeapfrog::advance(const Gravity& gravity, Step& step) {
    auto& [gm, before, after, acceleration] = grains_;
    const double kick = step.duration / 2;
    octree_.reset();
    before.swap(after);
    if (after.size() != before.size()) after = Motion(before.size());
    add_scaled(before.velocity, acceleration, kick, after.velocity);
    add_scaled(before.position, after.velocity, step.duration, after.position);
    rows_.leap_in_parts(gravity, {kick, kick}, step,
                        [&] { add_grain_pulls(gravity, step.after.position); });
    add_scaled(after.velocity, acceleration, kick, after.velocity);
}

void SwarmLeapfrog::visit_grains(const Step& step, StateVisitor& visitor) {
    visitor.rows(grains_.acceleration);
    if (step.start == step.end) return;  // They are then where the snapshot has them.
    if (grains_.before.size() != grains_.after.size()) grains_.before = grains_.after;
    visitor.motion(grains_.before);
    visitor.motion(grains_.after);
}

State SwarmLeapfrog::grain_at(const Step& step, std::size_t grain, double time) const {
    if (time == step.end) return grains_.after[grain];
    if (time == step.start) return grains_.before[grain];
    return hermite(grains_.before[grain], grains_.after[grain], step.duration, step.share(time));
}

Vec3 SwarmLeapfrog::pull_at(const Step& step, const Vec3& place, double time) const {
    const double share = step.share(time);
    Vec3 sum(0);
    for (std::size_t grain = 0; grain < grains_.gm.size(); ++grain) {
        const Vec3 from = grains_.before.position[grain];
        const Vec3 offset = from + (grains_.after.position[grain] - from) * share - place;
        const double squared = length_squared(offset) + crowding_.softening * crowding_.softening;
        if (squared > 0) sum += offset * (grains_.gm[grain] / (squared * std::sqrt(squared)));
    }
    return sum;
}

std::shared_ptr<const Octree> SwarmLeapfrog::take_octree() {
    return octree_ ? std::exchange(octree_, nullptr)
                   : std::make_shared<Octree>(grains_.after.position, grains_.gm.size());
}

}  // namespace nebula
