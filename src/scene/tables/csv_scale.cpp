#include "scene/tables/csv_scale.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/fields/units.h"

namespace nebula {
namespace {

/// As shares of a circular orbit's speed. Kilometers taken for meters give 0.03, and with km/s
/// 3e-5.
constexpr double slowest_orbit = 0.05;
constexpr double fastest_orbit = 20;

/// Probes do race past asteroids, but a table's heaviest body is seldom lighter than a ship.
constexpr double lightest_center = 1e8;

}  // namespace

std::optional<std::string> doubt_about_si(const std::string& source,
                                          const std::vector<TableBody>& bodies) {
    for (const TableBody& body : bodies) {
        // Some cell has a unit of its own, or is a mistake.
        if (!std::isfinite(body.gm) || !is_finite(body.state.position + body.state.velocity))
            return std::nullopt;
    }
    const auto center = std::ranges::max_element(bodies, {}, &TableBody::gm);
    if (bodies.size() < 2 || !(center->gm > 0)) return std::nullopt;
    std::vector<double> shares;
    double farthest = 0;
    for (const TableBody& body : bodies) {
        const State relative = body.state - center->state;
        const double distance = length(relative.position);
        const double share = length(relative.velocity) * std::sqrt(distance / center->gm);
        if (share > 0) shares.push_back(share);
        farthest = std::max(farthest, distance);
    }
    std::ranges::sort(shares);
    const double usual = shares.empty() ? 1 : shares[shares.size() / 2];
    const bool too_light = center->gm < lightest_center * si::gravitational_constant;
    const double horizon = 2 * center->gm / (si::speed_of_light * si::speed_of_light);
    std::string sign;
    if (usual < slowest_orbit || (usual > fastest_orbit && too_light)) {
        sign = fmt::format("the bodies move at {:.2g} times the speed of an orbit", usual);
    } else if (farthest > 0 && farthest < horizon) {
        sign = "the bodies are close enough together to be a black hole";
    } else {
        return std::nullopt;
    }
    return fmt::format(
        "{}: these numbers do not look like SI (m, kg and m/s), since {}; give the units in the "
        "header, as in \"mass (Msun)\", \"x (au)\" and "
        "\"vx (au/d)\", or add --set system.units=game",
        source, sign);
}

}  // namespace nebula
