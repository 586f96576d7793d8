// Running copies of a system together.
#include "gravity/ensemble/lockstep.h"
#include "simulation/run/simulation.h"

namespace nebula {
namespace {

/// Fewer do not pay for filling the lanes.
constexpr double least_lane_steps = 4;

}  // namespace

bool Simulation::can_share_lanes() const {
    const bool is_bare = ships_.empty() && system_.swarms.empty() && !system_.tidal_breakup &&
                         std::ranges::count(bodies_, gone) == 0;
    return is_bare && Lockstep::suits(gravity_, integrator_, step_);
}

/// Goes to the end of a whole step, and returns how many more could be taken with one to spare.
std::size_t Simulation::line_up(double until) {
    if (until == time() || !can_share_lanes()) return 0;
    head_for(until > time() ? 1 : -1);
    const auto steps_left = [&] {
        return std::min(std::abs(until - time()) / system_.step - 1.5, 1e9);
    };
    if (steps_left() < least_lane_steps + 2 ||
        is_too_short(system_.step, std::max(std::abs(until), std::abs(time()))))
        return 0;
    for (int tries = 0; tries < 3; ++tries) {
        if (time() == step_.end && !std::isnan(grid_index_) &&
            step_.duration == system_.step * direction_)
            return can_share_lanes() ? static_cast<std::size_t>(steps_left()) : 0;
        advance_to(look_ahead(direction_));
    }
    return 0;
}

void Simulation::hurry_together(std::span<Simulation* const> runs, double until) {
    std::vector<std::pair<Simulation*, std::size_t>> waiting;
    for (Simulation* run : runs) {
        if (const std::size_t steps = run->line_up(until)) waiting.emplace_back(run, steps);
    }
    const auto copy_of = [](Simulation& run) {
        const bool collides = run.system_.collisions != Collisions::none;
        return Lockstep::Copy{run.gravity_, run.integrator_, run.step_,
                              collides ? &run.proximity_ : nullptr};
    };
    while (waiting.size() > 1) {
        const auto [leader, steps] = waiting.front();
        std::vector<Simulation*> batch;
        std::vector<Lockstep::Copy> copies;
        std::erase_if(waiting, [&, first = copy_of(*leader), wanted = steps](const auto& entry) {
            if (copies.size() == Lockstep::width || entry.second != wanted ||
                !Lockstep::are_alike(first, copy_of(*entry.first)))
                return false;
            batch.push_back(entry.first);
            copies.push_back(copy_of(*entry.first));
            return true;
        });
        if (batch.size() < 2) continue;
        const std::vector<std::size_t> taken = Lockstep::advance(copies, steps);
        for (std::size_t i = 0; i < batch.size(); ++i) batch[i]->count_unseen_steps(taken[i]);
    }
}

}  // namespace nebula
