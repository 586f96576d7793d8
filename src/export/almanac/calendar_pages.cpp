#include "export/almanac/calendar_pages.h"

#include <chrono>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "almanac/almanac_text.h"
#include "core/math/places.h"
#include "export/plots/xml_text.h"

namespace nebula {
namespace {

constexpr std::size_t most_months = 36;
constexpr std::size_t most_moons = 3;
constexpr int phase_pictures = 24;

struct MonthPage {
    std::string title;
    double start = 0;
    std::int64_t days = 0;
    std::int64_t first_weekday = 0;  ///< From Monday.
};

std::vector<MonthPage> own_months(const Almanac& almanac) {
    const Calendar& calendar = *almanac.facts.calendar;
    std::vector<MonthPage> months;
    for (Calendar::Date date = calendar.date_at(almanac.since); months.size() <= most_months;) {
        const std::int64_t first = calendar.days_before(date.year, date.month);
        if (calendar.midnight(first + 1) > almanac.until && !months.empty()) break;
        months.push_back(
            {calendar.months() > 1 ? fmt::format("Year {}, month {}", date.year, date.month)
                                   : fmt::format("Year {}", date.year),
             calendar.midnight(first), calendar.days_before(date.year, date.month + 1) - first});
        date = date.month < calendar.months() ? Calendar::Date{date.year, date.month + 1}
                                              : Calendar::Date{date.year + 1};
    }
    return months;
}

std::vector<MonthPage> civil_months(const Almanac& almanac) {
    namespace chrono = std::chrono;
    const double epoch = *almanac.heavens.system.epoch;
    const double ahead = almanac.place ? place_of_direction(*almanac.place).x / 360 * si::day : 0;
    const chrono::year_month_day first(chrono::sys_days(
        chrono::days(std::llround(std::floor((epoch + almanac.since) / si::day)))));
    std::vector<MonthPage> months;
    for (chrono::year_month month = first.year() / first.month(); months.size() <= most_months;
         month += chrono::months(1)) {
        const chrono::sys_days day(month / 1);
        const double start =
            si::day * static_cast<double>(day.time_since_epoch().count()) - epoch - ahead;
        if (start + si::day > almanac.until && !months.empty()) break;
        std::tm named{};
        named.tm_mon = static_cast<int>(unsigned{month.month()}) - 1;
        months.push_back({fmt::format("{:%B} {}", named, int{month.year()}), start,
                          unsigned{(month / chrono::last).day()},
                          chrono::weekday(day).iso_encoding() - 1});
    }
    return months;
}

/// A moon's phase at any time, from its quarters.
class PhaseClock {
public:
    PhaseClock(const Almanac& almanac, std::size_t number)
        : body_(almanac.heavens.bodies[number].body),
          month_(*almanac.facts.objects[number].synodic_month) {
        for (const SkyEvent& event : almanac.events) {
            if (event.is_phase() && event.body == body_) quarters_.push_back(&event);
        }
    }

    std::size_t body() const { return body_; }
    bool is_known() const { return !quarters_.empty(); }

    /// 0 is new, and 0.5 full.
    double phase(double time) const {
        const auto next = std::ranges::upper_bound(quarters_, time, {}, &SkyEvent::time);
        const SkyEvent& last = **(next == quarters_.begin() ? next : next - 1);
        const double quarter = next == quarters_.begin() || next == quarters_.end()
                                   ? month_ / 4
                                   : (*next)->time - last.time;
        return glm::fract((static_cast<int>(last.type) - static_cast<int>(SkyEventType::new_moon) +
                           (time - last.time) / quarter) /
                          4);
    }

private:
    std::size_t body_;
    double month_;
    std::vector<const SkyEvent*> quarters_;
};

/// Waxing, it is lit from the right.
std::string phase_symbols() {
    std::string text = R"(<svg width="0" height="0" style="position:absolute">)";
    for (int i = 0; i < phase_pictures; ++i) {
        const double bulge = std::cos(2 * pi * i / phase_pictures);
        const bool waxes = 2 * i < phase_pictures;
        text += fmt::format(
            R"(<symbol id="p{}" viewBox="-10 -10 20 20"><circle r="9" fill="#2b2f45"/><path fill="#fff6d0" d="M0 -9A9 9 0 0 {:d} 0 9A{:.2f} 9 0 0 {:d} 0 -9"/>)"
            R"(<circle r="9" fill="none" stroke="#2b2f45"/></symbol>)",
            i, waxes, std::max(9 * std::abs(bulge), 0.01), waxes != (bulge > 0));
    }
    return text + "</svg>\n";
}

std::string day_cell(const Almanac& almanac, std::span<const PhaseClock> moons, std::int64_t number,
                     double start, double length) {
    if (start + length < almanac.since || start > almanac.until)
        return fmt::format(R"(<td class="past"><b>{}</b>)", number);
    std::string cell = fmt::format("<td><b>{}</b>", number);
    // South of the equator the sky is the other way up.
    const double side = almanac.place && almanac.place->z < 0 ? -1 : 1;
    for (const PhaseClock& moon : moons)
        cell += fmt::format(
            R"(<svg><use href="#p{}"/></svg>)",
            std::lround(glm::fract(side * moon.phase(start + length / 2)) * phase_pictures) %
                phase_pictures);
    std::string daily;
    std::string notes;
    int count = 0;
    for (auto event = std::ranges::lower_bound(almanac.events, start, {}, &SkyEvent::time);
         event != almanac.events.end() && event->time < start + length; ++event) {
        using enum SkyEventType;
        if ((event->type == sunrise || event->type == sunset) &&
            event->body == almanac.heavens.bodies.front().body)
            daily += fmt::format("{}{} ", event->type == sunrise ? "↑" : "↓",
                                 clock_text((event->time - start) / length));
        const bool is_eclipse =
            (event->type == solar_eclipse ||
             (event->type == lunar_eclipse && event->other == almanac.heavens.observer)) &&
            (!almanac.place || event->sighting);
        const bool is_notable = is_eclipse || event->type == equinox || event->type == solstice ||
                                ((event->type == new_moon || event->type == full_moon) &&
                                 !moons.empty() && event->body == moons.front().body());
        if (!is_notable || ++count > 3) continue;
        const std::string text =
            is_eclipse ? (event->type == solar_eclipse ? "Solar " : "Lunar ") +
                             clock_text(glm::fract((event->best_time() - start) / length))
            : event->is_phase()      ? (event->type == new_moon ? "New" : "Full")
            : event->type == equinox ? "Equinox"
                                     : "Solstice";
        notes += fmt::format(R"(<i{} title="{}">{}</i>)", is_eclipse ? R"( class="dark")" : "",
                             event->kind, text);
    }
    return cell + (daily.empty() ? "" : "<small>" + daily + "</small>") + notes;
}

}  // namespace

std::string calendar_html(const Almanac& almanac) {
    if (!almanac.facts.calendar) return "";
    const Heavens& heavens = almanac.heavens;
    const bool is_civil = keeps_civil_dates(almanac);
    const double day = is_civil ? si::day : almanac.facts.calendar->day();
    std::vector<PhaseClock> moons;
    Names names;
    for (std::size_t i = 0; i < heavens.bodies.size() && moons.size() < most_moons; ++i) {
        // What goes through its phases once a day looks the same each noon.
        if (almanac.facts.objects[i].synodic_month.value_or(0) < 1.05 * day) continue;
        if (PhaseClock clock(almanac, i); clock.is_known()) {
            moons.push_back(std::move(clock));
            names.push_back(xml_text(heavens.system.bodies[heavens.bodies[i].body].name));
        }
    }
    const std::vector<MonthPage> months = is_civil ? civil_months(almanac) : own_months(almanac);
    std::string html =
        fmt::format("<h2>Calendar</h2>\n<p>Days begin at midnight at {}, by the mean sun there{}.",
                    almanac.place ? place_text(*almanac.place) : "longitude 0",
                    is_civil ? "" : ", and its clocks have 24 hours however long that is");
    if (!moons.empty()) html += fmt::format(" Each shows {} at noon.", fmt::join(names, ", then "));
    html += almanac.place ? " ↑ is sunrise, ↓ sunset, and red an eclipse that is seen there."
                          : " Eclipses are in red.";
    if (months.size() > most_months)
        html += fmt::format(" These are the first {} months.", most_months);
    html += "</p>\n" + phase_symbols() + R"(<div class="months">)";
    for (const MonthPage& month : std::span(months).first(std::min(months.size(), most_months))) {
        html +=
            fmt::format("\n<table><caption>{}</caption>{}", month.title,
                        is_civil ? "<tr><th>Mon<th>Tue<th>Wed<th>Thu<th>Fri<th>Sat<th>Sun" : "");
        for (std::int64_t cell = 0; cell < month.first_weekday + month.days || cell % 7 != 0;
             ++cell) {
            const std::int64_t before = cell - month.first_weekday;
            html += cell % 7 == 0 ? "\n<tr>" : "";
            html += before < 0 || before >= month.days
                        ? R"(<td class="none">)"
                        : day_cell(almanac, moons, before + 1,
                                   month.start + static_cast<double>(before) * day, day);
        }
        html += "</table>";
    }
    return html + "</div>\n";
}

}  // namespace nebula
