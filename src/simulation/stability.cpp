#include "simulation/stability.h"

#include <array>

#include "orbit/crossing.h"
#include "simulation/escape.h"

namespace nebula {
namespace {

/// Elements describe an orbit only where the body is much lighter than its host.
constexpr double light_share = 0.1;

constexpr double least_samples = 256;
constexpr double most_samples = 200'000;
constexpr std::size_t crossing_checks = 256;

class Checker {
public:
    Checker(Simulation simulation, const Family& family, double until)
        : simulation_(std::move(simulation)),
          family_(family),
          start_(simulation_.time()),
          until_(until),
          direction_(until < start_ ? -1 : 1),
          states_(family.size()),
          present_(family.size(), true),
          crossed_(family.size()),
          wandered_(family.size()),
          unbound_since_(family.size()) {
        simulation_.forget_belts();
        report_.bodies.resize(family.size());
        read_states();
        first_ = orbits_;
    }

    StabilityReport run(Stop stop, const Progress& progress) {
        simulation_.check_span(until_);
        const std::size_t samples = sample_count();
        for (std::size_t i = 0; i <= samples && (stop == Stop::at_the_end || report_.survived());
             ++i) {
            const double before = simulation_.time();
            const double share = static_cast<double>(i) / static_cast<double>(samples);
            if (!advance(i == samples ? until_ : start_ + (until_ - start_) * share,
                         progress.item(i, samples + 1)))
                break;
            read_states();
            note_elements(std::abs(simulation_.time() - before));
            find_departures(i == samples);
            if (i % (samples / crossing_checks) == 0) find_crossings();
            progress.report(share);
        }
        std::ranges::stable_sort(report_.failures, {},
                                 [&](const StabilityFailure& f) { return f.time * direction_; });
        for (std::size_t i = 0; i < wandered_.size(); ++i) {
            // Among equals, as on the figure eight, there is no orbit to count.
            const Interval& axis = report_.bodies[i].semi_major_axis;
            const bool erratic = wandered_[i] || (!axis.is_empty() && axis.high > 2 * axis.low);
            if (erratic && present_[i] && !is_light(i)) report_.bodies[i] = {};
        }
        report_.reached = simulation_.time();
        report_.energy_error = simulation_.energy_error();
        return std::move(report_);
    }

private:
    const Body& body(std::size_t index) const { return simulation_.system().bodies[index]; }
    bool is_light(std::size_t index) const {
        return body(index).mass < light_share * body(*family_.host(index)).mass;
    }

    std::size_t sample_count() const {
        double shortest = HUGE_VAL;
        for (const auto& orbit : first_) {
            if (orbit) shortest = std::min(shortest, orbit->elements.period(orbit->mu));
        }
        // Not a whole number to the orbit, so that the samples do not keep to the same places.
        return static_cast<std::size_t>(
            std::clamp(12.37 * std::abs(until_ - start_) / shortest, least_samples, most_samples));
    }

    bool advance(double time, const Progress& progress) {
        std::optional<Event> meeting;
        try {
            simulation_.advance_to(time, progress);
        } catch (const Singularity& singularity) {
            meeting = singularity.event;
        }
        std::vector<Event> impacts = simulation_.take_impacts();
        if (meeting) impacts.push_back(*meeting);
        for (const Event& impact : impacts) {
            report_.failures.push_back({impact.body, impact.other, impact.time, Mishap::impact});
            present_[impact.body] = false;
        }
        return !meeting;
    }

    void read_states() {
        massive_.clear();
        for (std::size_t i = 0; i < states_.size(); ++i) {
            if (!present_[i]) continue;
            states_[i] = simulation_.state(i);
            if (body(i).mass > 0) massive_.push_back(i);
        }
        orbits_ = family_.orbits(simulation_.system(), states_, present_);
    }

    void note_elements(double elapsed) {
        for (std::size_t i = 0; i < orbits_.size(); ++i) {
            if (!orbits_[i]) continue;
            const Elements& elements = orbits_[i]->elements;
            if (!elements.is_bound()) {
                if (!unbound_since_[i]) unbound_since_[i] = simulation_.time();
                wandered_[i] = true;
                continue;
            }
            unbound_since_[i].reset();
            BodyHistory& history = report_.bodies[i];
            history.orbits += elapsed / elements.period(orbits_[i]->mu);
            history.semi_major_axis.include(elements.semi_major_axis());
            history.eccentricity.include(elements.eccentricity);
            history.inclination.include(elements.inclination);
        }
    }

    /// Twice the Hill radius, where nothing orbits for long; or twice as far as it started.
    bool is_lost(std::size_t moon) const {
        const std::size_t host = *family_.host(moon);
        if (!present_[host]) return true;
        if (!orbits_[moon] || !first_[moon]) return false;
        const std::size_t above = *family_.host(host);
        const double hill = hill_radius(length(states_[host].position - states_[above].position),
                                        body(host).mass + body(moon).mass, body(above).mass);
        return length(orbits_[moon]->state.position) >
               2 * std::max(hill, length(first_[moon]->state.position));
    }

    /// When the run ends before a body has got far, but it is plainly going.
    bool is_leaving(std::size_t index) const {
        if (!unbound_since_[index] || !orbits_[index] || !first_[index]) return false;
        return is_light(index) ? *unbound_since_[index] == start_ || grew(index, 1.5)
                               : grew(index, 4);
    }

    bool grew(std::size_t index, double factor) const {
        return length(orbits_[index]->state.position) >
               factor * length(first_[index]->state.position);
    }

    void find_departures(bool last_chance) {
        for (std::size_t i = 0; i < states_.size(); ++i) {
            // A rogue is meant to fly through, and a ship to go from one body to another.
            if (!present_[i] || !family_.host(i) || body(i).rogue || body(i).pinned) continue;
            const bool moon = family_.is_moon(i) && body(i).kind != BodyKind::ship;
            const bool gone =
                moon ? is_lost(i)
                     : has_escaped(simulation_.system(), states_, massive_, i, direction_);
            const bool ship_from_orbit = family_.is_moon(i) && !moon;
            if (!gone && !(last_chance && !ship_from_orbit && is_leaving(i))) continue;
            std::size_t host = *family_.host(i);
            while (!moon && family_.host(host)) host = *family_.host(host);
            const bool from_host = host == family_.host(i) && present_[host];
            report_.failures.push_back(
                {i, host,
                 from_host ? unbound_since_[i].value_or(simulation_.time()) : simulation_.time(),
                 moon ? Mishap::moon_lost : Mishap::ejection});
            present_[i] = false;
            if (!moon) take_moons_along(report_.failures.back());
        }
    }

    void take_moons_along(StabilityFailure ejection) {
        for (const std::size_t moon : family_.guests(ejection.body)) {
            if (!present_[moon]) continue;
            ejection.body = moon;
            report_.failures.push_back(ejection);
            present_[moon] = false;
            take_moons_along(ejection);
        }
    }

    bool may_cross(std::size_t index) const {
        return present_[index] && orbits_[index] && is_light(index) &&
               body(index).kind != BodyKind::ship && !body(index).rogue;
    }

    void find_crossings() {
        for (const std::size_t heavier : massive_) {
            if (!may_cross(heavier)) continue;
            const std::size_t host = *family_.host(heavier);
            for (const std::size_t i : family_.guests(host)) {
                const bool lighter = outweighs(simulation_.system(), heavier, i);
                if (!lighter || crossed_[i] || !may_cross(i) || !paths_meet(i, heavier, host))
                    continue;
                report_.failures.push_back(
                    {i, heavier, simulation_.time(), Mishap::orbits_crossing});
                crossed_[i] = true;
            }
        }
    }

    bool paths_meet(std::size_t first, std::size_t second, std::size_t host) const {
        const Elements& a = orbits_[first]->elements;
        const Elements& b = orbits_[second]->elements;
        if (!a.is_bound() || !b.is_bound() || a.apoapsis() < b.periapsis() ||
            b.apoapsis() < a.periapsis())
            return false;
        const double hill =
            hill_radius(b.semi_major_axis(), body(first).mass + body(second).mass, body(host).mass);
        // Trojans share a planet's orbit, and keep apart on it.
        const auto herds_both = [&](std::size_t planet) {
            if (!orbits_[planet] || orbits_[planet]->primary != host) return false;
            const double axis = orbits_[planet]->elements.semi_major_axis();
            const double width =
                std::max(hill, hill_radius(std::abs(axis), body(planet).mass, body(host).mass));
            return std::abs(a.semi_major_axis() - axis) < width &&
                   std::abs(b.semi_major_axis() - axis) < width;
        };
        const bool shared =
            std::ranges::any_of(massive_, herds_both) &&
            dot(cross(orbits_[first]->state.position, orbits_[first]->state.velocity),
                cross(orbits_[second]->state.position, orbits_[second]->state.velocity)) > 0;
        return !shared && orbits_cross(a, b, hill + body(first).radius + body(second).radius);
    }

    Simulation simulation_;
    const Family& family_;
    double start_;
    double until_;
    double direction_;
    std::vector<State> states_;
    std::vector<std::size_t> massive_;
    std::vector<bool> present_;  ///< It has not been removed, and has not left.
    std::vector<bool> crossed_;
    std::vector<bool> wandered_;  ///< Its elements have at some time been unbound.
    std::vector<std::optional<double>> unbound_since_;
    std::vector<std::optional<Osculation>> first_;
    std::vector<std::optional<Osculation>> orbits_;
    StabilityReport report_;
};

}  // namespace

std::string verb_of(Mishap mishap) {
    constexpr std::array verbs{"collided with", "was on its way out of the system of",
                               "was lost by", "has an orbit that crosses that of"};
    return verbs.at(static_cast<std::size_t>(mishap));
}

std::string name_of(Mishap mishap) {
    constexpr std::array names{"impact", "ejection", "moon lost", "orbits crossing"};
    return names.at(static_cast<std::size_t>(mishap));
}

StabilityReport check_stability(Simulation simulation, const Family& family, double until,
                                Stop stop, const Progress& progress) {
    return Checker(std::move(simulation), family, until).run(stop, progress);
}

}  // namespace nebula
