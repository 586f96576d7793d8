#pragma once

#include "almanac/almanac.h"

/// An almanac in words, for the page, the terminal and the editor alike.
namespace nebula {

/// The first row is the heading, unless it has only labels and values.
struct FactTable {
    std::string title;
    std::vector<Names> rows;
    bool has_heading = true;
};

/// Days and years; moons; the sky; tides. None is empty.
std::vector<FactTable> fact_tables(const Almanac& almanac);

/// Whether its days and years are the Earth's, and it has an epoch, so that our own calendar
/// serves.
bool keeps_civil_dates(const Almanac& almanac);

/// In the world's own calendar if it has one, as "Year 2, month 3, day 14, 06:30".
std::string own_date_text(const Almanac& almanac, double time);

/// The time that it covers, and the place.
std::string span_text(const Almanac& almanac);

/// "23.2° N, 16.7° E".
std::string place_text(const Vec3& direction);

/// How much is hidden or how close it is, and what a watcher sees of it.
std::string details_text(const Almanac& almanac, const SkyEvent& event);

/// `with_phases`, it has the risings and settings too.
FactTable event_table(const Almanac& almanac, bool with_phases, std::size_t most);

}  // namespace nebula
