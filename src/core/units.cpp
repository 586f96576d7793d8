#include "core/units.h"

#include <array>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"
#include "core/vec.h"

namespace nebula {
namespace {

struct Unit {
    Dimension dimension;
    std::string_view name;
    double size;
    double shown_from = INFINITY;  ///< Output uses the last unit whose threshold is reached.
};

constexpr std::array known_units{
    Unit{Dimension::length, "m", 1, 0},
    Unit{Dimension::length, "km", 1e3, 1e4},
    Unit{Dimension::length, "au", si::au, 0.05 * si::au},
    Unit{Dimension::time, "s", 1, 0},
    Unit{Dimension::time, "min", 60, 600},
    Unit{Dimension::time, "h", 3600, 3 * 3600},
    Unit{Dimension::time, "d", si::day, 2 * si::day},
    Unit{Dimension::time, "yr", si::year, 2 * si::year},
    Unit{Dimension::mass, "kg", 1, 0},
    Unit{Dimension::mass, "t", 1e3},
    // The IAU's nominal values of GM, over G.
    Unit{Dimension::mass, "earth", 3.986004e14 / si::gravitational_constant},
    Unit{Dimension::mass, "jupiter", 1.2668653e17 / si::gravitational_constant},
    Unit{Dimension::mass, "sun", 1.3271244e20 / si::gravitational_constant},
    Unit{Dimension::speed, "m/s", 1, 0},
    Unit{Dimension::speed, "km/s", 1e3, 1e3},
    Unit{Dimension::speed, "km/h", 1 / 3.6},
    Unit{Dimension::speed, "au/d", si::au / si::day},
    Unit{Dimension::acceleration, "m/s^2", 1, 0},
    Unit{Dimension::acceleration, "g", 9.80665},
    Unit{Dimension::gm, "m^3/s^2", 1, 0},
    Unit{Dimension::gm, "km^3/s^2", 1e9},
    Unit{Dimension::angle, "deg", 1, 0},
    Unit{Dimension::angle, "rad", 1 / degree},
};

double unit_size(std::string_view name, Dimension dimension, Units units) {
    if (dimension == Dimension::none) throw InputError("write a plain number, with no unit");
    if (units == Units::game && dimension != Dimension::angle) {
        throw InputError("write a plain number: only a system with units = \"si\" takes units");
    }
    for (const Unit& unit : known_units) {
        if (unit.dimension == dimension && unit.name == ascii_lowercase(name)) return unit.size;
    }
    throw InputError(fmt::format("write a number, alone or with {}", unit_names(dimension)));
}

}  // namespace

double parse_quantity(std::string_view text, Dimension dimension, Units units) {
    text = trim(text);
    // The longest number in front; the rest is the unit.
    for (std::size_t end = std::min<std::size_t>(text.size(), 100); end > 0; --end) {
        const auto number = parse_number(text.substr(0, end));
        if (!number) continue;
        const std::string_view name = trim(text.substr(end));
        if (name.starts_with(',') || name.starts_with('.')) {
            throw InputError("write a number with one decimal point and no thousands separator");
        }
        const double value = *number * (name.empty() ? 1 : unit_size(name, dimension, units));
        if (!std::isfinite(value)) throw InputError("write a finite number");
        return value;
    }
    throw InputError("write a number");
}

std::string format_quantity(double value, Dimension dimension, Units units) {
    const auto digits = [](double number) {
        const bool plain = std::abs(number) >= 9999.5 && std::abs(number) < 1e6;
        return plain ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
    };
    const Unit* shown = nullptr;
    for (const Unit& unit : known_units) {
        if (unit.dimension == dimension && std::abs(value) >= unit.shown_from) shown = &unit;
    }
    if (shown == nullptr || (units == Units::game && dimension != Dimension::angle)) {
        return digits(value);
    }
    return fmt::format("{} {}", digits(value / shown->size), shown->name);
}

std::string unit_names(Dimension dimension) {
    std::vector<std::string> names;
    for (const Unit& unit : known_units) {
        if (unit.dimension == dimension) names.emplace_back(unit.name);
    }
    return list_of(names);
}

}  // namespace nebula
