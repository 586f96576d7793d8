#include "prediction/aim_watcher.h"

#include "core/math/angles.h"
#include "core/math/bisect.h"

namespace nebula {

AimWatcher::AimWatcher(const Simulation& run, std::size_t ship, std::size_t target, double from)
    : run_(run),
      ship_(ship),
      target_(target),
      from_(from),
      aim_{run.name(target), run.system().bodies[target].radius} {}

void AimWatcher::watch(double from, double to, std::size_t leg, const Center& center,
                       const Hierarchy& hierarchy) {
    if (!run_.is_alive(target_)) return;
    const Vec3 place = run_.state_at(target_, to).position;
    const auto primary = hierarchy.primary(target_, place);
    // A ship has no sphere of influence to go by.
    const double orbit = primary ? distance(place, run_.state_at(*primary, to).position) : HUGE_VAL;
    follow_visit(
        from, to,
        run_.system().bodies[target_].mass > 0
            ? std::min(approach_spheres * hierarchy.sphere_of_influence(target_), 0.5 * orbit)
            : 0.2 * orbit);
    if (to <= from_) return;
    from = std::max(from, from_);
    if (center.size() == 1 && center.front() == primary && aim_.crossings.size() < 2)
        find_crossing(from, to, leg, center);
    const auto turn = TurnFinder{TurnFinder::Wanted::nearest}.find(
        from, to, apart(from), apart(to), [&](double time) { return apart(time); });
    if (!turn) return;
    const Vec3 origin = run_.center_at(center, turn->time).position;
    const State there = apart(turn->time);
    note_approach({turn->time, leg, run_.state_at(ship_, turn->time).position - origin,
                   run_.state_at(target_, turn->time).position - origin, length(there.position),
                   length(there.velocity)},
                  EventKind::closest_approach);
}

void AimWatcher::note_approach(const Course::Aim::Approach& approach, EventKind kind) {
    // Of passes that are much the same, as in an orbit, the first counts.
    if (aim_.approach && approach.distance > 0.98 * aim_.approach->distance) return;
    aim_.approach = approach;
    aim_.visit.reset();
    visit_is_best_ = visit_.has_value();
    if (visit_)
        visit_->marks = {{kind, approach.time, approach.ship - approach.target, aim_.target,
                          approach.distance - aim_.radius}};
}

void AimWatcher::note_impact(const Event& impact, std::size_t leg, const Center& center) {
    if (impact.other != target_) return;
    const Vec3 origin = run_.center_now(center).position;
    aim_.approach.reset();
    note_approach(
        {impact.time, leg, impact.state.position - origin, impact.other_state.position - origin,
         impact.distance(), distance(impact.state.velocity, impact.other_state.velocity), true},
        EventKind::impact);
}

void AimWatcher::note_burn() {
    if (visit_ && run_.is_alive(target_)) visit_->path.turn(apart(run_.time()));
}

void AimWatcher::follow_visit(double from, double to, double reach) {
    constexpr std::size_t most_points = 1024;
    if (std::min(length(apart(from).position), length(apart(to).position)) > reach)
        return end_visit();
    if (!visit_) visit_ = {{aim_.target}, Path(ship_, most_points, {from, apart(from)})};
    visit_->path.extend(to, [&](double time) { return apart(time); });
}

void AimWatcher::end_visit() {
    if (visit_ && (std::exchange(visit_is_best_, false) || !aim_.visit))
        aim_.visit = std::move(visit_);
    visit_.reset();
}

void AimWatcher::find_crossing(double from, double to, std::size_t leg, const Center& center) {
    const auto around = [&](std::size_t body, double time) {
        return run_.state_at(body, time) - run_.center_at(center, time);
    };
    const auto normal_of = [](const State& state) { return cross(state.position, state.velocity); };
    const Vec3 normal = normal_of(around(target_, from));
    const auto is_north = [&](double time) {
        return dot(around(ship_, time).position, normal) > 0;
    };
    const bool was_north = is_north(from);
    if (is_north(to) == was_north) return;
    const double time = bisect(from, to, [&](double at) { return is_north(at) != was_north; }, 30);
    const double angle = angle_between(normal, normal_of(around(ship_, time))) / degree;
    if (angle > 0.01)
        aim_.crossings.push_back(
            {time, leg, around(ship_, time).position, was_north ? -angle : angle});
}

Course::Aim AimWatcher::finish() && {
    end_visit();
    return std::move(aim_);
}

}  // namespace nebula
