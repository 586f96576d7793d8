#include <algorithm>

#include "simulation/run/simulation.h"

namespace nebula {
namespace {

/// Drops the last rows of all that an integrator carries.
class Trimmer : public StateVisitor {
public:
    explicit Trimmer(std::size_t dropped) : dropped_(dropped) {}

    void numbers(std::span<double> /*values*/) override {}
    void rows(Vec3Rows& values) override {
        Vec3Rows kept(values.size() - dropped_);
        for (std::size_t row = 0; row < kept.size(); ++row) kept.set(row, values[row]);
        values.swap(kept);
    }

private:
    std::size_t dropped_;
};

}  // namespace

std::pair<std::size_t, std::size_t> Simulation::find_rock(std::size_t body) const {
    std::size_t belt = 0;
    std::size_t index = body - system_.bodies.size();
    for (; index >= particle_count(system_.belts.at(belt)); ++belt)
        index -= particle_count(system_.belts[belt]);
    return {belt, index};
}

double Simulation::radius_of(std::size_t body) const {
    if (body < system_.bodies.size()) return system_.bodies[body].radius;
    const auto [belt, index] = find_rock(body);
    return rock_radius(system_.belts[belt], index);
}

std::string Simulation::name(std::size_t body) const {
    if (body < system_.bodies.size()) return system_.bodies[body].name;
    if (body >= slots_.size()) return name_of_grain(body);
    const auto [belt, index] = find_rock(body);
    return rock_name(system_.belts[belt], index);
}

std::optional<Rock> Simulation::rock(std::size_t belt, std::size_t index) const {
    const Belt& home = system_.belts[belt];
    if (home.settings.motion == BeltMotion::rails) {
        const Rock rock = rock_on_rails(home, index, time());
        return Rock{center_now(home.around) + rock.state, rock.radius};
    }
    std::size_t body = system_.bodies.size() + index;
    for (const Belt& earlier : std::span(system_.belts).first(belt))
        body += particle_count(earlier);
    if (!is_alive(body)) return std::nullopt;
    return Rock{state(body), rock_radius(home, index)};
}

void Simulation::forget_belts() {
    const std::size_t named = system_.bodies.size();
    std::erase_if(strikes_, [&](const Event& strike) { return strike.body >= named; });
    std::erase_if(impacts_, [&](const Event& impact) { return impact.body >= named; });
    while (!bodies_.empty() && bodies_.back() >= named) bodies_.pop_back();
    slots_.resize(named);
    system_.belts.clear();
    if (is_adaptive()) {
        followers_.erase(followers_.begin() + (std::ssize(bodies_) - std::ssize(gravity_.gm)),
                         followers_.end());
        return;
    }
    Trimmer trimmer(step_.after.size() - bodies_.size());
    visit_motion(trimmer);
    gravity_.mobility.resize(bodies_.size());
    gravity_.mobility.resize(padded(bodies_.size()));
    std::vector<double> radii;
    radii.reserve(bodies_.size());
    for (const std::size_t body : bodies_)
        radii.push_back(body == gone ? -HUGE_VAL : radius_of(body));
    proximity_ = Proximity(std::move(radii));
}

}  // namespace nebula
