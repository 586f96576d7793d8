#include "almanac/calendar.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace nebula {

Calendar::Calendar(double day, double year, std::optional<double> month, double start)
    : day_(day),
      start_(start),
      common_days_(std::llround(year / day)),
      error_(year / day - static_cast<double>(common_days_)) {
    // People would rather add a day than drop one.
    if (error_ < -0.34) {
        --common_days_;
        error_ += 1;
    }
    // Each step overshoots, so that the next is an exception to it.
    constexpr double good_enough = 1.0 / 3000;
    for (double every = 1; std::abs(error_) > good_enough && leaps_.size() < 3;) {
        const double times = 1 / (std::abs(error_) * every);
        const double days = std::copysign(1.0, error_);
        const bool is_last = leaps_.size() == 2 ||
                             std::abs(error_ - days / (every * std::round(times))) <= good_enough;
        every *= is_last ? std::round(times) : std::floor(times);
        error_ -= days / every;
        every == 1 ? void(++common_days_)
                   : leaps_.push_back({std::llround(every), std::llround(days)});
    }
    const bool follows_moon = month && *month > 7 * day && *month < std::min(100 * day, year / 1.5);
    months_ = std::max<std::int64_t>(std::llround(year / (follows_moon ? *month : 30 * day)), 1);
}

std::string Calendar::leap_rule() const {
    if (leaps_.empty()) return "No leap day is needed.";
    std::string text = fmt::format("A day is {} every {} years",
                                   leaps_[0].days > 0 ? "added" : "dropped", leaps_[0].every);
    if (leaps_.size() > 1) text += fmt::format(", except every {}", leaps_[1].every);
    if (leaps_.size() > 2) text += fmt::format(", but every {} after all", leaps_[2].every);
    return text + '.';
}

std::int64_t Calendar::days_before(std::int64_t year, std::int64_t month) const {
    const std::int64_t past = month > months_ ? year : year - 1;
    std::int64_t days = past * common_days_;
    for (const auto& [every, added] : leaps_) days += added * (past / every);
    return days + (month > months_ ? 0 : ((month - 1) * common_days_ + months_ - 1) / months_);
}

Calendar::Date Calendar::date_at(double time) const {
    const double elapsed = std::max((time - start_) / day_, 0.0);
    const auto days = static_cast<std::int64_t>(elapsed);
    Date date{.year = 1 + days / (common_days_ + 1), .share = elapsed - std::floor(elapsed)};
    while (const std::int64_t more = (days - days_before(date.year)) / (common_days_ + 1))
        date.year += more;
    while (days_before(date.year + 1) <= days) ++date.year;
    date.month = std::min(1 + (days - days_before(date.year)) * months_ / common_days_, months_);
    date.day = 1 + days - days_before(date.year, date.month);
    return date;
}

std::string clock_text(double share_of_day) {
    const int minutes = std::min(static_cast<int>(std::lround(1440 * share_of_day)), 1439);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

}  // namespace nebula
