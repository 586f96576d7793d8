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
    while (std::abs(error_) > 1.0 / 3000 && leaps_.size() < 3) {
        const std::int64_t days = error_ > 0 ? 1 : -1;
        // An exception has to fall on a leap year.
        const std::int64_t unit =
            leaps_.size() == 1 && leaps_[0].days != days ? leaps_[0].every : 1;
        const std::int64_t every =
            unit * std::max(std::llround(1 / (std::abs(error_) * static_cast<double>(unit))), 2LL);
        error_ -= static_cast<double>(days) / static_cast<double>(every);
        leaps_.push_back({every, days});
    }
    const bool follows_moon = month && *month > 7 * day && *month < std::min(100 * day, year / 1.5);
    months_ = std::max<std::int64_t>(std::llround(year / (follows_moon ? *month : 30 * day)), 1);
}

std::string Calendar::leap_rule() const {
    if (leaps_.empty()) return "No leap day is needed.";
    std::string text = fmt::format("A day is {} every {} years",
                                   leaps_[0].days > 0 ? "added" : "dropped", leaps_[0].every);
    if (leaps_.size() > 1)
        text += fmt::format(", {} every {}",
                            leaps_[1].days == leaps_[0].days ? "and another" : "but not",
                            leaps_[1].every);
    if (leaps_.size() > 2)
        text += fmt::format(". One more is {} every {} years",
                            leaps_[2].days > 0 ? "added" : "dropped", leaps_[2].every);
    return text + '.';
}

std::int64_t Calendar::days_before(std::int64_t year, std::int64_t month) const {
    const std::int64_t past = month > months_ ? year : year - 1;
    std::int64_t days = past * common_days_;
    for (const auto& [every, added] : leaps_)
        days += added * (past / every - (past % every < 0 ? 1 : 0));
    return days + (month > months_ ? 0 : ((month - 1) * common_days_ + months_ - 1) / months_);
}

Calendar::Date Calendar::date_at(double time) const {
    const double elapsed = (time - start_) / day_;
    const std::int64_t days = std::llround(std::floor(elapsed));
    Date date{.share = elapsed - std::floor(elapsed)};
    while (const std::int64_t more = (days - days_before(date.year)) / (common_days_ + 3))
        date.year += more;
    while (days_before(date.year) > days) --date.year;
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
