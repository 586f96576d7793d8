#pragma once

#include "prediction/course.h"

namespace nebula {

/// Follows a ship's run step by step, and notes how it passes a target.
class AimWatcher {
public:
    /// `run` must outlive it.
    AimWatcher(const Simulation& run, std::size_t ship, std::size_t target, double from);

    /// For a stretch that the run knows, on a leg with this number and center.
    void watch(double from, double to, std::size_t leg, const Center& center,
               const Hierarchy& hierarchy);
    /// After a burn, and after the ship has hit the target.
    void note_burn();
    void note_impact(const Event& impact, std::size_t leg, const Center& center);

    Course::Aim finish() &&;

private:
    State apart(double time) const {
        return run_.state_at(ship_, time) - run_.state_at(target_, time);
    }
    void follow_visit(double from, double to, double reach);
    void end_visit();
    void find_crossing(double from, double to, std::size_t leg, const Center& center);
    void note_approach(const Course::Aim::Approach& approach, EventKind kind);

    const Simulation& run_;
    std::size_t ship_;
    std::size_t target_;
    double from_;
    Course::Aim aim_;
    std::optional<Course::Leg> visit_;
    bool visit_is_best_ = false;
};

}  // namespace nebula
