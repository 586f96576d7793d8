#pragma once

#include <string>
#include <string_view>

namespace nebula {

enum class Units { game, si };

enum class Dimension { none, length, time, mass, speed, acceleration, gm, angle };

namespace si {
inline constexpr double gravitational_constant = 6.6743e-11;  ///< CODATA 2018
inline constexpr double speed_of_light = 299792458;
inline constexpr double au = 149597870700;
inline constexpr double day = 86400;
inline constexpr double year = 365.25 * day;  ///< Julian
}  // namespace si

/// Reads "1.5", "1 au" or "10yr" into base units; angles are in degrees. Only SI systems take
/// units other than angles. Throws InputError with a message that fits after "X is ...; ".
double parse_quantity(std::string_view text, Dimension dimension, Units units);

/// For people: four digits and, in SI, a unit that suits the size.
std::string format_quantity(double value, Dimension dimension, Units units);

/// The units that a dimension accepts, base unit first: "m, km or au".
std::string unit_names(Dimension dimension);

}  // namespace nebula
