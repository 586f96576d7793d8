#include "almanac/almanac_text.h"

#include <fmt/format.h>

#include "core/math/places.h"
#include "core/text.h"

namespace nebula {
namespace {

/// With enough digits to make a calendar by.
std::string period_text(const Almanac& almanac, double time) {
    if (almanac.heavens.system.units != Units::si) return fmt::format("{:.6g}", time);
    if (time >= 3 * si::day)
        return time < 3 * si::year ? fmt::format("{:.6g} Earth days", time / si::day)
                                   : fmt::format("{:.5g} Earth years", time / si::year);
    const auto seconds = std::llround(time);
    return seconds < 600 ? fmt::format("{:.4g} s", time)
                         : fmt::format("{} h {:02} min {:02} s", seconds / 3600, seconds / 60 % 60,
                                       seconds % 60);
}

/// In the world's own days, where it has several in that time.
std::string own_period_text(const Almanac& almanac, const std::optional<double>& time,
                            int decimals) {
    const auto& day = almanac.facts.solar_day;
    if (!time) return "none";
    if (!day || *time < 1.5 * *day) return period_text(almanac, *time);
    const std::string own = fmt::format("{:.{}f} days", *time / *day, decimals);
    return std::abs(*day / si::day - 1) < 1e-4
               ? own
               : fmt::format("{} ({})", own, period_text(almanac, *time));
}

std::string lasting_text(double time, Units units) {
    if (units != Units::si || time < 600 || time > 2 * si::day)
        return format_quantity(round_to_digits(time, 3), Dimension::time, units);
    const auto minutes = std::llround(time / 60);
    return minutes < 60 ? fmt::format("{} min", minutes)
                        : fmt::format("{} h {:02} min", minutes / 60, minutes % 60);
}

/// In the unit that suits the `greatest` of its kind.
std::string angle_text(double degrees, double greatest) {
    return greatest >= 0.1 ? fmt::format("{:.3g}°", degrees)
                           : fmt::format("{:.3g}″", 3600 * degrees);
}

std::string day_text(const Almanac& almanac) {
    const SkyFacts& facts = almanac.facts;
    if (!almanac.heavens.has_sun()) return "none, since no sun is in its sky";
    if (!facts.solar_day) return "none: one side always has day, and the other night";
    if (!facts.sidereal_day) return "as long as its year, since it has no spin_period";
    return period_text(almanac, *facts.solar_day) +
           (facts.sun_rises_in_west ? ", and the sun rises in the west" : "");
}

FactTable time_table(const Almanac& almanac) {
    const SkyFacts& facts = almanac.facts;
    const Heavens& heavens = almanac.heavens;
    std::vector<Names> rows{
        {"Solar day", day_text(almanac)},
        {"Sidereal day", facts.sidereal_day ? period_text(almanac, *facts.sidereal_day) : "none"}};
    if (facts.locked_to)
        rows.push_back({"Always faces", heavens.system.bodies[*facts.locked_to].name});
    rows.push_back({"Year", own_period_text(almanac, facts.year, 4)});
    if (facts.year && std::abs(*facts.year / *facts.sidereal_year - 1) > 1e-7)
        rows.push_back({"Sidereal year", own_period_text(almanac, facts.sidereal_year, 4)});
    if (facts.year)
        rows.push_back({"Tilt", fmt::format("{:.2f}°{}", heavens.tilt(),
                                            facts.seasons ? "" : ", which gives no seasons")});
    for (std::size_t i = 0; facts.seasons && i < 4; ++i)
        rows.push_back(
            {std::string("Northern ") + std::array{"spring", "summer", "autumn", "winter"}.at(i),
             own_period_text(almanac, (*facts.seasons)[i], 1)});
    if (const auto& calendar = facts.calendar) {
        const std::int64_t shortest = calendar->common_days() / calendar->months();
        if (keeps_civil_dates(almanac)) rows.push_back({"Calendar", "Ours, the Gregorian"});
        rows.push_back({keeps_civil_dates(almanac) ? "One made to fit" : "Calendar",
                        calendar->months() == 1
                            ? fmt::format("{} days", calendar->common_days())
                            : fmt::format("{} days, in {} months of {}{}", calendar->common_days(),
                                          calendar->months(), shortest,
                                          calendar->common_days() % calendar->months() == 0
                                              ? ""
                                              : fmt::format(" or {}", shortest + 1))});
        rows.push_back({"Its leap rule",
                        fmt::format("{} That keeps it within a day of the seasons for {} years.",
                                    calendar->leap_rule(),
                                    calendar->years_to_drift() > 3000
                                        ? "over 3000"
                                        : fmt::format("{:.0f}", calendar->years_to_drift()))});
    }
    return {"Days and years", rows, false};
}

}  // namespace

std::vector<FactTable> fact_tables(const Almanac& almanac) {
    const Heavens& heavens = almanac.heavens;
    FactTable months{"Months", {{"", "From full to full", "Once around the stars"}}};
    FactTable sky{"In the sky",
                  {{"", "Width", "Compared with our Moon", "Magnitude at its brightest"}}};
    FactTable tides{"Tides on an open sea",
                    {{"Raised by", "Low to high water", "High water every"}}};
    double greatest_tide = 0;
    for (const SkyFacts::Object& object : almanac.facts.objects)
        greatest_tide = std::max(greatest_tide, object.tide);
    for (std::size_t i = 0; i < heavens.bodies.size(); ++i) {
        const SkyFacts::Object& object = almanac.facts.objects[i];
        const std::string& name = heavens.system.bodies[heavens.bodies[i].body].name;
        if (object.sidereal_month)
            months.rows.push_back({name, own_period_text(almanac, object.synodic_month, 3),
                                   own_period_text(almanac, object.sidereal_month, 3)});
        const std::string least = angle_text(object.least_size, object.greatest_size);
        const std::string greatest = angle_text(object.greatest_size, object.greatest_size);
        constexpr double our_moon = 0.518;
        const double times = (object.least_size + object.greatest_size) / (2 * our_moon);
        sky.rows.push_back(
            {name, least == greatest ? least : fmt::format("{} to {}", least, greatest),
             times < 0.04 ? "a point"
             : std::abs(times - 1) < 0.05
                 ? "as wide"
                 : fmt::format("{:g} times as wide", round_to_digits(times, 2)),
             std::isfinite(object.magnitude)
                 ? fmt::format("{:.1f}{}", object.magnitude,
                               object.magnitude > naked_eye_magnitude ? ", too faint to see" : "")
                 : "dark"});
        if (object.tide > 1e-3 * greatest_tide)
            tides.rows.push_back({name,
                                  format_quantity(round_to_digits(object.tide, 2),
                                                  Dimension::length, heavens.system.units),
                                  object.tide_period ? period_text(almanac, *object.tide_period)
                                  : almanac.facts.locked_to == heavens.bodies[i].body
                                      ? "it stands still"
                                      : "it varies"});
    }
    std::vector tables{time_table(almanac), months, sky, tides};
    std::erase_if(tables, [](const FactTable& table) { return table.rows.size() < 2; });
    return tables;
}

bool keeps_civil_dates(const Almanac& almanac) {
    const SkyFacts& facts = almanac.facts;
    const Epoch& epoch = almanac.heavens.system.epoch;
    return epoch && facts.calendar && std::abs(*facts.solar_day - si::day) < 1 &&
           std::abs(*facts.year / si::year - 1) < 1e-3 && iso_date(*epoch + almanac.since) &&
           iso_date(*epoch + almanac.until);
}

std::string own_date_text(const Almanac& almanac, double time) {
    const SkyFacts& facts = almanac.facts;
    const double years = (time - almanac.heavens.system.time) / facts.year.value_or(1);
    if (!facts.calendar)
        return facts.year ? fmt::format("Year {:.0f}, {:.0f}% through", 1 + std::floor(years),
                                        std::floor(100 * glm::fract(years)))
                          : "";
    const auto [year, month, day, share] = facts.calendar->date_at(time);
    return fmt::format("Year {}, {}day {}, {}", year,
                       facts.calendar->months() > 1 ? fmt::format("month {}, ", month) : "", day,
                       clock_text(share));
}

std::string span_text(const Almanac& almanac) {
    const System& system = almanac.heavens.system;
    return fmt::format("From {}{} to {}{}{}{}", system.epoch ? "" : "time ",
                       system.moment(almanac.since), system.moment(almanac.until),
                       system.epoch                  ? " UTC"
                       : system.units == Units::game ? ", in the game's own units"
                                                     : "",
                       almanac.ends_in_impact ? ", when it has an impact" : "",
                       almanac.place ? ", as seen from " + place_text(*almanac.place) : "");
}

std::string place_text(const Vec3& direction) {
    const Vec2 place = place_of_direction(direction);
    return fmt::format("{:.1f}° {}, {:.1f}° {}", std::abs(place.y), place.y < 0 ? 'S' : 'N',
                       std::abs(place.x), place.x < 0 ? 'W' : 'E');
}

std::string details_text(const Almanac& almanac, const SkyEvent& event) {
    const System& system = almanac.heavens.system;
    // 99.9% is not total.
    const auto percent = [](double share) {
        return fmt::format("{:.0f}%", std::floor(100 * share));
    };
    const bool is_eclipse = event.type <= SkyEventType::lunar_eclipse;
    Names parts;
    if (is_eclipse && event.covered > 0.01 && event.covered < 1)
        parts.push_back(percent(*event.covered) +
                        (event.type == SkyEventType::solar_eclipse ? " hidden" : " dark"));
    if (event.separation) parts.push_back(fmt::format("{:.2f}° apart", *event.separation));
    if (event.end > event.start)
        parts.push_back("lasts " + lasting_text(event.end - event.start, system.units));
    if (event.type == SkyEventType::solar_eclipse)
        parts.push_back("best at " + place_text(event.place));
    if (almanac.place && event.type <= SkyEventType::occultation) {
        const auto& seen = event.sighting;
        parts.push_back(
            !seen ? "not seen from here"
                  : fmt::format(
                        "from here {}{:.0f}° up at {}",
                        is_eclipse && seen->covered > 0.01 ? percent(*seen->covered) + ", " : "",
                        std::max(seen->altitude, 0.0),
                        system.epoch || !almanac.facts.calendar
                            ? system.moment(seen->time)
                            : clock_text(almanac.facts.calendar->date_at(seen->time).share)));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

FactTable event_table(const Almanac& almanac, bool with_phases, std::size_t most) {
    const System& system = almanac.heavens.system;
    const bool has_own = almanac.facts.year && !keeps_civil_dates(almanac);
    FactTable table{"Events", {{system.epoch ? "Date" : "Time", "Event", ""}}};
    if (has_own) table.rows[0].insert(table.rows[0].begin(), "Its own date");
    std::size_t count = 0;
    for (const SkyEvent& event : almanac.events) {
        if (((event.is_daily() || event.is_phase()) && !with_phases) || ++count > most) continue;
        Names& row = table.rows.emplace_back(Names{
            system.moment(event.time), describe(event, system), details_text(almanac, event)});
        if (has_own) row.insert(row.begin(), own_date_text(almanac, event.time));
    }
    if (count > most) table.title = fmt::format("The first {} of {} events", most, count);
    if (count == 0) return {"Events", {{"There are none in this time."}}, false};
    return table;
}

}  // namespace nebula
