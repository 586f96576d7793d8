#include "export/almanac/almanac_tables.h"

#include <nlohmann/json.hpp>

#include "core/math/places.h"
#include "core/text.h"
#include "document/csv/csv_cells.h"

namespace nebula {
namespace {

using AlmanacJson = nlohmann::ordered_json;

template <class Value>
AlmanacJson or_null(const std::optional<Value>& value) {
    return value ? AlmanacJson(*value) : AlmanacJson();
}

AlmanacJson name_or_null(const Almanac& almanac, std::optional<std::size_t> body) {
    return body ? AlmanacJson(almanac.heavens.system.bodies[*body].name) : AlmanacJson();
}

/// The table's columns are its keys.
AlmanacJson sky_event_json(const Almanac& almanac, const SkyEvent& event) {
    const Epoch& epoch = almanac.heavens.system.epoch;
    const auto rounded = [](std::optional<double> value) {
        return value ? AlmanacJson(std::round(*value * 1e4) / 1e4) : AlmanacJson();
    };
    const Vec2 place = place_of_direction(event.place);
    AlmanacJson row{{"time", event.time},
                    {"event", name_of(event.type)},
                    {"body", name_or_null(almanac, event.body)},
                    {"kind", event.kind.empty() ? AlmanacJson() : AlmanacJson(event.kind)},
                    {"latitude", rounded(place.y)},
                    {"longitude", rounded(place.x)},
                    {"utc", or_null(epoch ? iso_date(*epoch + event.time) : std::nullopt)},
                    {"other", name_or_null(almanac, event.other)},
                    {"start", event.start},
                    {"end", event.end},
                    {"covered", rounded(event.covered)},
                    {"separation", rounded(event.separation)}};
    if (!almanac.place) return row;
    const auto& seen = event.sighting;
    row["visible"] = seen.has_value();
    row["local_time"] = seen ? AlmanacJson(seen->time) : AlmanacJson();
    row["altitude"] = rounded(seen ? std::optional(seen->altitude) : std::nullopt);
    row["local_covered"] = rounded(seen ? seen->covered : std::nullopt);
    return row;
}

AlmanacJson calendar_json(const Calendar& calendar) {
    AlmanacJson leaps = AlmanacJson::array();
    for (const auto& [every, days] : calendar.leaps())
        leaps.push_back({{"every", every}, {"days", days}});
    return {{"start", calendar.midnight(0)},
            {"days", calendar.common_days()},
            {"months", calendar.months()},
            {"leaps", leaps},
            {"rule", calendar.leap_rule()}};
}

}  // namespace

std::string almanac_csv(const Almanac& almanac) {
    std::string text;
    const AlmanacJson columns = sky_event_json(almanac, {});
    for (const auto& column : columns.items()) text += column.key() + ',';
    text.back() = '\n';
    for (const SkyEvent& event : almanac.events) {
        for (const AlmanacJson& cell : sky_event_json(almanac, event)) {
            text += cell.is_string()   ? csv_text_cell(cell.get<std::string>())
                    : cell.is_null()   ? ""
                    : cell.is_number() ? exact_digits(cell)
                                       : cell.dump();
            text += ',';
        }
        text.back() = '\n';
    }
    return text;
}

std::string almanac_json(const Almanac& almanac) {
    const Heavens& heavens = almanac.heavens;
    const SkyFacts& facts = almanac.facts;
    AlmanacJson sky = AlmanacJson::array();
    for (std::size_t i = 0; i < heavens.bodies.size(); ++i) {
        const SkyFacts::Object& object = facts.objects[i];
        sky.push_back({{"body", name_or_null(almanac, heavens.bodies[i].body)},
                       {"role", std::array{"sun", "moon", "host", "sibling", "planet"}.at(
                                    static_cast<std::size_t>(heavens.bodies[i].role))},
                       {"least_size", object.least_size},
                       {"greatest_size", object.greatest_size},
                       {"magnitude", object.magnitude},
                       {"sidereal_month", or_null(object.sidereal_month)},
                       {"synodic_month", or_null(object.synodic_month)},
                       {"tide", object.tide},
                       {"tide_period", or_null(object.tide_period)}});
    }
    AlmanacJson events = AlmanacJson::array();
    for (const SkyEvent& event : almanac.events) events.push_back(sky_event_json(almanac, event));
    const AlmanacJson whole{
        {"body", heavens.home().name},
        {"since", almanac.since},
        {"until", almanac.until},
        {"solar_day", or_null(facts.solar_day)},
        {"sidereal_day", or_null(facts.sidereal_day)},
        {"year", or_null(facts.year)},
        {"sidereal_year", or_null(facts.sidereal_year)},
        {"tilt", facts.year ? heavens.tilt() : NAN},
        {"seasons", or_null(facts.seasons)},
        {"locked_to", name_or_null(almanac, facts.locked_to)},
        {"calendar", facts.calendar ? calendar_json(*facts.calendar) : AlmanacJson()},
        {"sky", sky},
        {"events", events}};
    return whole.dump(2) + '\n';
}

}  // namespace nebula
