#include "study/meter.h"

#include <algorithm>

#include "simulation/run/energy.h"

namespace nebula {

Reading totals_of(const System& system) {
    using enum Measure;
    std::vector<std::size_t> massive;
    State momenta;  // Of turning about the origin, and of moving.
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        if (body.mass > 0) massive.push_back(i);
        momenta =
            momenta +
            State{cross(body.state.position, body.state.velocity), body.state.velocity} * body.mass;
    }
    const Energy whole = energy_among(system, massive, massive);
    Reading totals;
    totals[time] = system.time;
    totals[total_kinetic_energy] = (whole.total + whole.magnitude) / 2;
    totals[total_potential_energy] = (whole.total - whole.magnitude) / 2;
    totals[total_energy] = whole.total;
    totals[total_momentum] = length(momenta.velocity);
    totals[total_angular_momentum] = length(momenta.position);
    return totals;
}

Meter::Meter(const Simulation& simulation, bool with_totals)
    : with_totals_(with_totals),
      readings_(simulation.system().bodies.size()),
      centers_(readings_.size()),
      areas_(readings_.size()) {
    read(simulation);
}

void Meter::read(const Simulation& simulation) {
    using enum Measure;
    const System now = simulation.snapshot();
    const Osculations orbits = osculating_orbits(now);
    const Reading totals = with_totals_ ? totals_of(now) : Reading();
    std::vector<std::size_t> living;
    for (std::size_t body = 0; body < readings_.size(); ++body) {
        if (simulation.is_alive(body)) living.push_back(body);
    }
    const std::vector<Reading> before =
        std::exchange(readings_, std::vector<Reading>(readings_.size()));
    for (std::size_t i = 0; i < living.size(); ++i) {
        const std::size_t body = living[i];
        centers_[body].clear();
        if (!orbits[i]) continue;
        for (const std::size_t member : orbits[i]->center) centers_[body].push_back(living[member]);
        Reading& reading = readings_[body] =
            Reading(orbits[i]->state, orbits[i]->mu, now.bodies[orbits[i]->primary].radius);
        // The area grows at half the angular momentum.
        const double swept = (before[body][angular_momentum] + reading[angular_momentum]) / 4 *
                             (now.time - before[body][time]);
        reading[swept_area] = areas_[body] += std::isnan(swept) ? 0 : swept;
    }
    for (Reading& reading : readings_) {
        reading[time] = now.time;
        for (const Measure total : {total_kinetic_energy, total_potential_energy, total_energy,
                                    total_momentum, total_angular_momentum})
            reading[total] = totals[total];
    }
}

void Meter::carry_over(const System& former, const Simulation& simulation) {
    const std::vector<double> swept = areas_;
    *this = Meter(simulation, with_totals_);
    for (std::size_t body = 0; body < areas_.size(); ++body) {
        const auto namesake =
            std::ranges::find(former.bodies, simulation.system().bodies[body].name, &Body::name);
        if (namesake != former.bodies.end())
            readings_[body][Measure::swept_area] = areas_[body] =
                swept[static_cast<std::size_t>(namesake - former.bodies.begin())];
    }
}

double Meter::pace(std::size_t body) const {
    const Reading& own = readings_[body];
    const double time = own[Measure::distance] /
                        std::max(own[Measure::speed], std::sqrt(-own[Measure::potential_energy]));
    return time > 0 ? time : HUGE_VAL;
}

double Meter::pace() const {
    double least = HUGE_VAL;
    for (std::size_t body = 0; body < readings_.size(); ++body) least = std::min(least, pace(body));
    return least;
}

}  // namespace nebula
