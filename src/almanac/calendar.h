#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace nebula {

/// Whole days, months and years that keep step with a world's seasons. Years and months count
/// from 1.
class Calendar {
public:
    /// Every so many years, the last month gains or loses a day.
    struct Leap {
        std::int64_t every = 1;
        std::int64_t days = 1;
    };

    /// All are times. `start` is the midnight at which year 1 begins, and `month` is a moon's.
    Calendar(double day, double year, std::optional<double> month, double start);

    double day() const { return day_; }
    std::int64_t common_days() const { return common_days_; }
    std::int64_t months() const { return months_; }
    const std::vector<Leap>& leaps() const { return leaps_; }
    /// In so many years it drifts from the seasons by a day.
    double years_to_drift() const { return 1 / std::abs(error_); }

    /// "A day is added every 4 years, but not every 128."
    std::string leap_rule() const;

    /// The days from the start of year 1 to that of a month. The one after the last is the next
    /// year's first.
    std::int64_t days_before(std::int64_t year, std::int64_t month = 1) const;
    double midnight(std::int64_t days) const { return start_ + static_cast<double>(days) * day_; }

    struct Date {
        std::int64_t year = 1;
        std::int64_t month = 1;
        std::int64_t day = 1;
        double share = 0;  ///< Of the day, since midnight.
    };
    Date date_at(double time) const;

private:
    double day_;
    double start_;
    std::int64_t common_days_;
    std::int64_t months_ = 1;
    std::vector<Leap> leaps_;
    double error_;  ///< In days a year.
};

/// "06:30", with 24 hours to the day, however long that is.
std::string clock_text(double share_of_day);

}  // namespace nebula
