#include "simulation/analysis/safe_orbits.h"

#include <fmt/core.h>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/text.h"
#include "simulation/analysis/run_advice.h"
#include "simulation/model/orbit_settings.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

constexpr std::size_t looks_at_a_cell = 96;

/// Makes the systems with one more body.
class Newcomers {
public:
    Newcomers(SystemSettings settings, System system, const SafetyWish& wish)
        : settings_(std::move(settings)), system_(std::move(system)), wish_(wish) {
        system_.belts.clear();
        gather_swarms(system_);
        std::string name = "the new body";
        while (std::ranges::count(system_.bodies, name, &Body::name) > 0) name += '\'';
        system_.bodies.push_back({.name = name,
                                  .mass = wish.mass,
                                  .gm = wish.mass * system_.gravitational_constant,
                                  .radius = wish.radius});
        settings_.bodies.push_back(
            {.name = name, .orbit = OrbitSettings{.around = names_of(system_, wish.around)}});
    }

    void add_trials(std::size_t cell, std::vector<Trial>& trials) const {
        for (std::size_t copy = 0; copy < wish_.copies; ++copy) {
            Random random(cell, copy);
            const OrbitSettings orbit{
                .semi_major_axis = wish_.axis_at(static_cast<double>(cell % wish_.columns)),
                .eccentricity = wish_.eccentricity_at(cell / wish_.columns),
                .inclination = wish_.inclination,
                .argument_of_periapsis = random.uniform(0, 360),
                .mean_anomaly = random.uniform(0, 360)};
            System system = system_;
            Body& body = system.bodies.back();
            const double mu = orbit_mu(system, wish_.around, body.gm);
            std::vector<Conflict> none;
            body.state =
                center_state(system, wish_.around) + to_state(elements_of(orbit, mu, none), mu);
            suit_integrator(system);
            auto family = std::make_shared<Family>(settings_, system);
            trials.push_back({std::move(system), std::move(family)});
        }
    }

private:
    /// An orbit that the system's own method cannot follow gets a shorter step, or the adaptive
    /// one.
    static void suit_integrator(System& system) {
        for (int halvings = 0; system.integrator != Method::adaptive; ++halvings) {
            const std::vector<Advice> advice = advise(system);
            const bool is_misfit = std::ranges::count(advice, "integrator", &Advice::subject) > 0;
            if (!is_misfit && std::ranges::count(advice, "step " + system.bodies.back().name,
                                                 &Advice::subject) == 0)
                return;
            system.step /= 2;
            if ((is_misfit || halvings == 4) && system.gravity != Summation::tree)
                system.integrator = Method::adaptive;
            if (halvings == 4) return;
        }
    }

    SystemSettings settings_;
    System system_;
    const SafetyWish& wish_;
};

SafetyCell sum_up(std::size_t number, std::span<const StabilityReport> reports, double start) {
    SafetyCell cell{number};
    for (const StabilityReport& report : reports) {
        cell.highest_eccentricity =
            std::max(cell.highest_eccentricity, report.bodies.back().eccentricity.high);
        if (report.survived()) {
            ++cell.survivors;
        } else if (const StabilityFailure& failure = report.failures.front();
                   !cell.failure_time ||
                   std::abs(failure.time - start) < std::abs(*cell.failure_time - start)) {
            cell.failure_time = failure.time;
            cell.failure = name_of(failure.what);
        }
    }
    return cell;
}

}  // namespace

double SafetyWish::axis_at(double column) const {
    const double share = columns > 1 ? column / static_cast<double>(columns - 1) : column;
    return nearest * portable::exp(share * portable::log(farthest / nearest));
}

double SafetyWish::eccentricity_at(std::size_t row) const {
    return rows > 1 ? most_eccentricity * static_cast<double>(row) / static_cast<double>(rows - 1)
                    : most_eccentricity;
}

SafetyWish usual_safety_wish(const System& system, const Family& family, Center around,
                             double until) {
    if (center_gm(system, around) == 0)
        throw InputError(fmt::format("{} has no gravity to orbit by; choose a body with mass",
                                     quote(center_label(system, around))));
    const std::size_t host =
        std::ranges::max(around, {}, [&](std::size_t body) { return system.bodies[body].mass; });
    const Vec3 center = center_state(system, around).position;
    double inside = 0;
    for (const std::size_t body : around)
        inside = std::max(inside, system.bodies[body].radius +
                                      distance(system.bodies[body].state.position, center));
    Interval guests;
    for (const std::size_t guest : family.guests(host)) {
        if (!includes(around, guest) && system.bodies[guest].kind != BodyKind::ship &&
            !system.bodies[guest].rogue)
            guests.include(distance(system.bodies[guest].state.position, center));
    }
    double nearest = guests.is_empty() ? 2 * inside : std::max(1.5 * inside, guests.low / 2);
    double farthest = guests.is_empty() ? 30 * inside : 2 * guests.high;
    if (const auto above = family.host(host)) {
        farthest = hill_radius(distance(system.bodies[*above].state.position, center),
                               center_mass(system, around), system.bodies[*above].mass);
        nearest = std::min(std::max(1.5 * inside, farthest / 30), farthest / 2);
    }
    if (!(nearest > 0)) return {std::move(around), until, 1, 30};
    return {std::move(around), until, round_to_digits(nearest, 2),
            round_to_digits(std::max(farthest, 2 * nearest), 2)};
}

std::vector<SafetyCell> map_safe_orbits(const SystemSettings& settings, const System& system,
                                        const SafetyWish& wish, std::size_t shard,
                                        std::size_t shards, const Progress& progress) {
    const StabilityReport alone =
        check_together({{system, std::make_shared<Family>(settings, system)}}, wish.until,
                       looks_at_a_cell, progress.part(0, 0))
            .front();
    if (!alone.survived()) {
        const StabilityFailure& failure = alone.failures.front();
        throw Failure(
            fmt::format("the system does not survive as it is, so no orbit in it is safe: at time "
                        "{}, {} {} {}; "
                        "fix it first, or choose an earlier end",
                        format_quantity(failure.time, Dimension::time, system.units),
                        quote(system.bodies[failure.body].name), verb_of(failure.what),
                        quote(system.bodies[failure.other].name)));
    }

    std::vector<std::size_t> numbers;
    for (std::size_t cell = shard; cell < wish.cells(); cell += shards) numbers.push_back(cell);
    // Column by column, so that neighbors have the same step and can share their vectors.
    std::ranges::stable_sort(numbers, {}, [&](std::size_t cell) { return cell % wish.columns; });
    const Newcomers newcomers(settings, system, wish);
    const std::size_t wave = 1 + 511 / wish.copies;
    std::vector<SafetyCell> cells;
    for (std::size_t first = 0; first < numbers.size(); first += wave) {
        const std::span own =
            std::span(numbers).subspan(first, std::min(wave, numbers.size() - first));
        std::vector<Trial> trials;
        for (const std::size_t cell : own) newcomers.add_trials(cell, trials);
        const auto total = static_cast<double>(numbers.size());
        const std::vector<StabilityReport> reports =
            check_together(std::move(trials), wish.until, looks_at_a_cell,
                           progress.part(static_cast<double>(first) / total,
                                         static_cast<double>(first + own.size()) / total));
        for (std::size_t i = 0; i < own.size(); ++i)
            cells.push_back(sum_up(own[i], std::span(reports).subspan(i * wish.copies, wish.copies),
                                   system.time));
    }
    std::ranges::sort(cells, {}, &SafetyCell::number);
    return cells;
}

std::vector<Interval> safe_stretches(const SafetyWish& wish, std::span<const SafetyCell> cells) {
    std::vector<Interval> stretches;
    for (std::size_t column = 0; column < wish.columns; ++column) {
        if (cells[column].survivors < wish.copies) continue;
        if (column == 0 || cells[column - 1].survivors < wish.copies) stretches.emplace_back();
        stretches.back().include(wish.axis_at(static_cast<double>(column)));
    }
    return stretches;
}

}  // namespace nebula
