#pragma once

#include "study/meter.h"

namespace nebula {

/// How far a student has come. It is not saved, so a lesson that is handed out always starts
/// afresh.
class LessonProgress {
public:
    /// The number of the step that is open. It is their count when all are done.
    std::size_t step() const { return step_; }
    /// One that is gone back to stays open until its goal has been lost and reached again.
    void go_to(std::size_t step);
    /// The run has been changed, so the time for which a goal has held starts anew.
    void restart_hold() { held_since_.reset(); }

    /// Ticks off the open step if its conditions hold. Returns how soon it should be asked again,
    /// on the system's clock.
    double look(const LessonSettings& lesson, const Simulation& simulation);

    /// For each condition of the open step: "Eccentricity is 0.31", and whether it holds. Then how
    /// long all have, if that counts.
    std::vector<std::pair<std::string, bool>> standing(const LessonSettings& lesson,
                                                       const Simulation& simulation) const;

private:
    std::size_t step_ = 0;
    std::optional<double> held_since_;
    bool is_revisited_ = false;
};

}  // namespace nebula
