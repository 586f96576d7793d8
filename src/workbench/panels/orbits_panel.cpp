#include "workbench/panels/orbits_panel.h"

#include "editing/inspect/labels.h"
#include "editing/inspect/stability_check.h"

namespace nebula {

void revise_forecast(Session& session, const std::function<void(ForecastSettings&)>& change) {
    ForecastSettings settings = session.player().forecast().settings();
    change(settings);
    session.player().forecast().set_settings(settings);
}

std::size_t chosen_reach(const ForecastSettings& settings) {
    return settings.steps ? 2 : settings.span ? 1 : 0;
}

void choose_reach(Session& session, std::size_t reach) {
    revise_forecast(session, [&](ForecastSettings& settings) {
        settings.span = reach == 1 ? std::optional(usual_check_span(session.now().system()) / 20)
                                   : std::nullopt;
        settings.steps = reach == 2 ? std::optional<std::int64_t>(10000) : std::nullopt;
    });
}

Field forecast_steps_field() {
    return {.type = FieldType::integer, .range = {1, 1e9}, .slider = Range{10, 1e6}};
}

std::optional<double> shown_forecast_step(const Session& session) {
    const std::optional<double> own = session.player().forecast().settings().step;
    const System& system = session.now().system();
    return own || system.integrator == Method::adaptive ? own : system.step;
}

ReferenceChoices reference_choices(const Session& session) {
    const System& system = session.now().system();
    const std::optional<Names>& now = session.player().forecast().settings().reference;
    std::vector<std::optional<Names>> references{std::nullopt, Names{}};
    for (const Center& center : centers_of_mass(system))
        references.emplace_back(names_of(system, center));
    for (const Body& body : system.bodies) references.emplace_back(Names{body.name});
    const auto chosen =
        static_cast<std::size_t>(std::ranges::find(references, now) - references.begin());
    if (chosen == references.size()) references.push_back(now);
    Names texts;
    for (const auto& names : references)
        texts.push_back(!names           ? "Own centers"
                        : names->empty() ? "The world"
                                         : center_title(*names));
    return {texts, references, chosen};
}

std::string forecast_status(const Session& session) {
    const Forecast& forecast = session.player().forecast().current();
    if (forecast.lines.empty() && forecast.shortfall.empty()) return "";
    const std::string reached =
        format_quantity(forecast.reached, Dimension::time, session.now().system().units);
    return !forecast.finished           ? "Predicting, at " + reached + "…"
           : forecast.shortfall.empty() ? "Predicted to time " + reached + '.'
                                        : "Only to " + reached + ": " + forecast.shortfall + '.';
}

double span_to_check(const Workbench& bench) {
    return bench.checked_span ? *bench.checked_span : usual_check_span(bench.now().system());
}

}  // namespace nebula
