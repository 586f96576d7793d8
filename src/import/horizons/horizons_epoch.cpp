#include "import/horizons/horizons_epoch.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

/// Julian days are printed to nine places.
constexpr double same_time_days = 2e-9;

/// "2023-02-25 06:00" for that, for "2023-Feb-25 06:00" and for "2023-02-25T06:00".
std::string numeric_date(std::string_view date) {
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                "jul", "aug", "sep", "oct", "nov", "dec"};
    std::string text = ascii_lowercase(trim(date));
    for (std::size_t i = 0; i < months.size(); ++i) {
        if (const std::size_t at = text.find(months[i]); at != text.npos)
            text.replace(at, 3, fmt::format("{:02}", i + 1));
    }
    std::ranges::replace(text, 't', ' ');
    return text;
}

bool is_at(const HorizonsRow& row, const std::string& wanted) {
    const std::string date = numeric_date(row.date);
    const std::string start = numeric_date(wanted);
    if (const auto day = parse_number(start.starts_with("jd") ? start.substr(2) : start))
        return std::abs(row.julian_day - *day) < same_time_days;
    // "2023-02-2" is not the 25th.
    return !start.empty() && date.starts_with(start) &&
           (date.size() == start.size() || date[start.size()] < '0' || date[start.size()] > '9');
}

std::string span_of(const HorizonsTable& table) {
    if (table.rows.size() == 1) return "only " + describe_time(table.rows.front());
    return fmt::format("{} times from {} to {}", table.rows.size(),
                       describe_time(table.rows.front()), describe_time(table.rows.back()));
}

}  // namespace

std::string describe_time(const HorizonsRow& row) {
    const std::string date = row.date.substr(0, row.date.rfind(".0000"));
    return printable(fmt::format("{} (JD {})", date, exact_digits(row.julian_day)));
}

std::vector<HorizonsRow> rows_at_one_time(const std::vector<HorizonsTable>& tables,
                                          const std::optional<std::string>& wanted) {
    const HorizonsTable& first = tables.front();
    std::vector<double> shared;
    for (const HorizonsRow& row : first.rows) {
        if (!wanted || is_at(row, *wanted)) shared.push_back(row.julian_day);
    }
    if (shared.empty()) {
        throw InputError(first.where, fmt::format("--epoch is {}, and this table has {}; choose "
                                                  "one of its dates or Julian days",
                                                  quote(*wanted), span_of(first)));
    }
    for (const HorizonsTable& table : tables) {
        if (table.time_scale != first.time_scale) {
            throw InputError(table.where,
                             fmt::format("this table's times are {}, and the first one's are {}, "
                                         "about a minute apart; ask Horizons for TDB in all",
                                         table.time_scale, first.time_scale));
        }
        std::vector<double> days(table.rows.size());
        std::ranges::transform(table.rows, days.begin(), &HorizonsRow::julian_day);
        std::ranges::sort(days);
        std::erase_if(shared, [&](double day) {
            const auto next = std::ranges::lower_bound(days, day - same_time_days);
            return next == days.end() || *next > day + same_time_days;
        });
        if (!shared.empty()) continue;
        throw InputError(
            table.where,
            fmt::format("this table shares no time with those before it{}: it has {}, "
                        "and the first has {}; ask Horizons for the same start in all",
                        wanted ? " at that --epoch" : "", span_of(table), span_of(first)));
    }
    std::vector<HorizonsRow> rows;
    rows.reserve(tables.size());
    for (const HorizonsTable& table : tables) {
        rows.push_back(*std::ranges::min_element(table.rows, {}, [&](const HorizonsRow& row) {
            return std::abs(row.julian_day - shared.front());
        }));
    }
    return rows;
}

}  // namespace nebula
