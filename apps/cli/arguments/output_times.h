#pragma once

#include <optional>

#include "cli/arguments/render_arguments.h"
#include "core/fields/units.h"

namespace nebula::cli {

/// The multiples of an interval from the start on, then the end, never the same time twice.
class OutputTimes {
public:
    /// Throws InputError for an interval that is not positive, or too short for the span.
    OutputTimes(double start, double end, const OptionalText& every, Units units);

    std::optional<double> next();

private:
    double multiple() const;

    double end_;
    double direction_;
    std::optional<double> interval_;
    double count_ = 0;
    bool done_ = false;
};

}  // namespace nebula::cli
