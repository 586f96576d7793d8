#include "simulation/model/measures.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"

namespace nebula {
namespace {

constexpr auto measure_kinds =
    std::to_array<MeasureKind>({{"time", Dimension::time},
                                {"distance", Dimension::length},
                                {"altitude", Dimension::length},
                                {"speed", Dimension::speed},
                                {"kinetic_energy", {}, "J/kg"},
                                {"potential_energy", {}, "J/kg"},
                                {"energy", {}, "J/kg"},
                                {"angular_momentum", {}, "m²/s"},
                                {"swept_area", {}, "m²"},
                                {"semi_major_axis", Dimension::length},
                                {"eccentricity"},
                                {"inclination", Dimension::angle},
                                {"ascending_node", Dimension::angle},
                                {"argument_of_periapsis", Dimension::angle},
                                {"true_anomaly", Dimension::angle},
                                {"mean_anomaly", Dimension::angle},
                                {"period", Dimension::time},
                                {"periapsis", Dimension::length},
                                {"apoapsis", Dimension::length},
                                {"total_kinetic_energy", {}, "J"},
                                {"total_potential_energy", {}, "J"},
                                {"total_energy", {}, "J"},
                                {"total_momentum", {}, "kg m/s"},
                                {"total_angular_momentum", {}, "kg m²/s"}});

}  // namespace

const MeasureKind& kind_of(Measure measure) {
    return measure_kinds.at(static_cast<std::size_t>(measure));
}

Names measure_names() {
    Names names(measure_kinds.size());
    std::ranges::transform(measure_kinds, names.begin(), &MeasureKind::name);
    return names;
}

Measure measure_named(const std::string& name) {
    std::string plain = ascii_lowercase(trim(name));
    std::ranges::replace_if(plain, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    const std::span kinds(measure_kinds);
    const auto found = std::ranges::find(kinds, plain, &MeasureKind::name);
    if (found == kinds.end())
        throw InputError(fmt::format("there is no measure {}; {}", quote(trim(name)),
                                     suggest(plain, measure_names())));
    return static_cast<Measure>(found - kinds.begin());
}

std::string measure_text(double value, Measure measure, Units units) {
    if (!std::isfinite(value)) return "none";
    const MeasureKind& kind = kind_of(measure);
    const std::string text = format_quantity(value, kind.dimension, units);
    return units == Units::si && *kind.unit != '\0' ? text + ' ' + kind.unit : text;
}

Reading::Reading(const State& relative, double mu, double radius) : Reading() {
    using enum Measure;
    Reading& own = *this;
    own[distance] = length(relative.position);
    own[altitude] = own[distance] - radius;
    own[speed] = length(relative.velocity);
    own[kinetic_energy] = length_squared(relative.velocity) / 2;
    own[angular_momentum] = length(cross(relative.position, relative.velocity));
    if (!(mu > 0 && own[distance] > 0)) return;
    own[potential_energy] = -mu / own[distance];
    own[energy] = own[kinetic_energy] + own[potential_energy];
    const Elements conic = to_elements(relative, mu);
    own[semi_major_axis] = conic.semi_major_axis();
    own[eccentricity] = conic.eccentricity;
    own[inclination] = conic.inclination;
    own[ascending_node] = conic.ascending_node;
    own[argument_of_periapsis] = conic.argument_of_periapsis;
    own[true_anomaly] = conic.true_anomaly;
    own[mean_anomaly] = mean_anomaly_of(conic);
    own[period] = conic.period(mu);
    own[periapsis] = conic.periapsis();
    own[apoapsis] = conic.apoapsis();
}

Condition parse_condition(const std::string& text, Units units) {
    const std::size_t sign = text.find_first_of("<>");
    if (sign == text.npos)
        throw InputError(
            fmt::format(R"({} is no condition; write it as "eccentricity < 0.1")", quote(text)));
    const Measure measure = measure_named(text.substr(0, sign));
    if (measure == Measure::swept_area)
        throw InputError("a step cannot wait for swept_area; use time");
    const std::string number = text.substr(sign + (text.substr(sign + 1).starts_with('=') ? 2 : 1));
    try {
        return {measure, text[sign] == '>',
                parse_quantity(number, kind_of(measure).dimension, units)};
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("{} has {}; {}", quote(text), quote(trim(number)), error.what()));
    }
}

}  // namespace nebula
