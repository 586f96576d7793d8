#include "simulation/run/energy_account.h"

#include <algorithm>

namespace nebula {

void EnergyAccount::open(System now, const Names& burning) {
    taken_out_ = 0;
    unmeasured_.reset();
    if (!lone_source_ && now.bodies.size() + grain_count(now) > 256) {
        unmeasured_ = std::make_shared<System>(std::move(now));
    } else {
        first_ = measure(now, burning);
    }
}

Energy EnergyAccount::measure(const System& now, const Names& burning) const {
    std::vector<std::size_t> massive;
    for (std::size_t i = 0; i < now.bodies.size(); ++i) {
        if (now.bodies[i].mass > 0) massive.push_back(i);
    }
    if (!lone_source_) return total_energy(now, massive);

    const Body& source = now.bodies[massive.front()];
    Energy sum;
    for (const Body& body : now.bodies) {
        if (body.mass > 0 || body.pinned || std::ranges::count(burning, body.name) > 0) continue;
        const Energy own = specific_energy(now, body.state - source.state, source);
        sum = {sum.total + own.total, sum.magnitude + own.magnitude};
    }
    return sum;
}

std::optional<double> EnergyAccount::error(const System& now, const Names& burning) const {
    if (unmeasured_) first_ = measure(*std::exchange(unmeasured_, nullptr));
    // A parabolic orbit has no energy to compare with, so the parts stand in for it.
    const double total = std::abs(first_.total);
    const double scale = total > 1e-3 * first_.magnitude ? total : first_.magnitude;
    const double share = std::abs(measure(now, burning).total + taken_out_ - first_.total) / scale;
    return std::isfinite(share) ? std::optional(share) : std::nullopt;
}

}  // namespace nebula
