#include "cli/arguments/output_times.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "core/errors.h"
#include "core/fields/typed_units.h"
#include "core/text.h"

namespace nebula::cli {
namespace {

bool same_but_for_rounding(double a, double b) {
    return std::abs(a - b) <= 4e-16 * std::abs(b);
}

}  // namespace

OutputTimes::OutputTimes(double start, double end, const OptionalText& every, Units units)
    : end_(end), direction_(end < start ? -1 : 1) {
    if (!every) return;
    const double interval = time_value("--every", *every, units);
    if (interval <= 0)
        throw InputError(fmt::format("--every is {}; choose a time above 0", *every));
    const double least =
        std::max(std::abs(end - start) / 1e9, std::max(std::abs(start), std::abs(end)) * 1e-14);
    if (interval < least * (1 - limit_slack)) {
        throw InputError(fmt::format("--every is {}, too short for this span; choose at least {}",
                                     *every,
                                     limit_as_typed(least, Bound::lower, *every, Dimension::time)));
    }
    interval_ = interval;
    count_ = std::round(start / interval);
    if ((multiple() - start) * direction_ < 0) count_ += direction_;
}

double OutputTimes::multiple() const {
    // Three times 0.1 is meant to be 0.3.
    const double product = count_ * *interval_ + 0.0;
    const double meant = round_to_digits(product, 15);
    return same_but_for_rounding(meant, product) ? meant : product;
}

std::optional<double> OutputTimes::next() {
    if (done_) return std::nullopt;
    if (interval_) {
        const double time = multiple();
        count_ += direction_;
        if ((end_ - time) * direction_ > 0 && !same_but_for_rounding(time, end_)) return time;
    }
    done_ = true;
    return end_;
}

}  // namespace nebula::cli
