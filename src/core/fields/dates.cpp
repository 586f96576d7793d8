#include "core/fields/dates.h"

#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"

namespace nebula {
namespace {

namespace chrono = std::chrono;

/// Takes what fits the format off the front of the text, or else changes nothing.
bool take_date_part(std::string_view& text, const char* format, std::tm& parts) {
    // The mark keeps the stream from taking the end of the text for the end of the format.
    std::istringstream stream(std::string(text) + '$');
    std::tm read = parts;
    if (!(stream >> std::get_time(&read, format))) return false;
    parts = read;
    text.remove_prefix(static_cast<std::size_t>(stream.tellg()));
    return true;
}

}  // namespace

bool looks_like_date(std::string_view text) {
    text = trim(text);
    const std::size_t mark = text.find_first_not_of("0123456789");
    return mark > 0 && mark < text.size() - 1 && (text[mark] == '-' || text[mark] == '/') &&
           text[mark + 1] >= '0' && text[mark + 1] <= '9';
}

double parse_date(std::string_view text) {
    const auto refusal = [] {
        return InputError(
            "write a date as year-month-day, such as 2006-03-29 or \"2006-03-29 10:11\"");
    };
    const std::string lower = ascii_lowercase(trim(text));
    text = lower;
    std::tm parts{};
    if (text.find('-') != 4 || !take_date_part(text, "%Y-%m-%d", parts)) throw refusal();
    const chrono::year_month_day day =
        chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
    if (!day.ok()) throw InputError("that month has no such day");
    double seconds = 0;
    if ((take_date_part(text, "t%H:%M", parts) || take_date_part(text, " %H:%M", parts)) &&
        text.starts_with(':')) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789.", 1), text.size());
        seconds = parse_number(text.substr(1, end - 1)).value_or(NAN);
        text.remove_prefix(end);
    }
    std::tm zone{};
    const double west = take_date_part(text, " -%H:%M", zone)   ? 1
                        : take_date_part(text, " +%H:%M", zone) ? -1
                                                                : 0;
    text = trim(text);
    if (!(seconds < 61) || !(text.empty() || text == "z" || text == "utc" || text == "ut"))
        throw refusal();
    const auto clock = [](const std::tm& read) {
        return 3600.0 * read.tm_hour + 60.0 * read.tm_min;
    };
    return si::day * static_cast<double>(chrono::sys_days(day).time_since_epoch().count()) +
           clock(parts) + seconds + west * clock(zone);
}

std::optional<std::string> iso_date(double date) {
    if (!(date >= -62135596800.0 && date < 253402300799.0)) return std::nullopt;
    const chrono::sys_seconds moment{chrono::seconds(std::llround(date))};
    const auto midnight = chrono::floor<chrono::days>(moment);
    const chrono::year_month_day day(midnight);
    const chrono::hh_mm_ss clock(moment - midnight);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", int{day.year()},
                       unsigned{day.month()}, unsigned{day.day()}, clock.hours().count(),
                       clock.minutes().count(), clock.seconds().count());
}

double parse_moment(std::string_view text, Units units, const Epoch& epoch) {
    if (!looks_like_date(text)) return parse_quantity(text, Dimension::time, units);
    const double date = parse_date(text);
    if (!epoch)
        throw InputError(
            "a date needs the date of time 0; give the system an epoch, such as epoch = "
            "\"2000-01-01\"");
    return date - *epoch;
}

std::string format_moment(double time, Units units, const Epoch& epoch) {
    // To the nearest minute.
    const auto date = epoch ? iso_date(*epoch + time + 29.5) : std::nullopt;
    return date ? date->substr(0, 10) + ' ' + date->substr(11, 5)
                : format_quantity(time, Dimension::time, units);
}

}  // namespace nebula
