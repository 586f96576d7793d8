#pragma once

#include <array>

#include "orbit/elements.h"
#include "simulation/model/system_settings.h"

namespace nebula {

/// Those of a body are about what it goes around, and for a unit of its mass. Totals are the
/// system's.
enum class Measure {
    time,
    distance,
    altitude,
    speed,
    kinetic_energy,
    potential_energy,
    energy,
    angular_momentum,
    swept_area,
    semi_major_axis,
    eccentricity,
    inclination,
    ascending_node,
    argument_of_periapsis,
    true_anomaly,
    mean_anomaly,
    period,
    periapsis,
    apoapsis,
    total_kinetic_energy,
    total_potential_energy,
    total_energy,
    total_momentum,
    total_angular_momentum
};

struct MeasureKind {
    const char* name;
    Dimension dimension = Dimension::none;
    const char* unit = "";  ///< In SI, where it has no Dimension.
};

const MeasureKind& kind_of(Measure measure);
Names measure_names();
/// Throws InputError, with the nearest name.
Measure measure_named(const std::string& name);

inline bool is_total(Measure measure) {
    return measure >= Measure::total_kinetic_energy;
}

/// For people, with its unit.
std::string measure_text(double value, Measure measure, Units units);

/// Every measure at one time. Those that have no value are NaN.
class Reading {
public:
    Reading() { values_.fill(NAN); }
    /// Of a body with this state relative to its center, which has this radius. `mu` may be 0.
    Reading(const State& relative, double mu, double radius);

    double& operator[](Measure measure) { return values_[static_cast<std::size_t>(measure)]; }
    double operator[](Measure measure) const { return values_[static_cast<std::size_t>(measure)]; }

private:
    std::array<double, static_cast<std::size_t>(Measure::total_angular_momentum) + 1> values_{};
};

/// As "eccentricity < 0.1", or "apoapsis > 40000 km".
struct Condition {
    Measure measure = Measure::time;
    bool is_above = true;
    double value = 0;

    bool holds_for(const Reading& reading) const {
        return is_above ? reading[measure] > value : reading[measure] < value;
    }
};

/// Throws InputError.
Condition parse_condition(const std::string& text, Units units);

}  // namespace nebula
