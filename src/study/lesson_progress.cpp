#include "study/lesson_progress.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "study/chart.h"
#include "study/pair.h"

namespace nebula {
namespace {

Reading body_reading(const StepSettings& step, const System& now) {
    const auto number_of = [&](const std::optional<std::string>& name) {
        const auto found = std::ranges::find(now.bodies, name, &Body::name);
        return found == now.bodies.end()
                   ? std::nullopt
                   : std::optional(static_cast<std::size_t>(found - now.bodies.begin()));
    };
    const auto body = number_of(step.body);
    const auto about = number_of(step.about);
    if (!body || (step.about && !about)) return {};
    const Body& own = now.bodies[*body];
    if (step.lagrange_point) {
        const auto pair = pairing_of(now, *about);
        return pair ? Reading(
                          own.state - pair->lagrange_point(static_cast<int>(*step.lagrange_point)),
                          0, 0)
                    : Reading();
    }
    if (about)
        return {own.state - now.bodies[*about].state, mutual_gm(now.bodies[*about], own),
                now.bodies[*about].radius};
    const auto orbit = osculating_orbits(now)[*body];
    return orbit ? Reading(orbit->state, orbit->mu, now.bodies[orbit->primary].radius) : Reading();
}

/// Each condition, with the reading that it is judged by.
std::vector<std::pair<Condition, Reading>> judged(const StepSettings& step,
                                                  const Simulation& simulation) {
    const System now = simulation.snapshot();
    const Reading of_body = body_reading(step, now);
    std::vector<std::pair<Condition, Reading>> all;
    all.reserve(step.when.size());
    for (const std::string& text : step.when) {
        const Condition condition = parse_condition(text, now.units);
        all.emplace_back(condition,
                         condition.measure == Measure::time || is_total(condition.measure)
                             ? totals_of(now)
                             : of_body);
    }
    return all;
}

}  // namespace

void LessonProgress::go_to(std::size_t step) {
    if (step != step_) is_revisited_ = step < step_;
    step_ = step;
    held_since_.reset();
}

double LessonProgress::look(const LessonSettings& lesson, const Simulation& simulation) {
    if (step_ >= lesson.steps.size() || lesson.steps[step_].when.empty()) return HUGE_VAL;
    const StepSettings& step = lesson.steps[step_];
    const auto all = judged(step, simulation);
    const bool holds =
        std::ranges::all_of(all, [](const auto& one) { return one.first.holds_for(one.second); });
    is_revisited_ = is_revisited_ && holds;
    held_since_ = holds && !is_revisited_
                      ? std::optional(std::min(held_since_.value_or(HUGE_VAL), simulation.time()))
                      : std::nullopt;
    if (held_since_ && simulation.time() - *held_since_ >= step.hold) go_to(step_ + 1);
    double soon = step.hold > 0 ? step.hold / 50 : HUGE_VAL;
    for (const auto& [condition, reading] : all) {
        const double pace = reading[Measure::distance] / reading[Measure::speed];
        if (pace > 0 && !step.lagrange_point) soon = std::min(soon, 0.05 * pace);
    }
    return soon;
}

std::vector<std::pair<std::string, bool>> LessonProgress::standing(
    const LessonSettings& lesson, const Simulation& simulation) const {
    std::vector<std::pair<std::string, bool>> lines;
    if (step_ >= lesson.steps.size()) return lines;
    const StepSettings& step = lesson.steps[step_];
    const Units units = simulation.system().units;
    for (const auto& name : {step.body, step.about}) {
        if (name && std::ranges::count(simulation.system().bodies, *name, &Body::name) == 0)
            return {{"No body is named " + quote(*name), false}};
    }
    for (const auto& [condition, reading] : judged(step, simulation)) {
        // The planner gives these as heights.
        const bool is_apsis =
            condition.measure == Measure::apoapsis || condition.measure == Measure::periapsis;
        lines.emplace_back(
            fmt::format("{}{} {} {}; now {}", title_of(condition.measure),
                        is_apsis ? " from the center" : "", condition.is_above ? "over" : "under",
                        measure_text(condition.value, condition.measure, units),
                        measure_text(reading[condition.measure], condition.measure, units)),
            condition.holds_for(reading));
    }
    if (step.hold > 0)
        lines.emplace_back(
            fmt::format("For {}; so far {}", measure_text(step.hold, Measure::time, units),
                        measure_text(held_since_ ? simulation.time() - *held_since_ : 0,
                                     Measure::time, units)),
            false);
    return lines;
}

}  // namespace nebula
