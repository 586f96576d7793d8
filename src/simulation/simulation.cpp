#include "simulation/simulation.h"

#include <algorithm>
#include <numeric>

namespace nebula {

Simulation::Simulation(System system)
    : system_(std::move(system)), bodies_(system_.bodies.size()), origin_(system_.time) {
    if (system_.integrator != Method::euler && system_.integrator != Method::leapfrog) {
        throw InputError("choose the integrator euler or leapfrog, and a step");
    }
    std::iota(bodies_.begin(), bodies_.end(), 0);
    std::ranges::stable_partition(bodies_,
                                  [&](std::size_t i) { return system_.bodies[i].mass > 0; });
    Motion motion(bodies_.size());
    gravity_.mobility.resize(padded(bodies_.size()));
    for (std::size_t row = 0; row < bodies_.size(); ++row) {
        const Body& body = system_.bodies[bodies_[row]];
        if (body.mass > 0) gravity_.gm.push_back(body.gm);
        gravity_.mobility[row] = body.pinned ? 0 : 1;
        motion.set(row, body.state);
    }
    using enum Leapfrog::Scheme;
    integrator_ = {system_.integrator == Method::euler ? kick_drift : kick_drift_kick, gravity_,
                   motion};
    step_ = {origin_, origin_, system_.step, motion, motion};
}

void Simulation::take_step() {
    step_.before.swap(step_.after);
    step_.start = step_.end;
    step_.end = origin_ + static_cast<double>(++steps_) * system_.step;
    integrator_.advance(gravity_, step_);
}

void Simulation::advance_to(double time, const Progress& progress) {
    const double from = system_.time;
    if (time < from) throw InputError("the time asked for is before the system's own");
    while (step_.end < time) {
        if (steps_ % 64 == 0) progress.report((step_.end - from) / (time - from));
        system_.time = step_.end;
        take_step();
    }
    system_.time = time;
}

System Simulation::snapshot() const {
    System now = system_;
    for (std::size_t row = 0; row < bodies_.size(); ++row) {
        now.bodies[bodies_[row]].state = integrator_.state_at(step_, row, now.time);
    }
    return now;
}

}  // namespace nebula
