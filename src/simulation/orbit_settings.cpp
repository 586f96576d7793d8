#include "simulation/orbit_settings.h"

#include <fmt/core.h>

#include "core/portable_math.h"

namespace nebula {

Elements elements_of(const OrbitSettings& orbit, double mu, std::vector<Conflict>& conflicts) {
    const auto complain = [&](KeyPath path, std::string message) {
        conflicts.push_back({std::move(path), std::move(message)});
        return Elements{};
    };
    if (!orbit.semi_major_axis && !orbit.period && !orbit.periapsis) {
        return complain({}, "this orbit has no size; give semi_major_axis, period or periapsis");
    }
    const double a = orbit.period ? semi_major_axis_for_period(*orbit.period, mu)
                                  : orbit.semi_major_axis.value_or(NAN);
    double e = orbit.eccentricity.value_or(0);
    if (orbit.apoapsis) {
        const double far = *orbit.apoapsis;
        e = orbit.periapsis ? (far - *orbit.periapsis) / (far + *orbit.periapsis) : far / a - 1;
        if (e < 0 || e >= 1) {
            return complain(
                {"apoapsis"},
                fmt::format("apoapsis is {}; choose one {}", far,
                            orbit.periapsis ? "of at least the periapsis"
                                            : "from the semi-major axis to under twice that"));
        }
    }
    if (a > 0 && e >= 1) {
        return complain(
            {"eccentricity"},
            fmt::format("eccentricity is {}, an escape; choose one below 1, or give the "
                        "size as periapsis",
                        e));
    }
    if (a == 0 || (a < 0 && e <= 1)) {
        return complain({"semi_major_axis"},
                        fmt::format("semi_major_axis is {}; choose one above 0, or below 0 with an "
                                    "eccentricity above 1",
                                    a));
    }
    if (1 + e * portable::sin_cos_degrees(orbit.true_anomaly).cos <= 0) {
        return complain(
            {"true_anomaly"},
            fmt::format("this open orbit never reaches a true_anomaly of {}; choose one "
                        "within {:.4g} degrees of 0",
                        orbit.true_anomaly, std::acos(-1 / e) / degree));
    }
    return {.semi_latus_rectum = orbit.periapsis.value_or(a * (1 - e)) * (1 + e),
            .eccentricity = e,
            .inclination = orbit.inclination,
            .ascending_node = orbit.ascending_node,
            .argument_of_periapsis = orbit.argument_of_periapsis,
            .true_anomaly = orbit.true_anomaly};
}

}  // namespace nebula
