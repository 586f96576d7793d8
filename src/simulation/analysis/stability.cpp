#include "simulation/analysis/stability.h"

#include <array>

#include "core/work/parallel.h"
#include "gravity/ensemble/lockstep.h"
#include "simulation/analysis/crossing_search.h"
#include "simulation/analysis/escape.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

constexpr double most_samples = 200'000;
constexpr std::size_t crossing_checks = 256;

class Checker {
public:
    Checker(Simulation simulation, const Family& family, double until, double most_ratio)
        : simulation_(std::move(simulation)),
          family_(family),
          start_(simulation_.time()),
          until_(until),
          direction_(until < start_ ? -1 : 1),
          most_ratio_(most_ratio),
          crossings_(family),
          states_(family.size()),
          present_(family.size(), true),
          may_scatter_(family.size()),
          wandered_(family.size()),
          unbound_since_(family.size()) {
        simulation_.forget_belts();
        simulation_.gather_swarms();
        simulation_.check_span(until_);
        for (std::size_t i = 0; i < family.size(); ++i) {
            present_[i] = simulation_.is_alive(i);
            if (simulation_.is_alive(i) && body(i).throttle != Vec3(0))
                simulation_.set_throttle(i, Vec3(0), ManeuverFrame::world);
        }
        report_.bodies.resize(family.size());
        read_states();
        first_ = orbits_;
        for (std::size_t i = 0; i < first_.size(); ++i) {
            if (!first_[i]) continue;
            report_.bodies[i].center = first_[i]->center;
            may_scatter_[i] =
                first_[i]->elements.is_bound() && body(i).kind != BodyKind::ship && !body(i).rogue;
        }
        System now = simulation_.system();
        for (std::size_t i = 0; i < states_.size(); ++i) now.bodies[i].state = states_[i];
        for (const std::size_t i : find_tangle(now)) may_scatter_[i] = false;
    }

    StabilityReport run(Stop stop, const Progress& progress) {
        const std::size_t samples = sample_count();
        for (std::size_t i = 0; i <= samples && (stop == Stop::at_the_end || !has_failed()); ++i) {
            const double share = static_cast<double>(i) / static_cast<double>(samples);
            if (!look_at(i == samples ? until_ : start_ + (until_ - start_) * share, i == samples,
                         i % std::max<std::size_t>(samples / crossing_checks, 1) == 0,
                         progress.item(i, samples + 1)))
                break;
        }
        return finish();
    }

    Simulation& simulation() { return simulation_; }
    bool has_failed() const { return !report_.survived() || !scatterings_.empty(); }

    /// Runs to a time. False if the run cannot go on.
    bool look_at(double time, bool is_last, bool for_crossings, const Progress& progress) {
        if (!advance(time, progress)) return false;
        read_states();
        note_elements(std::abs(time - std::exchange(last_look_, time)));
        find_departures(is_last);
        if (for_crossings) find_crossings(progress.part(1, 1));
        progress.report(1);
        return true;
    }

    StabilityReport finish() {
        add_scatterings();
        std::ranges::stable_sort(report_.failures, {},
                                 [&](const StabilityFailure& f) { return f.time * direction_; });
        for (std::size_t i = 0; i < wandered_.size(); ++i) {
            // Among equals, as on the figure eight, there is no orbit to count.
            const Interval& axis = report_.bodies[i].semi_major_axis;
            const bool erratic = wandered_[i] || (!axis.is_empty() && axis.high > 2 * axis.low);
            if (erratic && present_[i] && !is_light(i))
                report_.bodies[i] = {.center = report_.bodies[i].center};
        }
        report_.reached = simulation_.time();
        report_.energy_error = simulation_.energy_error();
        return std::move(report_);
    }

private:
    const Body& body(std::size_t index) const { return simulation_.system().bodies[index]; }
    bool is_light(std::size_t index) const {
        return nebula::is_light(simulation_.system(), family_, index);
    }

    std::size_t sample_count() const {
        double shortest = HUGE_VAL;
        for (const auto& orbit : first_) {
            if (orbit) shortest = std::min(shortest, orbit->elements.period(orbit->mu));
        }
        // A short run of a crowd should not cost more to look at than to make.
        const double least_samples =
            std::clamp(16000.0 / static_cast<double>(first_.size()), 16.0, 256.0);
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
            report_.failures.push_back(
                {impact.body, impact.other, impact.time,
                 impact.fate == Fate::torn ? Mishap::torn_apart : Mishap::impact});
            present_[impact.body] = false;
        }
        for (const Event& event : simulation_.take_ship_events()) {
            if (event.kind == EventKind::graze)
                report_.failures.push_back({event.body, event.other, event.time, Mishap::graze});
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
                note_scattering(i);
                continue;
            }
            unbound_since_[i].reset();
            BodyHistory& history = report_.bodies[i];
            history.orbits += elapsed / elements.period(orbits_[i]->mu);
            history.semi_major_axis.include(elements.semi_major_axis());
            history.eccentricity.include(elements.eccentricity);
            history.inclination.include(elements.inclination);
            if (history.semi_major_axis.high > most_ratio_ * history.semi_major_axis.low)
                note_scattering(i);
        }
    }

    void note_scattering(std::size_t index) {
        if (!may_scatter_[index]) return;
        may_scatter_[index] = false;
        scatterings_.push_back(
            {index, *family_.host(index), simulation_.time(), Mishap::scattered});
    }

    /// Only for bodies to which nothing else happened, since any other failure says more.
    void add_scatterings() {
        std::vector<bool> failed(states_.size());
        for (const StabilityFailure& failure : report_.failures) failed[failure.body] = true;
        for (const StabilityFailure& scattering : scatterings_) {
            if (!failed[scattering.body]) report_.failures.push_back(scattering);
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
        EscapeJudge judge(simulation_.system(), states_, massive_);
        for (std::size_t i = 0; i < states_.size(); ++i) {
            // A rogue is meant to fly through, and a ship to go from one body to another.
            if (!present_[i] || !family_.host(i) || body(i).rogue || body(i).pinned) continue;
            const bool moon = family_.is_moon(i) && body(i).kind != BodyKind::ship;
            // One of a tight pair may outrun the escape speed, while the two stay where they are.
            const bool swings =
                !family_.guests(i).empty() && orbits_[i] && orbits_[i]->elements.is_bound();
            const bool gone =
                moon ? is_lost(i) : !swings && judge.has_escaped(i, states_[i], direction_);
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

    /// In a crowd, only as often as the run's own work makes up for.
    void find_crossings(const Progress& progress) {
        // The tree takes as long for a body as some two thousand pulls do.
        const std::size_t sources = simulation_.system().gravity == Summation::tree
                                        ? std::min<std::size_t>(massive_.size(), 2000)
                                        : massive_.size();
        const double pulls = static_cast<double>(simulation_.steps_taken()) *
                             static_cast<double>(sources) * static_cast<double>(states_.size()) *
                             (simulation_.system().integrator == Method::adaptive ? 8 : 0.5);
        if (crossings_.work() > 2e7 + pulls) return;
        for (std::size_t i = 0; i < orbits_.size(); ++i) {
            if (!present_[i]) orbits_[i].reset();
        }
        for (const auto& [lighter, heavier] :
             crossings_.run(simulation_.system(), orbits_, progress))
            report_.failures.push_back(
                {lighter, heavier, simulation_.time(), Mishap::orbits_crossing});
    }

    Simulation simulation_;
    const Family& family_;
    double start_;
    double last_look_ = start_;
    double until_;
    double direction_;
    double most_ratio_;
    CrossingSearch crossings_;
    std::vector<State> states_;
    std::vector<std::size_t> massive_;
    std::vector<bool> present_;  ///< It has not been removed, and has not left.
    std::vector<bool> may_scatter_;
    std::vector<StabilityFailure> scatterings_;
    std::vector<bool> wandered_;  ///< Its elements have at some time been unbound.
    std::vector<std::optional<double>> unbound_since_;
    Osculations first_;
    Osculations orbits_;
    StabilityReport report_;
};

}  // namespace

std::string verb_of(Mishap mishap) {
    constexpr std::array verbs{"collided with",
                               "was on its way out of the system of",
                               "was lost by",
                               "has an orbit that crosses that of",
                               "was thrown off its orbit around",
                               "was torn apart by the tides of",
                               "grazed"};
    return verbs.at(static_cast<std::size_t>(mishap));
}

std::string name_of(Mishap mishap) {
    constexpr std::array names{"impact",    "ejection",   "moon lost", "orbits crossing",
                               "scattered", "torn apart", "graze"};
    return names.at(static_cast<std::size_t>(mishap));
}

StabilityReport check_stability(Simulation simulation, const Family& family, double until,
                                Stop stop, const Progress& progress, double most_ratio) {
    return Checker(std::move(simulation), family, until, most_ratio).run(stop, progress);
}

std::vector<StabilityReport> check_together(std::vector<Trial> trials, double until,
                                            std::size_t looks, const Progress& progress,
                                            double most_ratio) {
    if (trials.empty()) return {};
    const double start = trials.front().system.time;
    double step = 0;
    std::vector<Checker> checkers;
    checkers.reserve(trials.size());
    for (auto& [system, family] : trials) {
        if (system.integrator != Method::adaptive) step = std::max(step, system.step);
        system.belts.clear();
        gather_swarms(system);
        Simulation simulation(std::move(system));
        simulation.forget_ships();
        checkers.emplace_back(std::move(simulation), *family, until, most_ratio);
    }
    std::vector<Checker*> going(checkers.size());
    std::ranges::transform(checkers, going.begin(), [](Checker& checker) { return &checker; });
    for (std::size_t look = 0; look <= looks && !going.empty(); ++look) {
        const double share = static_cast<double>(look) / static_cast<double>(looks);
        // A state is quickest to read at the end of a step.
        const double span = (until - start) * share;
        const double time =
            look == looks ? until : start + (step > 0 ? std::trunc(span / step) * step : span);
        const bool shares_lanes = going.front()->simulation().can_share_lanes();
        parallel_for(
            going.size(), shares_lanes ? Lockstep::width : 1,
            [&](std::size_t begin, std::size_t end) {
                const std::span batch = std::span(going).subspan(begin, end - begin);
                std::vector<Simulation*> runs(batch.size());
                std::ranges::transform(batch, runs.begin(),
                                       [](Checker* checker) { return &checker->simulation(); });
                Simulation::hurry_together(runs, time);
                for (Checker*& checker : batch) {
                    if (!checker->look_at(time, look == looks, true, {}) || checker->has_failed())
                        checker = nullptr;
                }
            });
        std::erase(going, nullptr);
        progress.report(share);
    }
    std::vector<StabilityReport> reports(checkers.size());
    std::ranges::transform(checkers, reports.begin(),
                           [](Checker& checker) { return checker.finish(); });
    return reports;
}

}  // namespace nebula
