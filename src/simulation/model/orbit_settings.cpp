#include "simulation/model/orbit_settings.h"

#include <fmt/core.h>

#include "core/math/portable_math.h"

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
    if (orbit.mean_anomaly && e == 1) {
        return complain({"mean_anomaly"}, "a parabola has no mean anomaly; give true_anomaly");
    }
    const bool by_time = orbit.mean_anomaly && !std::isnan(*orbit.mean_anomaly + e);
    const double anomaly = by_time              ? true_anomaly_for(*orbit.mean_anomaly, e)
                           : orbit.mean_anomaly ? NAN
                                                : orbit.true_anomaly.value_or(0);
    if (1 + e * portable::sin_cos_degrees(anomaly).cos <= 0) {
        if (by_time)
            return complain(
                {"mean_anomaly"},
                "this is too far out along the open orbit; choose a smaller mean_anomaly");
        return complain(
            {"true_anomaly"},
            fmt::format("this open orbit never reaches a true_anomaly of {}; choose one "
                        "within {:.4g} degrees of 0",
                        anomaly, std::acos(-1 / e) / degree));
    }
    return {.semi_latus_rectum = orbit.periapsis.value_or(a * (1 - e)) * (1 + e),
            .eccentricity = e,
            .inclination = orbit.inclination,
            .ascending_node = orbit.ascending_node,
            .argument_of_periapsis = orbit.argument_of_periapsis,
            .true_anomaly = anomaly};
}

}  // namespace nebula
