#include "simulation/analysis/orbit_fix.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>
#include "core/math/portable_math.h"
#include "core/text.h"
#include "simulation/analysis/odds.h"

namespace nebula {
namespace {

constexpr int max_trials = 600;
/// Stricter than the check, which looks only now and then and so misses an orbit's extremes.
constexpr double most_trial_ratio = 1.25;

struct Shape {
    double axis = 0;
    double eccentricity = 0;
    auto operator<=>(const Shape&) const = default;
};

/// The new shapes of the orbits that change.
using Plan = std::map<std::size_t, Shape>;

/// Rounded as a person would type it. It is the rounded orbit that gets checked.
Shape tidy(double axis, double eccentricity) {
    return {round_to_digits(axis, 4), std::min(std::round(eccentricity * 1000) / 1000, 0.99)};
}

class Search {
public:
    Search(const SystemSettings& settings, double until, double margin, const Progress& progress)
        : settings_(settings),
          system_(build_system(settings)),
          family_(settings, system_),
          until_(until),
          margin_(margin),
          progress_(progress),
          conics_(system_.bodies.size()),
          centers_(conics_.size()) {
        settings_.resume.reset();
        const std::vector<State> states = states_of(system_);
        const auto jacobi = family_.orbits(system_, states, std::vector<bool>(states.size(), true));
        for (std::size_t i = 0; i < conics_.size(); ++i) {
            if (!jacobi[i]) continue;
            centers_[i] = jacobi[i]->center;
            const double mu = orbit_mu(system_, centers_[i], system_.bodies[i].gm);
            if (mu > 0)
                conics_[i] = to_elements(states[i] - center_state(system_, centers_[i]), mu);
        }
    }

    std::optional<Fix> run() {
        std::optional<Plan> best = mend_one_failure_at_a_time();
        for (const Plan& plan : spread_out_plans()) {
            if ((!best || cost(plan) < cost(*best)) && !trial(plan, true)) best = plan;
        }
        if (!best) return std::nullopt;
        trim(*best);
        Fix fix{.settings = apply(*best), .margin = margin_};
        for (const auto& [body, shape] : *best) {
            fix.changes.push_back({body, centers_[body], *conics_[body], reshaped(body, shape)});
        }
        return fix;
    }

private:
    /// An open orbit has no size, so its distance stands in.
    Shape first_shape(std::size_t body) const {
        const Elements& conic = *conics_[body];
        const double distance = length(system_.bodies[body].state.position -
                                       center_state(system_, centers_[body]).position);
        return {conic.is_bound() ? conic.semi_major_axis() : distance,
                std::min(conic.eccentricity, 1.0)};
    }

    Shape shape_in(const Plan& plan, std::size_t body) const {
        return plan.contains(body) ? plan.at(body) : first_shape(body);
    }

    double cost(const Plan& plan) const {
        double sum = 0;
        for (const auto& [body, shape] : plan) {
            const Shape first = first_shape(body);
            sum += (std::abs(portable::log(shape.axis / first.axis)) +
                    std::abs(shape.eccentricity - first.eccentricity)) *
                   static_cast<double>(1 + family_.guests(body).size());
        }
        return sum;
    }

    Elements reshaped(std::size_t body, const Shape& shape) const {
        Elements conic = *conics_[body];
        conic.radial.reset();
        conic.parabolic = false;
        conic.eccentricity = shape.eccentricity;
        conic.semi_latus_rectum = shape.axis * (1 - shape.eccentricity * shape.eccentricity);
        return conic;
    }

    void set_orbit(BodySettings& given, std::size_t body, const Shape& shape) const {
        const Names center = names_of(system_, centers_[body]);
        if (!given.orbit || !std::ranges::is_permutation(given.orbit->around, center)) {
            const Elements& conic = *conics_[body];
            const auto angle = [](double value) {
                return std::fmod(std::round(value * 100) / 100, 360);
            };
            given.orbit = {.around = center,
                           .inclination = angle(conic.inclination),
                           .ascending_node = angle(conic.ascending_node),
                           .argument_of_periapsis = angle(conic.argument_of_periapsis),
                           .true_anomaly = angle(conic.true_anomaly)};
        }
        OrbitSettings& orbit = *given.orbit;
        orbit.period = orbit.periapsis = orbit.apoapsis = std::nullopt;
        orbit.semi_major_axis = shape.axis;
        if (orbit.eccentricity || shape.eccentricity > 0) orbit.eccentricity = shape.eccentricity;
        given.position = given.velocity = std::nullopt;
        given.landed.reset();
    }

    SystemSettings apply(const Plan& plan) const {
        SystemSettings changed = settings_;
        for (const auto& [body, shape] : plan) set_orbit(changed.bodies[body], body, shape);
        for (const auto& [body, shape] : plan) {
            const auto moves_too = [&, moved = body](const auto& other) {
                return family_.descends_from(moved, other.first);
            };
            if (std::ranges::none_of(plan, moves_too)) carry_guests(body, changed);
        }
        return changed;
    }

    /// Moons that are given by their positions have to be moved with their host.
    void carry_guests(std::size_t host, SystemSettings& changed) const {
        if (family_.guests(host).empty()) return;
        std::vector<Conflict> for_now;
        const State shift =
            build_system(changed, for_now).bodies[host].state - system_.bodies[host].state;
        for (const std::size_t guest : family_.guests(host)) {
            if (!changed.bodies[guest].orbit && !system_.bodies[guest].pinned) {
                changed.bodies[guest].position =
                    system_.bodies[guest].state.position + shift.position;
                changed.bodies[guest].velocity =
                    system_.bodies[guest].state.velocity + shift.velocity;
            }
            carry_guests(guest, changed);
        }
    }

    /// The first failure with this plan, or nothing if the system survives.
    std::optional<StabilityFailure> trial(const Plan& plan, bool beyond_budget = false) {
        if (const auto known = tried_.find(plan); known != tried_.end()) return known->second;
        std::optional<StabilityFailure> failure = StabilityFailure{.time = -direction() * HUGE_VAL};
        if (std::ssize(tried_) >= max_trials && !beyond_budget) return failure;
        try {
            const SystemSettings changed = apply(plan);
            System system = build_system(changed);
            system.belts.clear();
            const Family family(changed, system);
            const double done = 1 - 1 / (1 + static_cast<double>(tried_.size()) / 40);
            const StabilityReport report = check_stability(
                Simulation(system), family, until_, Stop::at_first_failure,
                progress_.part(done, done), plan.empty() ? scatter_ratio : most_trial_ratio);
            // Among equals an orbit may wander without a failure, which is no fix.
            const auto has_orbit = [&](const auto& change) {
                return !report.bodies[change.first].semi_major_axis.is_empty();
            };
            if (!report.survived()) {
                failure = report.failures.front();
            } else if (report.energy_error < untrustworthy_energy_error &&
                       std::ranges::all_of(plan, has_orbit)) {
                failure =
                    margin_ > 0 ? failure_nearby(plan, progress_.part(done, done)) : std::nullopt;
            }
        } catch (const InputError&) {
            // Such as two bodies at one position: this plan is no good, and others may be.
            failure->what = Mishap::impact;
        } catch (const Canceled&) {
            throw;
        } catch (const Failure&) {
            failure->what = Mishap::impact;  // Likewise one that cannot be simulated.
        }
        return tried_[plan] = failure;
    }

    /// The first among copies of this plan, whose changed orbits are off by up to the margin.
    std::optional<StabilityFailure> failure_nearby(const Plan& plan,
                                                   const Progress& progress) const {
        constexpr std::array offsets{1.0, -1.0, 0.5, -0.5, 1.0, -1.0, 0.25, -0.25};
        std::vector<Trial> trials;
        for (std::size_t copy = 0; copy < offsets.size(); ++copy) {
            Plan varied = plan;
            double sign = 1;  // The later copies move neighbors toward and away from each other.
            for (auto& [body, shape] : varied) {
                shape.axis *= 1 + margin_ * offsets.at(copy) * sign;
                if (copy >= offsets.size() / 2) sign = -sign;
            }
            const SystemSettings changed = apply(varied);
            const System system = build_system(changed);
            const auto family = std::make_shared<Family>(changed, system);
            trials.push_back({nudged(system, *family, usual_spread, copy + 1), family});
        }
        std::optional<StabilityFailure> first;
        for (const StabilityReport& report :
             check_together(std::move(trials), until_, looks_at_a_copy, progress)) {
            if (!report.survived() &&
                (!first || report.failures.front().time * direction() < first->time * direction()))
                first = report.failures.front();
        }
        return first;
    }

    double direction() const { return until_ < system_.time ? -1 : 1; }

    /// The two bodies, their hosts, and their neighbors on either side.
    std::set<std::size_t> suspects(const StabilityFailure& failure) const {
        std::set<std::size_t> found{failure.body, failure.other};
        if (const auto host = family_.host(failure.body);
            host && failure.what != Mishap::orbits_crossing) {
            found.insert(*host);
            const auto& guests = family_.guests(*host);
            const auto place = std::ranges::find(guests, failure.body);
            if (place != guests.begin()) found.insert(*(place - 1));
            if (place + 1 != guests.end()) found.insert(*(place + 1));
        }
        std::erase_if(
            found, [&](std::size_t body) { return !conics_[body] || system_.bodies[body].rogue; });
        return found;
    }

    /// Each changes one suspect's orbit; cheapest first.
    std::vector<Plan> variations(const Plan& plan, const StabilityFailure& failure) const {
        std::set<Plan> plans;
        for (const std::size_t body : suspects(failure)) {
            const Shape now = shape_in(plan, body);
            for (const double factor :
                 {1.0, 1.03, 1.07, 1.15, 1.3, 1.5, 1.8, 2.3, 3.0, 5.0, 10.0}) {
                for (const double roundness : {1.0, 0.85, 0.6, 0.3, 0.0}) {
                    // Slightly rounder than nearly round is the same orbit again.
                    if (roundness > 0 && roundness < 1 && now.eccentricity < 0.1) continue;
                    for (const double axis : {now.axis * factor, now.axis / factor}) {
                        Plan varied = plan;
                        varied[body] = tidy(axis, now.eccentricity * roundness);
                        if (factor != 1 || roundness * now.eccentricity != now.eccentricity)
                            plans.insert(varied);
                    }
                }
            }
        }
        std::vector<Plan> sorted(plans.begin(), plans.end());
        std::ranges::stable_sort(sorted, {}, [&](const Plan& each) { return cost(each); });
        return sorted;
    }

    /// Takes the cheapest variation that survives, or that leaves only other bodies in trouble; or
    /// else the one that lasts longest.
    std::optional<Plan> mend_one_failure_at_a_time() {
        Plan plan;
        for (std::optional<StabilityFailure> failure = trial(plan); failure;
             failure = trial(plan)) {
            std::optional<Plan> better;
            double latest = failure->time * direction();
            for (const Plan& varied : variations(plan, *failure)) {
                const auto next = trial(varied);
                if (next && next->time * direction() < failure->time * direction()) continue;
                if (!next || is_unrelated(*next, *failure, varied)) {
                    better = varied;
                    break;
                }
                if (next->time * direction() <= latest) continue;
                latest = next->time * direction();
                better = varied;
            }
            if (!better) return std::nullopt;
            plan = *better;
        }
        return plan;
    }

    bool is_unrelated(const StabilityFailure& next, const StabilityFailure& last,
                      const Plan& plan) const {
        const auto touched = [&](std::size_t body) {
            return body == last.body || plan.contains(body);
        };
        return next.body != last.other && !touched(next.body) &&
               (!touched(next.other) || family_.host(next.body) == next.other);
    }

    /// For crowded systems, where no one change helps: every orbit at least so many mutual Hill
    /// radii outside the last, and every moon well inside its planet's Hill sphere.
    std::vector<Plan> spread_out_plans() const {
        std::vector<Plan> plans;
        for (const double roundest : {1.0, 0.1, 0.0}) {
            for (const double spacing : {4.0, 5.0, 6.0, 8.0, 10.0, 13.0}) {
                Plan plan;
                for (std::size_t root = 0; root < conics_.size(); ++root) {
                    if (!family_.host(root)) spread_guests(root, HUGE_VAL, spacing, roundest, plan);
                }
                plans.push_back(plan);
            }
        }
        std::ranges::stable_sort(plans, {}, [&](const Plan& each) { return cost(each); });
        return plans;
    }

    void spread_guests(std::size_t host, double room, double spacing, double roundest,
                       Plan& plan) const {
        std::vector<std::size_t> guests = family_.guests(host);
        std::erase_if(guests,
                      [&](std::size_t i) { return !conics_[i] || system_.bodies[i].rogue; });
        std::ranges::stable_sort(guests, {}, [&](std::size_t i) { return first_shape(i).axis; });
        const Body& center = system_.bodies[host];
        const double shrink =
            guests.empty() ? 1 : std::min(1.0, room / first_shape(guests.back()).axis);
        double clear = 1.2 * center.radius;
        double inner_mass = 0;
        for (const std::size_t guest : guests) {
            const Body& body = system_.bodies[guest];
            const Shape first = first_shape(guest);
            const double e = first.eccentricity < 0.99 ? std::min(first.eccentricity, roundest) : 0;
            const double gap =
                guest == guests.front()
                    ? 0
                    : spacing * hill_radius(0.5, inner_mass + body.mass, center.mass);
            const double least =
                (clear + 1.2 * body.radius) * (1 + gap) / std::max(1 - gap, 0.2) / (1 - e);
            const double axis = std::max(first.axis * shrink, least);
            if (axis != first.axis || e != first.eccentricity) plan[guest] = tidy(axis, e);
            spread_guests(guest,
                          hill_radius(axis * (1 - e), body.mass, center.mass) * 1.6 / spacing,
                          spacing, roundest, plan);
            clear = axis * (1 + e) + body.radius;
            inner_mass = body.mass;
        }
    }

    /// Takes back each change, or as much of it as a few halvings allow.
    void trim(Plan& plan) {
        for (const auto& [body, shape] : Plan(plan)) {
            Plan without = plan;
            without.erase(body);
            if (!trial(without, true)) {
                plan = without;
                continue;
            }
            const Shape first = first_shape(body);
            double too_little = 0;
            double enough = 1;
            for (int round = 0; round < 3; ++round) {
                const double share = (too_little + enough) / 2;
                Plan less = plan;
                less[body] = tidy(std::lerp(first.axis, shape.axis, share),
                                  std::lerp(first.eccentricity, shape.eccentricity, share));
                const bool survives = !trial(less, true);
                (survives ? enough : too_little) = share;
                if (survives) plan = less;
            }
        }
    }

    SystemSettings settings_;
    System system_;
    Family family_;
    double until_;
    double margin_;
    const Progress& progress_;
    std::vector<std::optional<Elements>> conics_;  ///< For bodies that can be moved.
    std::vector<Center> centers_;                  ///< What those go around.
    std::map<Plan, std::optional<StabilityFailure>> tried_;
};

}  // namespace

std::optional<Fix> find_fix(const SystemSettings& settings, double until, const Progress& progress,
                            double margin) {
    auto fix = Search(settings, until, margin, progress).run();
    return fix || margin == 0 ? fix : Search(settings, until, 0, progress.part(1, 1)).run();
}

std::string describe_margin(const Fix& fix) {
    return fix.margin > 0
               ? fmt::format("So did 8 copies with those orbits up to {:g}% larger or smaller.",
                             100 * fix.margin)
               : "That is just enough for this span, with no margin.";
}

std::string describe(const OrbitChange& change, Units units, std::string_view arrow) {
    const auto size = [&](const Elements& conic) {
        return conic.is_bound() ? format_quantity(conic.semi_major_axis(), Dimension::length, units)
                                : "unbound";
    };
    std::string text =
        fmt::format("semi-major axis {} {} {}", size(change.before), arrow, size(change.after));
    if (std::abs(change.after.eccentricity - change.before.eccentricity) >= 5e-4)
        text += fmt::format(", eccentricity {:.3f} {} {:.3f}", change.before.eccentricity, arrow,
                            change.after.eccentricity);
    return text;
}

}  // namespace nebula
