#include "flight/transfer.h"

#include <algorithm>

#include <fmt/core.h>
#include <glm/mat2x2.hpp>
#include <glm/mat3x2.hpp>
#include <glm/matrix.hpp>

#include "core/math/bisect.h"
#include "core/text.h"
#include "prediction/course.h"

namespace nebula {
namespace {

/// Of the distance from the target's center.
constexpr double tolerance = 1e-6;

struct Pass {
    double time = 0;
    State state;  ///< Relative to the target.
};

/// Turns a first guess into a burn that passes at the altitude.
class Aim {
public:
    Aim(const Simulation& base, const TransferRequest& request, const Departure& guess,
        const Progress& progress)
        : base_(base),
          request_(request),
          guess_(guess),
          progress_(progress),
          gm_(base.system().bodies[request.target].gm),
          periapsis_(base.system().bodies[request.target].radius + request.altitude) {
        const Vec3 inward = normalize(guess.approach);
        const Vec3 across =
            normalize(cross(inward, std::abs(inward.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
        plane_ = {across, cross(inward, across)};
    }

    /// Newton's method on the angular momentum about the target, which unlike the altitude is
    /// smooth even through its center. Of the three parts of the burn it changes as little as it
    /// can.
    std::pair<ManeuverSettings, Pass> refine() {
        Vec3 change = first_change();
        Pass pass = fly(change, true);
        for (int round = 0; round < 40; ++round) {
            if (std::abs(length(pass.state.position) - periapsis_) < tolerance * periapsis_)
                return {maneuver(change), fly(change, false)};
            // It aims at the nearest place on the ring of those that pass at the altitude.
            const Vec2 side = length(momentum(pass)) > 0 ? normalize(momentum(pass)) : Vec2(0, 1);
            const Vec2 miss = miss_of(pass, side);
            const double nudge = 1e-7 * speed_;
            glm::dmat3x2 slopes;
            for (int axis = 0; axis < 3; ++axis)
                slopes[axis] =
                    (miss_of(fly(change + glm::dmat3(nudge)[axis], true), side) - miss) / nudge;
            Vec3 step = transpose(slopes) * (inverse(slopes * transpose(slopes)) * -miss);
            if (!is_finite(step)) break;
            step *= std::min(0.1 * speed_ / length(step), 1.0);
            if (!descend(change, pass, step, side)) break;
        }
        throw Failure("the aim did not settle, since other bodies bend the path too much");
    }

private:
    Vec3 first_change() {
        Simulation run = base_;
        run.advance_to(guess_.time, progress_);
        if (!run.is_alive(request_.ship)) throw Failure(hit_in(run));
        const State state =
            run.state(request_.ship) - run.state(*run.reference_for(request_.ship, {}));
        speed_ = length(state.velocity + guess_.change);
        return guess_.change * frame_axes(ManeuverFrame::velocity, state, {});
    }

    bool descend(Vec3& change, Pass& pass, Vec3 step, const Vec2& side) const {
        for (int halving = 0; halving < 10; ++halving, step /= 2) {
            try {
                const Pass next = fly(change + step, true);
                if (length(miss_of(next, side)) >= length(miss_of(pass, side))) continue;
                change += step;
                pass = next;
                return true;
            } catch (const Canceled&) {
                throw;
            } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): a shorter step may do.
            }
        }
        return false;
    }

    Vec2 momentum(const Pass& pass) const {
        const Vec3 whole = cross(pass.state.position, pass.state.velocity);
        return {dot(whole, plane_[0]), dot(whole, plane_[1])};
    }

    Vec2 miss_of(const Pass& pass, const Vec2& side) const {
        const auto& [r, v] = pass.state;
        const double wanted =
            periapsis_ *
            std::sqrt(std::max(length_squared(v) + 2 * gm_ * (1 / periapsis_ - 1 / length(r)),
                               gm_ / periapsis_));
        const Vec2 flat = momentum(pass);
        return (length(flat) > 0 ? normalize(flat) * length(cross(r, v)) : flat) - side * wanted;
    }

    ManeuverSettings maneuver(const Vec3& change) const {
        return {.ship = base_.name(request_.ship),
                .at = guess_.time,
                .kind = ManeuverKind::vector,
                .delta_v = change,
                .frame = ManeuverFrame::velocity};
    }

    std::string hit_in(const Simulation& run) const {
        return fmt::format("the ship would hit {} at time {}",
                           quote(run.name(run.heir(request_.ship))),
                           format_quantity(run.time(), Dimension::time, run.system().units));
    }

    /// The closest approach about the time of arrival.
    Pass fly(const Vec3& change, bool passes_through) const {
        Simulation run = base_;
        if (passes_through) run.let_ships_pass_through();
        run.add_maneuver({maneuver(change)});
        const std::vector<ManeuverReport> reports = fly_plan(run, request_.ship, progress_);
        if (!reports.back().failure.empty())
            throw Failure("the ship cannot make the burn: " + reports.back().failure);
        const double flight = guess_.arrival - guess_.time;
        run.advance_to(guess_.time + 0.25 * flight, progress_);
        const auto relative = [&](double time) {
            return run.state_at(request_.ship, time) - run.state_at(request_.target, time);
        };
        const auto recedes = [&](double time) {
            return dot(relative(time).position, relative(time).velocity) >= 0;
        };
        std::optional<Pass> best;
        for (std::size_t round = 1; run.time() < guess_.arrival + flight; ++round) {
            if (!run.is_alive(request_.ship)) throw Failure(hit_in(run));
            if (!run.is_alive(request_.target))
                throw Failure("the target is destroyed before the ship gets there");
            const double from = run.time();
            const double to = run.look_ahead(1);
            if (!recedes(from) && recedes(to)) {
                const double time = bisect(from, to, recedes);
                if (!best || length(relative(time).position) < length(best->state.position))
                    best = {time, relative(time)};
                if (time > guess_.arrival ||
                    length(best->state.position) <
                        run.hierarchy().sphere_of_influence(request_.target))
                    break;
            }
            run.advance_to(to);
            if (round % 256 == 0) progress_.report(0);
        }
        if (!best) throw Failure("the ship never comes near the target");
        return *best;
    }

    const Simulation& base_;
    const TransferRequest& request_;
    const Departure& guess_;
    const Progress& progress_;
    double gm_;
    double periapsis_;
    double speed_ = 0;
    std::array<Vec3, 2> plane_{};  ///< Across the approach.
};

void add_capture(Transfer& transfer, const Simulation& base, const TransferRequest& request,
                 const Pass& pass, const Progress& progress) {
    const Body& target = base.system().bodies[request.target];
    transfer.maneuvers.push_back({.ship = base.name(request.ship),
                                  .at = "periapsis",
                                  .delta_v = std::sqrt(target.gm / length(pass.state.position)) -
                                             length(pass.state.velocity),
                                  .relative_to = target.name});
    Simulation run = base;
    for (const ManeuverSettings& maneuver : transfer.maneuvers) run.add_maneuver({maneuver});
    const ManeuverReport capture = fly_plan(run, request.ship, progress).back();
    // Going home, the distance to the target has lesser turns while the ship is still at the moon.
    if (std::abs(capture.time - pass.time) > 1e-6 * (pass.time - transfer.departure))
        transfer.maneuvers.back().at = pass.time;
}

/// `base` is moved on to shortly before the window, from `start` if it is past that.
Transfer aim_in_window(const Simulation& start, Simulation& base, const TransferRequest& request,
                       const WindowSearch& search, const Departure& window,
                       const Progress& progress) {
    // Early enough that the ship's step in hand does not reach the burn, which would change its
    // bits.
    const double near =
        std::max(window.time - 1.5 * search.lead() - 2 * start.system().step, start.time());
    if (base.time() > near) base = start;
    base.advance_to(near, progress.part(0, 0.8));
    const Departure guess = search.sharpen(window, base);
    if (guess.delta_v == HUGE_VAL)
        throw Failure(base.is_alive(request.ship) ? "every way out of its orbit meets the ground"
                                                  : "it is destroyed before it can leave");
    const Progress aiming = progress.part(0.8, 0.8);
    const auto [burn, pass] = Aim(base, request, guess, aiming).refine();
    Transfer transfer{{burn},
                      guess.time,
                      pass.time,
                      length(pass.state.position) - base.system().bodies[request.target].radius,
                      search.porkchop()};
    if (request.capture) add_capture(transfer, base, request, pass, aiming);
    return transfer;
}

}  // namespace

double Transfer::delta_v() const {
    double sum = 0;
    for (const ManeuverSettings& maneuver : maneuvers) sum += *size_of(maneuver);
    return sum;
}

Transfer plan_transfer(Simulation simulation, const TransferRequest& request,
                       const Progress& progress) {
    const Body& ship = simulation.system().bodies[request.ship];
    const std::string name = quote(ship.name);
    if (ship.kind != BodyKind::ship || ship.pinned)
        throw InputError(name +
                         " is no ship that can move; give it kind = \"ship\", and do not pin it");
    if (request.ship == request.target) throw InputError("a ship cannot be its own target");
    const auto still = [&](double share) { return progress.part(share, share); };
    const std::string target = quote(simulation.name(request.target));
    if (simulation.system().bodies[request.target].gm == 0)
        throw InputError(target + " has no gravity, so nothing has a periapsis around it");
    simulation.forget_belts();
    simulation.forget_ships(request.ship);
    fly_plan(simulation, request.ship, still(0));
    if (!simulation.is_alive(request.ship))
        throw Failure(name + " is destroyed before its plan is done");
    if (const auto host = simulation.landed_on(request.ship))
        throw InputError(fmt::format(
            "{} stands on {}; a transfer starts from an orbit, so plan maneuvers that reach one",
            name, quote(simulation.name(*host))));
    if (simulation.system().bodies[request.ship].throttle != Vec3(0))
        throw InputError(
            name + " has its throttle open, which would take it off the path; leave that key out");
    const WindowSearch search(simulation, request, progress.part(0, 0.3));

    const std::optional<double> budget = simulation.lift_budget(request.ship);

    std::string reason;
    std::optional<Transfer> best;
    const std::vector<Departure> windows = search.windows();
    Simulation base = simulation;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        // Other bodies can make a window far dearer than its estimate.
        if (best && windows[i].delta_v > 0.97 * best->delta_v()) continue;
        try {
            Transfer found = aim_in_window(simulation, base, request, search, windows[i],
                                           progress.part(1 - 0.7 / static_cast<double>(i + 1),
                                                         1 - 0.7 / static_cast<double>(i + 2)));
            if (!best || found.delta_v() < best->delta_v()) best = std::move(found);
        } catch (const Canceled&) {
            throw;
        } catch (const Failure& failure) {
            if (reason.empty()) reason = failure.what();
        }
    }
    if (best && budget && best->delta_v() > *budget) {
        const auto speed = [&](double value) {
            return format_quantity(value, Dimension::speed, simulation.system().units);
        };
        throw Failure(
            fmt::format("the cheapest transfer of {} to {} takes {}, and only {} of the budget is "
                        "left; raise its delta_v_budget",
                        name, target, speed(best->delta_v()), speed(*budget)));
    }
    if (best) return std::move(*best);
    throw Failure(fmt::format(
        "no transfer of {} to {} was found: {}; try another window or altitude", name, target,
        reason.empty()
            ? "the target is gone before it could get there, or every arc meets the ground"
            : "in the best window " + reason));
}

std::string describe(const Transfer& transfer, const std::string& target, Units units) {
    const auto time = [&](double value) { return format_quantity(value, Dimension::time, units); };
    const auto speed = [&](double value) {
        return format_quantity(value, Dimension::speed, units);
    };
    std::string text = fmt::format(
        "Leaves at time {} with a burn of {}.\nPasses {} above {} at time {}, after {}.\n",
        time(transfer.departure), speed(*size_of(transfer.maneuvers.front())),
        format_quantity(transfer.altitude, Dimension::length, units), target,
        time(transfer.arrival), time(transfer.arrival - transfer.departure));
    if (transfer.maneuvers.size() > 1)
        text += fmt::format("Brakes there by {} onto a circle, for {} in all.\n",
                            speed(*size_of(transfer.maneuvers.back())), speed(transfer.delta_v()));
    return text;
}

}  // namespace nebula
