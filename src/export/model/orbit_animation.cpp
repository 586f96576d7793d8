#include "export/model/orbit_animation.h"

#include <algorithm>
#include <cfloat>

#include <fmt/core.h>

#include "core/work/long_loops.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

constexpr double most_keys = 5e6;

/// A player that blends quaternions along a chord is then off by a tenth of a degree at most.
constexpr double keys_per_turn = 8;

void check_key_count(double keys) {
    if (keys > most_keys)
        throw InputError(fmt::format(
            "the animation would take more than {:.0f} keys; let it end sooner", most_keys));
}

struct AnimationClock {
    double start = 0;
    double until = 0;
    double seconds = 0;

    /// Later than every one of the keys, which single precision may not tell it apart from.
    float next_key(const std::vector<float>& times, double time) const {
        const auto key = static_cast<float>((time - start) / (until - start) * seconds);
        return times.empty() ? key : std::max(key, std::nextafter(times.back(), HUGE_VALF));
    }

    double time_of(float key) const { return start + key / seconds * (until - start); }
};

/// Follows one body and sets a key only when it must. A straight line over a time T, in which the
/// velocity changes by V in all, is nowhere farther than V T / 4 from the path.
class KeySetter {
public:
    KeySetter(const AnimationClock& clock, double scale, double tolerance, const State& first)
        : clock_(clock), scale_(scale), tolerance_(tolerance), time_(clock.start), state_(first) {
        set_key();
    }

    /// How many looks it takes to follow it that far.
    std::size_t looks_until(double time, const State& state) const {
        const double bend = distance(state.velocity, state_.velocity) * (time - time_);
        return static_cast<std::size_t>(std::min(2 * std::sqrt(bend / tolerance_), most_keys)) + 1;
    }

    void reach(double time, const State& state) {
        const double change = distance(state.velocity, state_.velocity);
        if ((change_ + change) * (time - key_time_) / 4 > tolerance_ && time_ > key_time_)
            set_key();
        change_ += change;
        time_ = time;
        state_ = state;
    }

    /// A merger moves the survivor at once.
    void jump(const State& state) {
        if (state.position == state_.position) return reach(time_, state);
        set_key();
        state_ = state;
        set_key();
    }

    void set_key() {
        keys_.times.push_back(clock_.next_key(keys_.times, time_));
        keys_.values.emplace_back(y_up(state_.position) * scale_);
        const double lateness = std::abs(clock_.time_of(keys_.times.back()) - time_);
        rounding_ = std::max(
            rounding_, length(state_.velocity) * lateness + length(state_.position) * FLT_EPSILON);
        if (keys_.times.size() > 1)
            straying_ = std::max(straying_, change_ * (time_ - key_time_) / 4);
        key_time_ = time_;
        change_ = 0;
    }

    const Keys<Vec3f>& keys() const { return keys_; }
    double error() const { return (straying_ + rounding_) * scale_; }

private:
    const AnimationClock& clock_;
    double scale_;
    double tolerance_;
    double time_;
    State state_;
    double key_time_ = 0;
    double change_ = 0;
    double straying_ = 0;
    double rounding_ = 0;
    Keys<Vec3f> keys_;
};

double tolerance_for(const std::vector<Body>& bodies, const Body& body) {
    double nearest = HUGE_VAL;
    for (const Body& other : bodies) {
        const double apart = distance(other.state.position, body.state.position);
        if (apart > 0) nearest = std::min(nearest, apart);
    }
    return 1e-4 * nearest;
}

Keys<glm::quat> spin_keys(const Spin& spin, const AnimationClock& clock, const Progress& progress) {
    Keys<glm::quat> keys;
    if (spin.period == 0) return keys;
    const double steps =
        std::ceil(keys_per_turn * (clock.until - clock.start) / std::abs(spin.period));
    check_key_count(steps);
    for (std::size_t i = 0; i <= static_cast<std::size_t>(steps); ++i) {
        report_seldom(progress, i, static_cast<std::size_t>(steps));
        keys.times.push_back(clock.next_key(
            keys.times, std::lerp(clock.start, clock.until, static_cast<double>(i) / steps)));
        const glm::quat turn(y_up(glm::quat_cast(spin.axes(clock.time_of(keys.times.back())))));
        keys.values.push_back(i > 0 && dot(turn, keys.values.back()) < 0 ? -turn : turn);
    }
    return keys;
}

}  // namespace

AnimationLimits limits_when_sampled(double frames) {
    // The chords of a circle in 64 steps stay within 0.12% of its radius.
    return {frames / 64, frames / keys_per_turn};
}

AnimationSpans animation_spans(const System& system, const AnimationLimits& limits) {
    double longest_orbit = 0;
    double longest_day = 0;
    double limit = HUGE_VAL;
    const auto orbits = osculating_orbits(system);
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        if (const double day = std::abs(system.bodies[i].spin.period); day > 0) {
            longest_day = std::max(longest_day, day);
            limit = std::min(limit, limits.turns * day);
        }
        if (!orbits[i] || !orbits[i]->elements.is_bound() || system.bodies[i].pinned) continue;
        const double period = orbits[i]->elements.period(orbits[i]->mu);
        longest_orbit = std::max(longest_orbit, period);
        limit = std::min(limit, limits.orbits * period);
    }
    return {std::min(longest_orbit > 0 ? longest_orbit : longest_day, limit), limit};
}

OrbitAnimation animate_orbits(Simulation simulation, const Center& origin, double until,
                              double seconds, double scale, const Progress& progress) {
    simulation.check_span(until);
    simulation.forget_belts();
    const AnimationClock clock{simulation.time(), until, seconds};
    const std::vector<Body> bodies = simulation.system().bodies;
    OrbitAnimation made{std::vector<Animation>(bodies.size())};
    const auto state_at = [&](std::size_t body, double time) {
        return simulation.state_at(body, time) - simulation.center_at(origin, time);
    };
    std::vector<KeySetter> setters;
    setters.reserve(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        setters.emplace_back(clock, scale, tolerance_for(bodies, bodies[i]),
                             state_at(i, clock.start));
        made.bodies[i].rotations = spin_keys(bodies[i].spin, clock, progress.part(0, 0));
        progress.report(0);
    }
    for (std::size_t round = 0; simulation.time() < until; ++round) {
        const double from = simulation.time();
        const double done = (from - clock.start) / (until - clock.start);
        const double to = std::min(simulation.look_ahead(1, progress.part(done, done)), until);
        std::size_t keys = 0;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            keys += setters[i].keys().times.size() + made.bodies[i].rotations.times.size();
            if (!simulation.is_alive(i)) continue;
            const State last = state_at(i, to);
            const std::size_t looks = setters[i].looks_until(to, last);
            for (std::size_t look = 1; look < looks; ++look) {
                const double time =
                    std::lerp(from, to, static_cast<double>(look) / static_cast<double>(looks));
                setters[i].reach(time, state_at(i, time));
            }
            setters[i].reach(to, last);
        }
        check_key_count(static_cast<double>(keys));
        simulation.advance_to(to);
        simulation.take_maneuvers();
        for (const Event& impact : simulation.take_impacts()) {
            if (impact.body >= bodies.size()) continue;  // A grain.
            made.bodies[impact.body].vanishes = clock.next_key({0}, impact.time);
            const bool moves_origin =
                includes(origin, impact.body) || includes(origin, impact.other);
            for (std::size_t i = 0; i < bodies.size(); ++i) {
                if (simulation.is_alive(i) && (i == impact.other || moves_origin))
                    setters[i].jump(state_at(i, to));
            }
        }
        if (round % (1 + 256 / bodies.size()) == 0) progress.report(done);
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        setters[i].set_key();
        made.bodies[i].positions = setters[i].keys();
        made.error = std::max(made.error, setters[i].error());
    }
    return made;
}

}  // namespace nebula
