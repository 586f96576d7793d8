#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/fields/units.h"

/// Dates are Gregorian, with no leap seconds, and are held as seconds since 1970 began.
namespace nebula {

/// The date of a system's time 0, if it has one.
using Epoch = std::optional<double>;

/// Whether it is meant as a date, be that a valid one or not.
bool looks_like_date(std::string_view text);

/// Reads "2006-03-29", with or without "10:11" or "T10:11:23" and a zone. Throws InputError with a
/// message that fits after "X is ...; ".
double parse_date(std::string_view text);

/// "2006-03-29T10:11:23". Nothing outside the years 1 to 9999.
std::optional<std::string> iso_date(double date);

/// A time on a system's clock, typed as a quantity or as a date. Throws as parse_quantity() does.
double parse_moment(std::string_view text, Units units, const Epoch& epoch);

/// For people: "2006-03-29 10:11" where there is an epoch, and otherwise a quantity.
std::string format_moment(double time, Units units, const Epoch& epoch);

}  // namespace nebula
