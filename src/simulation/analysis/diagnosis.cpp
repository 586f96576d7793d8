#include "simulation/analysis/diagnosis.h"

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/analysis/run_advice.h"

namespace nebula {

bool is_step_at_fault(const System& system, const StabilityReport& report) {
    return system.integrator != Method::adaptive &&
           report.energy_error >= untrustworthy_energy_error && !advise(system).empty();
}

Diagnosis::Diagnosis(const System& system, const Family& family)
    : system_(system), family_(family), advice_(advise(system)) {
    orbits_ = family.orbits(system, states_of(system), std::vector<bool>(family.size(), true));
}

std::string Diagnosis::name(std::size_t body) const {
    return quote(system_.bodies[body].name);
}

std::string Diagnosis::shown(double value, Dimension dimension) const {
    return format_quantity(value, dimension, system_.units);
}

std::string Diagnosis::center_of(std::size_t body) const {
    Names names;
    for (const std::size_t member : orbits_[body]->center) names.push_back(name(member));
    return (names.size() > 1 ? "the moving center of mass of " : "") + list_of(names, "and");
}

const Elements* Diagnosis::ellipse(std::size_t body) const {
    return orbits_[body] && orbits_[body]->elements.is_bound() ? &orbits_[body]->elements : nullptr;
}

std::optional<std::string> Diagnosis::too_fast(std::size_t body) const {
    if (!orbits_[body] || ellipse(body) != nullptr) return std::nullopt;
    const State& state = orbits_[body]->state;
    const double circular = std::sqrt(orbits_[body]->mu / length(state.position));
    return fmt::format(
        "it starts at a speed of {} relative to {}, above the escape speed of {}; a circle takes "
        "{}",
        shown(length(state.velocity), Dimension::speed), center_of(body),
        shown(std::numbers::sqrt2 * circular, Dimension::speed), shown(circular, Dimension::speed));
}

std::optional<std::string> Diagnosis::dips_into_host(std::size_t body) const {
    if (!orbits_[body]) return std::nullopt;
    const auto& [host, mu, state, elements, center, travelers] = *orbits_[body];
    const double touching = system_.bodies[body].radius + system_.bodies[host].radius;
    const double distance = length(state.position);
    if (elements.periapsis() > std::max(touching, 1e-9 * distance)) return std::nullopt;
    return fmt::format(
        "its periapsis is {}, and it touches {} at a distance of {}{}; a circle from where it "
        "starts takes a "
        "sideways speed of {}",
        shown(elements.periapsis()), name(host), shown(touching),
        inside_roche_limit(body) ? ", inside the Roche limit" : "",
        shown(std::sqrt(mu / distance), Dimension::speed));
}

std::optional<std::string> Diagnosis::inside_roche_limit(std::size_t body) const {
    const Body& own = system_.bodies[body];
    if (!orbits_[body] || own.mass == 0 || own.kind == BodyKind::black_hole) return std::nullopt;
    const std::size_t host = orbits_[body]->primary;
    const double limit =
        own.radius * std::cbrt(2 * system_.bodies[host].mass / own.mass);  // For a rigid body.
    if (orbits_[body]->elements.periapsis() >= limit) return std::nullopt;
    return fmt::format("its periapsis of {} is inside the Roche limit of {} around {}",
                       shown(orbits_[body]->elements.periapsis()), shown(limit), name(host));
}

std::optional<std::string> Diagnosis::beyond_hill_sphere(std::size_t body) const {
    if (!family_.is_moon(body) || ellipse(body) == nullptr) return std::nullopt;
    const std::size_t host = *family_.host(body);
    if (!orbits_[host]) return std::nullopt;
    const double hill = hill_radius(orbits_[host]->elements.periapsis(),
                                    system_.bodies[host].mass + system_.bodies[body].mass,
                                    system_.bodies[orbits_[host]->primary].mass);
    const auto momentum = [&](std::size_t i) {
        return cross(orbits_[i]->state.position, orbits_[i]->state.velocity);
    };
    // Prograde moons last to about 0.5 Hill radii and retrograde ones to 0.7 (Shen and Tremaine
    // 2008).
    const double limit = dot(momentum(body), momentum(host)) >= 0 ? 0.5 : 0.7;
    const double share = ellipse(body)->apoapsis() / hill;
    if (share < 0.7 * limit) return std::nullopt;
    return fmt::format(
        "it goes out to {:.0f}% of the radius of the Hill sphere of {}, which is {}; moons are "
        "lost "
        "beyond about {:.0f}%, and are safer within half that",
        100 * share, name(host), shown(hill), 100 * limit);
}

std::optional<std::string> Diagnosis::overlapping(std::size_t body, std::size_t other) const {
    const Elements* a = ellipse(body);
    const Elements* b = ellipse(other);
    if (a == nullptr || b == nullptr || family_.host(body) != family_.host(other) ||
        a->apoapsis() < b->periapsis() || b->apoapsis() < a->periapsis()) {
        return std::nullopt;
    }
    const double spacing =
        std::abs(a->semi_major_axis() - b->semi_major_axis()) / mutual_hill_radius(body, other);
    return fmt::format(
        "its orbit ({} to {}) overlaps that of {} ({} to {}) from the start{}",
        shown(a->periapsis()), shown(a->apoapsis()), name(other), shown(b->periapsis()),
        shown(b->apoapsis()),
        spacing < 10 ? fmt::format(", and they are only {:.1f} mutual Hill radii apart", spacing)
                     : "");
}

double Diagnosis::mutual_hill_radius(std::size_t body, std::size_t other) const {
    return hill_radius((ellipse(body)->semi_major_axis() + ellipse(other)->semi_major_axis()) / 2,
                       system_.bodies[body].mass + system_.bodies[other].mass,
                       system_.bodies[*family_.host(body)].mass);
}

std::optional<std::string> Diagnosis::packed_too_closely(std::size_t body) const {
    if (ellipse(body) == nullptr) return std::nullopt;
    double least = 10;
    std::optional<std::size_t> nearest;
    // In a crowd, the nearest is among those that start at about its own distance.
    const std::vector<std::size_t>& guests = family_.guests(*family_.host(body));
    const auto own = std::ranges::find(guests, body);
    constexpr std::ptrdiff_t neighbors = 16;
    for (const std::size_t other : std::span(own - std::min(own - guests.begin(), neighbors),
                                             own + std::min(guests.end() - own, neighbors))) {
        if (other == body || ellipse(other) == nullptr || system_.bodies[other].mass == 0) continue;
        const double spacing =
            std::abs(ellipse(body)->semi_major_axis() - ellipse(other)->semi_major_axis()) /
            mutual_hill_radius(body, other);
        if (spacing >= least) continue;
        least = spacing;
        nearest = other;
    }
    if (!nearest) return std::nullopt;
    return fmt::format(
        "its orbit is only {:.1f} mutual Hill radii from that of {}; two round orbits need 3.5, "
        "and "
        "several about 10",
        least, name(*nearest));
}

std::optional<std::string> Diagnosis::too_near_a_pair(std::size_t body) const {
    if (ellipse(body) == nullptr || orbits_[body]->center.size() < 2) return std::nullopt;
    const std::size_t companion = orbits_[body]->center.back();
    const double width = ellipse(companion) != nullptr ? ellipse(companion)->apoapsis() : 0;
    if (ellipse(body)->periapsis() >= 3 * width) return std::nullopt;
    return fmt::format(
        "it comes within {} of {}, which are up to {} apart; orbits around a pair last from about "
        "three times that",
        shown(ellipse(body)->periapsis()), center_of(body), shown(width));
}

std::optional<std::string> Diagnosis::coarse_step(std::size_t body) const {
    for (const Advice& advice : advice_) {
        if (advice.subject == "step " + system_.bodies[body].name) return advice.text;
    }
    return std::nullopt;
}

std::string Diagnosis::likely_cause(const StabilityFailure& failure) const {
    const auto [body, other, time, what] = failure;
    if (what == Mishap::impact && system_.bodies[other].rogue)
        return fmt::format("it is in the way of the rogue {}", name(other));
    const Body& one = system_.bodies[body];
    const Body& two = system_.bodies[other];
    if (length(one.state.position - two.state.position) < one.radius + two.radius)
        return "they start inside each other; distances are from center to center";
    if (what == Mishap::torn_apart) {
        const double limit = roche_limit(one.radius, one.mass, two.mass);
        const bool is_own = orbits_[body] && orbits_[body]->primary == other &&
                            orbits_[body]->elements.periapsis() < limit;
        return fmt::format("{} inside the Roche limit of {} around {}",
                           is_own ? fmt::format("its periapsis of {} is",
                                                shown(orbits_[body]->elements.periapsis()))
                                  : "other bodies brought it",
                           shown(limit), name(other));
    }
    if (system_.gravitational_constant == 0)
        return "with no gravity, they start on a collision course";
    if (what == Mishap::ejection && family_.is_moon(body) && one.kind != BodyKind::ship)
        return fmt::format("it goes along with {}", name(*family_.host(body)));
    const bool hit_host = what == Mishap::impact && family_.host(body) == other;
    for (const auto& cause :
         {hit_host ? dips_into_host(body) : std::nullopt, too_fast(body), beyond_hill_sphere(body),
          too_near_a_pair(body), overlapping(body, other), coarse_step(body),
          packed_too_closely(body), hit_host ? inside_roche_limit(body) : std::nullopt}) {
        if (cause) return *cause;
    }
    if (const auto host = family_.host(body);
        family_.is_moon(body) && (packed_too_closely(*host) || dips_into_host(*host))) {
        return fmt::format("the orbit of {} itself does not hold", name(*host));
    }
    return "its starting orbit breaks no rule of thumb, so other bodies changed it, in a close "
           "pass, a merger or a resonance";
}

}  // namespace nebula
