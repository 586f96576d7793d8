#include "core/fields/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/fields/dates.h"
#include "core/fields/typed_units.h"
#include "core/math/vec.h"
#include "core/text.h"

namespace nebula {
namespace {

struct Unit {
    Dimension dimension;
    std::string_view name;
    double size;
    std::string_view spellings = {};  ///< Others, as squeezed() leaves them, between spaces.
    double shown_from = INFINITY;     ///< Output uses the last unit whose threshold is reached.
};

/// Those that messages and the manual name.
constexpr std::array known_units{
    Unit{Dimension::length, "m", 1, "meter meters metre metres", 0},
    Unit{Dimension::length, "km", 1e3, "kilometer kilometers kilometre kilometres", 1e4},
    Unit{Dimension::length, "au", si::au, "aus astronomicalunit astronomicalunits", 0.05 * si::au},
    // The IAU's nominal radii, at the equator.
    Unit{Dimension::length, "earth", 6.3781e6,
         "earths re rearth r⊕ earthrad earthradius earthradii"},
    Unit{Dimension::length, "jupiter", 7.1492e7,
         "jupiters rj rjup rjupiter r♃ jupiterrad jupiterradius jupiterradii"},
    Unit{Dimension::length, "sun", 6.957e8,
         "suns solar rsun rsol rsolar r☉ r⊙ solrad sunradius sunradii solarradius solarradii"},
    Unit{Dimension::time, "s", 1, "sec secs second seconds", 0},
    Unit{Dimension::time, "min", 60, "mins minute minutes", 600},
    Unit{Dimension::time, "h", 3600, "hr hrs hour hours", 3 * 3600},
    Unit{Dimension::time, "d", si::day, "day days", 2 * si::day},
    Unit{Dimension::time, "yr", si::year, "y yrs year years", 2 * si::year},
    Unit{Dimension::mass, "kg", 1, "kgs kilogram kilograms", 0},
    Unit{Dimension::mass, "t", 1e3, "tonne tonnes"},
    // The IAU's nominal values of GM, over G.
    Unit{Dimension::mass, "earth", 3.986004e14 / si::gravitational_constant,
         "earths me mearth m⊕ earthmass earthmasses"},
    Unit{Dimension::mass, "jupiter", 1.2668653e17 / si::gravitational_constant,
         "jupiters mj mjup mjupiter m♃ jupitermass jupitermasses"},
    Unit{Dimension::mass, "sun", 1.3271244e20 / si::gravitational_constant,
         "suns solar msun msol msolar m☉ m⊙ solmass sunmass sunmasses solarmass solarmasses"},
    Unit{Dimension::speed, "m/s", 1, "", 0},
    Unit{Dimension::speed, "km/s", 1e3, "kps", 1e3},
    Unit{Dimension::speed, "km/h", 1 / 3.6, "kph"},
    Unit{Dimension::speed, "au/d", si::au / si::day},
    Unit{Dimension::acceleration, "m/s^2", 1, "", 0},
    Unit{Dimension::acceleration, "g", 9.80665},
    Unit{Dimension::gm, "m^3/s^2", 1, "", 0},
    Unit{Dimension::gm, "km^3/s^2", 1e9},
    Unit{Dimension::angle, "deg", 1, "° º degs degree degrees", 0},
    Unit{Dimension::angle, "rad", 1 / degree, "rads radian radians"},
};

/// Read, but never offered. A name with a capital, or one that differs from such a name only in
/// case, must be typed exactly.
constexpr std::array rarer_units{
    Unit{Dimension::length, "mm", 1e-3, "millimeter millimeters millimetre millimetres"},
    Unit{Dimension::length, "cm", 1e-2, "centimeter centimeters centimetre centimetres"},
    Unit{Dimension::length, "Mm", 1e6},
    Unit{Dimension::length, "Gm", 1e9},
    Unit{Dimension::length, "ft", 0.3048, "foot feet"},
    Unit{Dimension::length, "mi", 1609.344, "mile miles"},
    Unit{Dimension::length, "ly", si::speed_of_light* si::year, "lyr lightyear lightyears"},
    Unit{Dimension::length, "pc", si::au * 648000 / pi, "parsec parsecs"},
    Unit{Dimension::length, "kpc", si::au * 648000e3 / pi},
    Unit{Dimension::time, "ms", 1e-3, "millisecond milliseconds"},
    Unit{Dimension::time, "Ms", 1e6},
    Unit{Dimension::time, "wk", 7 * si::day, "week weeks"},
    Unit{Dimension::time, "kyr", 1e3 * si::year},
    Unit{Dimension::time, "myr", 1e6 * si::year},
    Unit{Dimension::time, "gyr", 1e9 * si::year},
    Unit{Dimension::mass, "g", 1e-3, "gram grams"},
    Unit{Dimension::mass, "lb", 0.45359237, "lbs pound pounds"},
    Unit{Dimension::speed, "mph", 0.44704},
    Unit{Dimension::angle, "arcmin", 1.0 / 60},
    Unit{Dimension::angle, "arcsec", 1.0 / 3600},
};

/// With plain digits for raised ones, and without the marks that only set the parts apart.
std::string squeezed(std::string_view spelled) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> plain{{{"⁰", "0"},
                                                                                   {"¹", "1"},
                                                                                   {"²", "2"},
                                                                                   {"³", "3"},
                                                                                   {"⁴", "4"},
                                                                                   {"⁵", "5"},
                                                                                   {"⁶", "6"},
                                                                                   {"⁷", "7"},
                                                                                   {"⁸", "8"},
                                                                                   {"⁹", "9"},
                                                                                   {"⁻", "-"},
                                                                                   {"−", "-"},
                                                                                   {"·", ""},
                                                                                   {"⋅", ""},
                                                                                   {"×", "x"},
                                                                                   {"\u00A0", ""}}};
    std::string text;
    while (!spelled.empty()) {
        const std::span signs(plain);
        const auto sign = std::ranges::find_if(
            signs, [&](const auto& pair) { return spelled.starts_with(pair.first); });
        if (sign != signs.end()) {
            // Keeps the 10 of a power apart from its exponent.
            if (text.ends_with("10")) text += 'e';
            text += sign->second;
            spelled.remove_prefix(sign->first.size());
            continue;
        }
        if (text.ends_with("10") && (spelled.starts_with('^') || spelled.starts_with("**")))
            text += 'e';
        const bool hyphen = spelled.size() > 1 && spelled[0] == '-' && spelled[1] >= 'A';
        if (!hyphen && std::string_view(" \t\r\n^*._,(){}[]").find(spelled[0]) == spelled.npos)
            text += spelled[0];
        spelled.remove_prefix(1);
    }
    return text;
}

std::optional<double> size_by_name(std::string_view name, Dimension dimension) {
    const std::string lower = ascii_lowercase(name);
    const bool case_matters = lower == "mm" || lower == "ms";
    const auto is_named = [&](const Unit& unit) {
        return unit.dimension == dimension &&
               (unit.name == name || (unit.name == lower && !case_matters) ||
                fmt::format(" {} ", unit.spellings).find(' ' + lower + ' ') != std::string::npos);
    };
    if (name.empty()) return std::nullopt;
    for (const auto units :
         {std::span<const Unit>(known_units), std::span<const Unit>(rarer_units)}) {
        if (const auto unit = std::ranges::find_if(units, is_named); unit != units.end())
            return unit->size;
    }
    return std::nullopt;
}

/// The time in "/s2", "pers2", "s-2" or "/s/s", raised to that power.
std::optional<double> divisor_in(std::string_view text, bool squared) {
    const std::string lower = ascii_lowercase(text);
    const auto seconds = [](std::string_view name) { return size_by_name(name, Dimension::time); };
    for (const std::string_view over : {"/", "per", "p", ""}) {
        if (!lower.starts_with(over)) continue;
        const std::string_view rest = std::string_view(lower).substr(over.size());
        const std::size_t end = std::min(rest.find_first_of("-12/"), rest.size());
        const auto time = seconds(rest.substr(0, end));
        const std::string_view power = rest.substr(end);
        if (!time) continue;
        // A bare "km_s" can only mean a quotient, where a speed is wanted.
        if (!squared && (power.empty() || (over.empty() && power == "-1"))) return time;
        if (squared && (power == "2" || (over.empty() && power == "-2") ||
                        (power.starts_with('/') && seconds(power.substr(1)) == time)))
            return *time * *time;
    }
    return std::nullopt;
}

/// Speeds, accelerations and GM may join any length to any time.
std::optional<double> size_of_quotient(std::string_view text, Dimension dimension) {
    const bool cubed = dimension == Dimension::gm;
    if (!cubed && dimension != Dimension::speed && dimension != Dimension::acceleration)
        return std::nullopt;
    if (size_by_name(text, Dimension::length)) return std::nullopt;  // "meters" is not meter/s.
    for (std::size_t end = 1; end < text.size(); ++end) {
        const auto length = size_by_name(text.substr(0, end), Dimension::length);
        if (!length || (cubed && text[end] != '3')) continue;
        if (const auto time =
                divisor_in(text.substr(end + (cubed ? 1 : 0)), dimension != Dimension::speed))
            return (cubed ? *length * *length * *length : *length) / *time;
    }
    return std::nullopt;
}

/// Takes a leading "x10^24", "1e6", "1000" or "million" off the squeezed text.
double take_factor(std::string_view& text) {
    const std::string lower = ascii_lowercase(text);
    for (const auto& [word, factor] : {std::pair<std::string_view, double>{"thousand", 1e3},
                                       {"million", 1e6},
                                       {"billion", 1e9}}) {
        if (!lower.starts_with(word)) continue;
        text.remove_prefix(word.size());
        return factor;
    }
    const std::size_t first = lower.starts_with('x') ? 1 : 0;
    std::size_t end = std::min(lower.find_first_not_of("0123456789e+-", first), lower.size());
    if (end > first && lower[end - 1] == 'e') --end;  // Of "earth".
    std::string digits = lower.substr(first, end - first);
    if (digits.starts_with("10e")) {
        digits.erase(1, 1);
    } else if (!digits.starts_with("1e") && digits != "1000" && digits != "1000000") {
        return 1;
    }
    const auto factor = parse_number(digits);
    if (factor) text.remove_prefix(end);
    return factor.value_or(1);
}

struct Typed {
    double number = 0;
    std::string_view unit;
};

/// The longest number in front; the rest is the unit.
std::optional<Typed> split_quantity(std::string_view text) {
    text = trim(text);
    for (std::size_t end = std::min<std::size_t>(text.size(), 100); end > 0; --end) {
        if (const auto number = parse_number(text.substr(0, end)))
            return Typed{*number, trim(text.substr(end))};
    }
    return std::nullopt;
}

double size_or_advice(std::string_view name, Dimension dimension, Units units) {
    if (name.starts_with(',') || name.starts_with('.') || (name[0] >= '0' && name[0] <= '9'))
        throw InputError("write a number with one decimal point and no thousands separator");
    if (dimension == Dimension::none) throw InputError("write a plain number, with no unit");
    if (units == Units::game && dimension != Dimension::angle) {
        throw InputError("write a plain number: only a system with units = \"si\" takes units");
    }
    if (const auto size = unit_size(name, dimension)) return *size;
    throw InputError(fmt::format("write a number, alone or with {}", unit_names(dimension)));
}

}  // namespace

std::optional<double> unit_size(std::string_view spelled, Dimension dimension) {
    if (spelled.size() > 100) return std::nullopt;
    const std::string text = squeezed(spelled);
    std::string_view name = text;
    const double factor = take_factor(name);
    auto size = size_by_name(name, dimension);
    if (!size) size = size_of_quotient(name, dimension);
    return size ? std::optional(factor * *size) : std::nullopt;
}

double parse_quantity(std::string_view text, Dimension dimension, Units units) {
    if (dimension == Dimension::time && looks_like_date(text))
        throw InputError("write a length of time here, and not a date");
    const auto typed = split_quantity(text);
    if (!typed) throw InputError("write a number");
    const double value =
        typed->number * (typed->unit.empty() ? 1 : size_or_advice(typed->unit, dimension, units));
    if (!std::isfinite(value)) throw InputError("write a finite number");
    return value;
}

std::string unit_in(std::string_view quantity) {
    if (looks_like_date(quantity)) return {};
    return std::string(split_quantity(quantity).value_or(Typed{}).unit);
}

std::string limit_as_typed(double limit, Bound bound, std::string_view typed, Dimension dimension) {
    const std::string unit = unit_in(typed);
    const auto size = unit_size(unit, dimension);
    const double exact = limit / size.value_or(1);
    const double inward = bound == Bound::lower ? 1 : -1;
    double shown = round_to_digits(exact, 4);
    if ((shown * size.value_or(1) - limit) * inward < -limit_slack * std::abs(limit)) {
        const double last_digit = std::pow(10, std::floor(std::log10(std::abs(exact))) - 3);
        shown = round_to_digits(shown + inward * last_digit, 4);
    }
    return size ? fmt::format("{:g} {}", shown, unit) : fmt::format("{:g}", shown);
}

PastLimit::PastLimit(const std::string& lead, double limit, Bound bound, Dimension dimension,
                     Units units)
    : InputError(lead + format_quantity(limit, dimension, units)),
      lead_(lead),
      limit_(limit),
      bound_(bound),
      dimension_(dimension) {}

InputError PastLimit::as_typed(std::string_view typed) const {
    const auto quantity = split_quantity(typed);
    if (!quantity || (!quantity->unit.empty() && !unit_size(quantity->unit, dimension_)))
        return InputError(what());
    return InputError(lead_ + limit_as_typed(limit_, bound_, typed, dimension_));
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
