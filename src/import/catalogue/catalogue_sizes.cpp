#include "import/catalogue/catalogue_sizes.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/math/portable_math.h"
#include "core/text.h"

namespace nebula {
namespace {

/// Rough fits, with radius as a power of mass: stars on the main sequence, in suns, and rocky and
/// gassy planets, in earths. Giants are all about as large as Jupiter.
constexpr double star_power = 0.8;
constexpr double rocky_power = 0.28;
constexpr double gassy_power = 0.59;
constexpr double heaviest_rocky = 2;

double raised(double base, double power) {
    return portable::exp(power * portable::log(base));
}

double earths_in_jupiter(Dimension dimension) {
    return *unit_size("jupiter", dimension) / *unit_size("earth", dimension);
}

/// Both are in jupiters.
double planet_radius_for(double mass) {
    const double earths = mass * earths_in_jupiter(Dimension::mass);
    const double radius = raised(std::min(earths, heaviest_rocky), rocky_power) *
                          raised(std::max(earths / heaviest_rocky, 1.0), gassy_power);
    return std::min(radius / earths_in_jupiter(Dimension::length), 1.0);
}

double planet_mass_for(double radius) {
    if (radius >= 1) return 1;
    const double earths = radius * earths_in_jupiter(Dimension::length);
    const double largest_rocky = raised(heaviest_rocky, rocky_power);
    return raised(std::min(earths, largest_rocky), 1 / rocky_power) *
           raised(std::max(earths / largest_rocky, 1.0), 1 / gassy_power) /
           earths_in_jupiter(Dimension::mass);
}

/// By Kepler's third law, from the first planet that has both a period and an axis.
std::optional<double> mass_from_orbits(const CatalogueEntry& star) {
    for (const CatalogueEntry& planet : star.planets) {
        const double axis = planet.number("semimajoraxis").value_or(0) * si::au;
        const double period = planet.number("period").value_or(0) * si::day;
        if (!(axis > 0 && period > 0)) continue;
        const double rate = 2 * pi / period;
        return rate * rate * axis * axis * axis / si::gravitational_constant /
               *unit_size("sun", Dimension::mass);
    }
    return std::nullopt;
}

std::optional<double> mass_from_spectrum(const std::string& type) {
    // D is a white dwarf, and L, T and Y are brown dwarfs.
    constexpr std::string_view classes = "OBAFGKMLTYD";
    constexpr std::array masses{25.0, 5.0, 1.9, 1.3, 1.0, 0.7, 0.3, 0.07, 0.04, 0.02, 0.6};
    const std::size_t index = type.empty() ? classes.npos : classes.find(type[0]);
    return index == classes.npos ? std::nullopt : std::optional(masses.at(index));
}

/// The estimate, and what it rests on.
std::pair<double, std::string> estimate_mass(const CatalogueEntry& body) {
    const double radius = body.number("radius").value_or(0);
    if (body.kind == CatalogueEntry::Kind::planet) {
        if (radius > 0) return {planet_mass_for(radius), "estimated from the radius"};
        return {0, "0"};
    }
    if (const auto mass = mass_from_orbits(body))
        return {*mass, "worked out from a planet's period and semi-major axis"};
    if (const auto mass = mass_from_spectrum(body.spectral_type))
        return {*mass, "estimated from the spectral type"};
    // A larger star is more likely swollen than heavy.
    if (radius > 0 && radius < 2)
        return {raised(radius, 1 / star_power), "estimated from the radius"};
    return {1, "the Sun's"};
}

}  // namespace

std::string size_unit_of(const CatalogueEntry& body) {
    return body.kind == CatalogueEntry::Kind::star ? "sun" : "jupiter";
}

std::optional<double> positive_number(const CatalogueEntry& entry, const std::string& tag,
                                      const std::string& name, Assumptions& assumptions) {
    const auto found = entry.numbers.find(tag);
    if (found == entry.numbers.end()) return std::nullopt;
    const auto& [value, low, high] = found->second;
    const double number = entry.number(tag).value_or(low.value_or(high.value_or(0)));
    if (number < 0)
        assumptions.warn("the <" + tag + "> of {} is negative, so it is not used", name);
    if (number <= 0) return std::nullopt;
    if (!value) {
        assumptions.add(fmt::format("the <{}> of {{}} has only {}", tag,
                                    low && high ? "limits, so their middle is used"
                                                : "a limit, so that is used"),
                        name);
    }
    return number;
}

double mass_of(const CatalogueEntry& body, Assumptions& assumptions) {
    const auto [estimate, basis] = estimate_mass(body);
    const auto found = body.numbers.find("mass");
    // An upper limit may be far above anything likely.
    const bool is_under_limit = found != body.numbers.end() && !body.number("mass") &&
                                estimate > 0 && found->second.upper_limit > estimate;
    const auto given =
        is_under_limit ? std::nullopt : positive_number(body, "mass", body.name, assumptions);
    if (!given) {
        assumptions.add("no mass is given for {}, so it is " + basis, body.name);
        return round_to_digits(estimate, 4);
    }
    if (body.mass_is_minimum)
        assumptions.add("the mass of {} is the least that it can be, m sin i", body.name);
    return *given;
}

double radius_of(const CatalogueEntry& body, double mass, double room, Assumptions& assumptions) {
    if (const auto given = positive_number(body, "radius", body.name, assumptions)) return *given;
    const bool is_star = body.kind == CatalogueEntry::Kind::star;
    const double estimate = mass == 0 ? 0
                            : is_star ? raised(mass, star_power)
                                      : planet_radius_for(mass);
    // Pulsars and white dwarfs have planets where an ordinary star would have its surface.
    if (estimate == 0 || estimate * *unit_size(size_unit_of(body), Dimension::length) > room) {
        assumptions.add("no radius is given for {}, so it is 0", body.name);
        return 0;
    }
    assumptions.add("no radius is given for {}, so it is estimated from the mass", body.name);
    return round_to_digits(estimate, 3);
}

}  // namespace nebula
