#include "web/core/panels/system_panels.h"

#include "workbench/panels/orbits_panel.h"
#include "workbench/panels/outline.h"
#include "workbench/panels/study_panels.h"
#include "workbench/panels/time_panels.h"

namespace nebula::web {
namespace {

/// The rows' places in the order of a tree, each with its depth.
std::vector<std::pair<std::size_t, int>> as_tree(const std::vector<OutlineRow>& rows) {
    std::vector<std::vector<std::size_t>> children(rows.size());
    for (std::size_t i = 1; i < rows.size(); ++i)
        children[rows[i].parent ? *rows[i].parent + 1 : 0].push_back(i);
    std::vector<std::pair<std::size_t, int>> order;
    for (std::vector<std::pair<std::size_t, int>> open{{0, 0}}; !open.empty();) {
        const auto [row, depth] = order.emplace_back(open.back());
        open.pop_back();
        for (std::size_t i = children[row].size(); i-- > 0;)
            open.emplace_back(children[row][i], depth + 1);
    }
    return order;
}

Json not_for_a_lone_planet() {
    return text("A lone planet has no orbit. Start a system from the File menu.", "dim");
}

}  // namespace

Json outliner_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands) {
    const std::vector<OutlineRow> rows = outline_rows(bench.session());
    Json list{{"label", "Bodies"}, {"look", "tree"}, {"chosen", nullptr}};
    std::vector<Selection> selections;
    for (const auto& [index, depth] : as_tree(rows)) {
        const OutlineRow& row = rows[index];
        if (row.what == bench.session().selection()) list["chosen"] = selections.size();
        selections.push_back(row.what);
        list["rows"].push_back({{"text", row.name},
                                {"icon", row.icon},
                                {"color", row.color ? to_hex(*row.color) : ""},
                                {"depth", depth},
                                {"gone", row.gone}});
    }
    list = sheet.control("list", "bodies", list, [&bench, selections](const Json& event) {
        const Selection& what = selections.at(event.at("index"));
        bench.session().select(what);
        if (event.value("verb", "") == "open") go_to_row(bench.session(), what);
    });
    if (!bench.now().is_system()) return list;
    return box("column tight", {box("row tight", {commands.button(sheet, "new_body", "New body"),
                                                  spacer(), commands.button(sheet, "new_belt"),
                                                  commands.button(sheet, "duplicate"),
                                                  commands.button(sheet, "delete")}),
                                list});
}

Json orbits_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands) {
    if (!bench.now().is_system()) return not_for_a_lone_planet();
    Session& session = bench.session();
    const ForecastSettings& settings = session.player().forecast().settings();
    const auto number = [&](const std::string& label, NumberControl spec,
                            const std::string& help = "") {
        spec.units = bench.now().system().units;
        return labeled(label, sheet.number(label, label, spec), help);
    };
    const auto into = [&]<class Number>(std::optional<Number> ForecastSettings::* member) {
        return bench.sink([&session, member](const Value& value) {
            revise_forecast(session,
                            [&](ForecastSettings& s) { s.*member = std::get<Number>(value); });
        });
    };
    const ReferenceChoices seen = reference_choices(session);
    const auto see_from = [&session, references = seen.references](std::size_t row) {
        revise_forecast(session, [&](ForecastSettings& s) { s.reference = references[row]; });
    };
    const NumberControl step{
        .field = span_field(),
        .value = shown_forecast_step(session),
        .sink = into(&ForecastSettings::step),
        .implied = !settings.step,
        .slides = false,
        .on_clear = [&] { revise_forecast(session, [](ForecastSettings& s) { s.step.reset(); }); }};
    const NumberControl check{.field = span_field(),
                              .value = span_to_check(bench),
                              .sink = bench.sink([&](const Value& value) {
                                  bench.checked_span = std::get<double>(value);
                              }),
                              .implied = !bench.checked_span,
                              .slides = false,
                              .on_clear = [&] { bench.checked_span.reset(); }};
    return box(
        "column tight narrow",
        {sheet.check("on", "Predict orbits", settings.on,
                     [&](bool /*on*/) { commands.run(commands["orbits"]); }),
         labeled("Ahead",
                 sheet.choice("reach", "Ahead", names_from(reach_names), chosen_reach(settings),
                              [&](std::size_t reach) { choose_reach(session, reach); })),
         settings.span
             ? number("Span", {span_field(), settings.span, into(&ForecastSettings::span)})
             : Json(),
         settings.steps ? number("Steps", {forecast_steps_field(), settings.steps,
                                           into(&ForecastSettings::steps)})
                        : Json(),
         number("Step", step, forecast_step_help),
         labeled("Seen from",
                 sheet.choice("reference", "Seen from", seen.texts, seen.chosen, see_from),
                 reference_help),
         number("Check for", check, check_span_help),
         commands.button(sheet, "stability", "Check stability"),
         text(forecast_status(session), "dim")});
}

Json events_panel(Sheet& sheet, Workbench& bench) {
    const std::vector<EventRow> events = event_rows(bench.session());
    if (events.empty()) return text(no_events_text, "dim");
    Json list{{"label", "Events"}, {"chosen", nullptr}};
    for (const EventRow& event : events)
        list["rows"].push_back(
            {{"text", event.text}, {"icon", event.icon}, {"color", event.past ? "#ffb454" : ""}});
    return sheet.control("list", "events", list, [&bench, events](const Json& event) {
        go_to_event(bench.session(), events.at(event.at("index")));
    });
}

Json lesson_panel(Sheet& sheet, Workbench& bench, bool by_touch) {
    const LessonPage page = lesson_page(bench.session());
    const auto step = [&](const char* id, const char* label, std::size_t to, bool enabled) {
        return with(sheet.button(id, label, [&bench, to] { bench.session().guide().go_to(to); }),
                    "disabled", !enabled);
    };
    return box("column lesson",
               {text(page.ticks, "heading"), text(page.notes, "dim"), text(page.text),
                text(page.standing, "warning"),
                text(by_touch && bench.session().flight().selected_ship()
                         ? "With no keys, use Plan a maneuver and Execute in the Inspector. Type "
                           "the numbers there, or drag the handles."
                         : "",
                     "dim"),
                box("row footnotes", {step("back", "Back", page.step - 1, page.step > 0),
                                      with(step("view", "View", page.step, page.has_viewpoint),
                                           "help", "Puts the camera back where this step had it."),
                                      spacer(),
                                      with(step("on", page.onward, page.step + 1, !page.is_over),
                                           "look", "primary")})});
}

Json clock_panel(Sheet& sheet, Workbench& bench, const CommandSet& commands) {
    Player& player = bench.session().player();
    const System& system = bench.now().system();
    const NumberControl scale{.field = time_scale_field(),
                              .value = player.time_scale(),
                              .sink = bench.sink([&](const Value& value) {
                                  player.set_time_scale(std::get<double>(value));
                              }),
                              .units = system.units,
                              .slides = !bench.time_scale_is_fixed,
                              .scale = time_scale_slider(system)};
    Json play = commands.button(sheet, "play", commands["play"].current_text());
    play["icon"] = player.is_running() ? "pause" : "play";
    play["look"] = "play";
    return box("row clock", {play, commands.button(sheet, "step"), commands.button(sheet, "stop"),
                             text(clock_text(bench.session()), "time"),
                             box("row scale", {text("Time scale", "dim name"),
                                               with(sheet.number("scale", "Time scale", scale),
                                                    "help", scale.field.help),
                                               text("a second", "dim")}),
                             text(lag_text(bench.session()), "warning lag")});
}

Json timeline_panel(Sheet& sheet, Workbench& bench) {
    if (!bench.now().is_system()) return nullptr;
    Player& player = bench.session().player();
    const TimelineSpan span = timeline_span(bench.session());
    Json marks = Json::array();
    for (const auto& [time, color] : span.marks)
        marks.push_back({{"x", span.share_of(time)}, {"color", to_hex(color_of(color))}});
    const NumberControl time{
        .field = moment_field(),
        .value = span.now,
        .sink = bench.sink([&](const Value& value) { player.seek(std::get<double>(value)); }),
        .units = bench.now().system().units,
        .slides = false,
        .epoch = bench.now().system().epoch};
    return box(
        "row timeline",
        {sheet.control("timeline", "slider",
                       {{"label", "Timeline"},
                        {"share", std::clamp(span.share_of(span.now), 0.0, 1.0)},
                        {"marks", marks}},
                       [&player, span](const Json& event) {
                           if (event.contains("x")) player.seek(span.time_at(event.at("x")));
                       }),
         with(sheet.number("time", "Go to time", time), "help", "Type a time to go there.")});
}

}  // namespace nebula::web
