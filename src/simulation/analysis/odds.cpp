#include "simulation/analysis/odds.h"

#include <array>
#include <map>

#include <fmt/core.h>

#include "core/text.h"
#include "core/work/parallel.h"
#include "simulation/swarms/random_draws.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

/// So many copies are in memory at once.
constexpr std::size_t copies_in_a_wave = 256;

/// Well above rounding, and nine powers of ten under where growth ends.
constexpr double twin_spread = 1e-11;

void nudge_guests(const System& first, const Family& family, std::size_t host, double spread,
                  std::size_t copy, System& system) {
    for (const std::size_t guest : family.guests(host)) {
        Body& body = system.bodies[guest];
        const State relative = body.state - first.bodies[host].state;
        Random random(copy, guest);
        const auto error = [&](const Vec3& value) {
            const double size = spread * length(value) * random.uniform();
            return draw_direction(random) * size;
        };
        const State own{error(relative.position), error(relative.velocity)};
        if (!body.pinned)
            body.state =
                body.state + (own + (system.bodies[host].state - first.bodies[host].state));
        nudge_guests(first, family, guest, spread, copy, system);
    }
}

/// Without what is slow to run and pulls on nothing.
Simulation bare_run(System system) {
    system.belts.clear();
    gather_swarms(system);
    Simulation run(std::move(system));
    run.forget_ships();
    return run;
}

}  // namespace

System nudged(System system, const Family& family, double spread, std::size_t copy) {
    const System first = system;
    for (std::size_t root = 0; root < family.size() && copy > 0; ++root) {
        if (!family.host(root)) nudge_guests(first, family, root, spread, copy, system);
    }
    return system;
}

std::size_t usual_copies(const System& system) {
    if (system.bodies.size() > 32 || system.bodies.size() < 2) return 1;
    return bare_run(system).can_share_lanes() ? 17 : 5;
}

std::vector<std::size_t> Odds::failed_copies(double start) const {
    std::vector<std::size_t> failed;
    for (std::size_t copy = 0; copy < failures.size(); ++copy) {
        if (failures[copy]) failed.push_back(copy);
    }
    std::ranges::stable_sort(
        failed, {}, [&](std::size_t copy) { return std::abs(failures[copy]->time - start); });
    return failed;
}

Odds find_odds(const System& system, const Family& family, const StabilityReport& own, double until,
               std::size_t copies, double spread, const Progress& progress) {
    Odds odds{spread};
    const auto note = [&](const StabilityReport& report) {
        odds.failures.push_back(report.survived() ? std::nullopt
                                                  : std::optional(report.failures.front()));
    };
    note(own);
    const auto shared = std::make_shared<Family>(family);
    const auto share = [&](std::size_t done) {
        return static_cast<double>(done) / static_cast<double>(copies + 4);
    };
    for (std::size_t first = 1; first < copies; first += copies_in_a_wave) {
        const std::size_t end = std::min(first + copies_in_a_wave, copies);
        std::vector<Trial> trials;
        for (std::size_t copy = first; copy < end; ++copy)
            trials.push_back({nudged(system, family, spread, copy), shared});
        std::ranges::for_each(check_together(std::move(trials), until, looks_at_a_copy,
                                             progress.part(share(first), share(end))),
                              note);
    }
    odds.chaos_time = find_chaos_time(system, family, until, progress.part(share(copies), 1));
    return odds;
}

std::optional<double> find_chaos_time(const System& system, const Family& family, double until,
                                      const Progress& progress) {
    const double start = system.time;
    const double span = std::abs(until - start);
    std::array runs{bare_run(system), bare_run(nudged(system, family, twin_spread, 1))};
    const auto relative = [&](const Simulation& run, std::size_t body) {
        return run.state(body) - run.state(*family.host(body));
    };
    std::vector<std::pair<std::size_t, double>> sizes;
    double rate = 0;  // Of the quickest orbit, in radians.
    for (std::size_t body = 0; body < family.size(); ++body) {
        if (!family.host(body) || !runs[0].is_alive(body)) continue;
        const auto [position, velocity] = relative(runs[0], body);
        sizes.emplace_back(body, length(position));
        rate = std::max(rate, length(velocity) / length(position));
    }

    double gap = twin_spread;
    double elapsed = 0;
    std::optional<std::pair<double, double>> onset;
    const double first_look = std::min(1 / rate, span / 1000);
    while (elapsed < span && gap < 1e-2) {
        const double next = std::min(std::max(1.04 * elapsed, elapsed + first_look), span);
        const double time = until > start ? start + next : start - next;
        try {
            parallel_for(runs.size(), 1,
                         [&](std::size_t i, std::size_t /*end*/) { runs.at(i).advance_to(time); });
        } catch (const Singularity&) {
            break;
        }
        if (!runs[0].take_impacts().empty() || !runs[1].take_impacts().empty()) break;
        elapsed = next;
        for (const auto& [body, size] : sizes) {
            const Vec3 place = relative(runs[0], body).position;
            gap = std::max(gap, distance(place, relative(runs[1], body).position) /
                                    std::max(size, length(place)));
        }
        // Without chaos, the gap grows in proportion to the time.
        if (gap < 30 * twin_spread * (1 + rate * elapsed)) {
            onset.reset();
        } else if (!onset) {
            onset = {elapsed, gap};
        }
        progress.report(elapsed / span);
    }
    if (!onset || gap < 30 * onset->second) return std::nullopt;
    return (elapsed - onset->first) / portable::log(gap / onset->second);
}

std::string describe(const Odds& odds, const System& system, double until) {
    const auto shown = [&](double time) {
        return format_quantity(round_to_digits(time, 3), Dimension::time, system.units);
    };
    const std::size_t copies = odds.failures.size();
    std::string text = fmt::format(
        "Odds: {} of {} copies survived ({:.0f}%). They differ by up to {:g}% in positions and "
        "velocities.\n",
        odds.survivors(), copies,
        100.0 * static_cast<double>(odds.survivors()) / static_cast<double>(copies),
        100 * odds.spread);
    if (const std::vector<std::size_t> failed = odds.failed_copies(system.time); !failed.empty()) {
        text +=
            fmt::format("The first failed at time {}", shown(odds.failures[failed.front()]->time));
        if (2 * failed.size() >= copies)
            text += fmt::format(", and half had failed by {}",
                                shown(odds.failures[failed[(copies - 1) / 2]]->time));
        std::map<std::tuple<std::size_t, Mishap, std::size_t>, std::size_t> counts;
        for (const std::size_t copy : failed) {
            const StabilityFailure& failure = *odds.failures[copy];
            ++counts[{failure.body, failure.what, failure.other}];
        }
        const auto& [mishap, count] =
            *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
        const auto& [body, what, other] = mishap;
        text +=
            fmt::format(". In {} of them, {} {} {}.\n", count, printable(system.bodies[body].name),
                        verb_of(what), printable(system.bodies[other].name));
    }
    return text +
           (odds.chaos_time
                ? fmt::format("Chaos time: about {}. A tiny difference grows 2.7 times in each "
                              "such span.\n",
                              shown(round_to_digits(*odds.chaos_time, 2)))
                : fmt::format("Chaos time: no chaos showed by time {}.\n",
                              shown(odds.failures.front() ? odds.failures.front()->time : until)));
}

}  // namespace nebula
