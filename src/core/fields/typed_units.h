#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/errors.h"
#include "core/fields/units.h"

/// Units as people type them, in files, flags and the headers of tables.
namespace nebula {

/// The size in base units of "km", "Msun", "solar radii", "km s^-1", "AU/day" or "10^24 kg".
/// Nothing if the text is no unit of this dimension.
std::optional<double> unit_size(std::string_view spelled, Dimension dimension);

/// "au" for "0.6 au". Empty for a bare number, and for what is no number.
std::string unit_in(std::string_view quantity);

enum class Bound { lower, upper };

/// A limit that is typed back in may miss by this share, from rounding alone.
inline constexpr double limit_slack = 1e-14;

/// A limit in the unit of the quantity `typed`, rounded so that typing it in is allowed.
std::string limit_as_typed(double limit, Bound bound, std::string_view typed, Dimension dimension);

/// A refusal that ends with a limit, from code that does not know which unit the user typed.
class PastLimit : public InputError {
public:
    PastLimit(const std::string& lead, double limit, Bound bound, Dimension dimension, Units units);

    /// The same refusal, in the unit of the quantity `typed`.
    InputError as_typed(std::string_view typed) const;

private:
    std::string lead_;
    double limit_;
    Bound bound_;
    Dimension dimension_;
};

}  // namespace nebula
