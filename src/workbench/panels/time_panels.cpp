#include "workbench/panels/time_panels.h"

#include "core/text.h"
#include "editing/inspect/labels.h"
#include "editing/study/sketch.h"
#include "staging/staging.h"

namespace nebula {

std::string clock_text(const Session& session) {
    const System& system = session.now().system();
    return (system.epoch ? "" : "Time  ") + system.moment(session.player().simulation().time());
}

std::string lag_text(const Session& session) {
    const Player& player = session.player();
    if (!player.is_running() || player.pace() >= 0.9) return "";
    return "Can't keep up: " +
           format_quantity(round_to_digits(player.pace() * player.time_scale(), 2), Dimension::time,
                           session.now().system().units);
}

Field time_scale_field() {
    return {.help = "The time that passes in the system in one second. It changes no result.",
            .range = {0, 1e30, true},
            .dimension = Dimension::time};
}

SliderScale time_scale_slider(const System& system) {
    const double usual = usual_time_scale(system);
    return SliderScale::logarithmic(
        system.units == Units::si ? std::min(1.0, usual / 100) : usual / 100, usual * 1e4);
}

TimelineSpan timeline_span(const Session& session) {
    constexpr std::uint32_t burn_color = 0xffb454;
    const Player& player = session.player();
    const double now = player.sought().value_or(player.simulation().time());
    std::vector<std::pair<double, std::uint32_t>> marks;
    const auto add_impacts = [&](const std::vector<Forecast::Impact>& impacts) {
        for (const Forecast::Impact& impact : impacts)
            marks.emplace_back(impact.time, impact_color);
    };
    add_impacts(player.forecast().current().impacts);
    for (const auto& [ship, course] : player.forecast().current().courses) {
        for (const ManeuverReport& burn : course.maneuvers)
            marks.emplace_back(burn.time, burn_color);
    }
    if (const Course* course = session.flight().selected_course();
        course != nullptr && course->aim && course->aim->visit && course->aim->approach)
        marks.emplace_back(course->aim->approach->time, target_color);
    if (player.playback()) {
        add_impacts(player.playback()->log());
        for (const Playback::Burn& burn : player.playback()->burns())
            marks.emplace_back(burn.report.time, burn_color);
    }
    const Vec2 played = player.played_times();
    double reach = std::max({played.y, now, played.x + session.study().orbit_time()}) - played.x;
    for (const auto& [time, color] : marks) reach = std::max(reach, time - played.x);
    // It grows in leaps, so that it holds still for most of the time.
    return {now, {played.x, played.x + round_step(1.1 * reach)}, marks};
}

std::vector<EventRow> event_rows(const Session& session) {
    const Units units = session.now().system().units;
    const double now = session.player().simulation().time();
    std::vector<EventRow> rows;
    const auto add_impact = [&](const Forecast::Impact& impact, bool past) {
        rows.push_back(
            {impact.time, describe(impact, past), {impact.body, impact.other}, "impact", past});
    };
    const auto add_burn = [&](const std::string& ship, const ManeuverReport& burn, bool past) {
        const std::string deed =
            !burn.failure.empty()
                ? (past ? " left a maneuver out: " : " will leave a maneuver out: ") + burn.failure
                : (past ? " burned Δv " : " will burn Δv ") +
                      format_quantity(burn.delta_v, Dimension::speed, units);
        rows.push_back({burn.time, ship + deed, {ship}, "ship", past});
    };
    if (const auto& playback = session.player().playback()) {
        for (const Forecast::Impact& impact : playback->log()) add_impact(impact, true);
        for (const Playback::Burn& burn : playback->burns()) add_burn(burn.ship, burn.report, true);
    }
    for (const Forecast::Impact& impact : session.player().forecast().current().impacts) {
        if (impact.time > now || !session.player().playback()) add_impact(impact, false);
    }
    for (const auto& [ship, course] : session.player().forecast().current().courses) {
        for (const ManeuverReport& burn : course.maneuvers) {
            if (burn.time > now || !session.player().playback()) add_burn(ship, burn, false);
        }
    }
    std::ranges::stable_sort(rows, {}, &EventRow::time);
    constexpr std::ptrdiff_t most = 300;
    if (std::ssize(rows) > most) rows.erase(rows.begin(), rows.end() - most);
    for (EventRow& row : rows) row.text += "\nat time " + session.now().system().moment(row.time);
    return rows;
}

void go_to_event(Session& session, const EventRow& event) {
    for (const std::string& name : event.bodies) {
        const auto body = session.now().find_body(name);
        if (!body || !session.player().live_number(*body)) continue;
        session.select(Selection::of_body(*body));
        return session.view().follow(*body, false, 4);
    }
}

}  // namespace nebula
