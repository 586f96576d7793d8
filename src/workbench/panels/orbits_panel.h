#pragma once

#include "workbench/workbench.h"

/// How far ahead the orbits are predicted, and as seen from where.
namespace nebula {

void revise_forecast(Session& session, const std::function<void(ForecastSettings&)>& change);

inline constexpr std::array reach_names{"Once around", "A span of time", "So many steps"};
std::size_t chosen_reach(const ForecastSettings& settings);
void choose_reach(Session& session, std::size_t reach);

Field forecast_steps_field();
/// The forecast's own, or else the system's if that has a fixed one.
std::optional<double> shown_forecast_step(const Session& session);

struct ReferenceChoices {
    Names texts;
    std::vector<std::optional<Names>> references;
    std::size_t chosen = 0;
};
ReferenceChoices reference_choices(const Session& session);

/// How far the prediction has come.
std::string forecast_status(const Session& session);

double span_to_check(const Workbench& bench);

inline constexpr const char* reference_help =
    "Paths are drawn as they are seen from there, so that it holds still.";
inline constexpr const char* forecast_step_help =
    "A longer step than the system's own sees farther in the same time, less exactly. Clear it to "
    "use the system's.";
inline constexpr const char* check_span_help =
    "How long the stability check runs. By default, twenty of the longest orbit.";

}  // namespace nebula
