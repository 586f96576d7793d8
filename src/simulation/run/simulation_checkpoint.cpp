#include <algorithm>
#include <ranges>

#include "simulation/run/simulation.h"

namespace nebula {
namespace {

/// Raise this whenever an integrator carries other numbers between steps. A file saved before then
/// still opens, and goes on from its bodies' states.
constexpr double checkpoint_layout = 3;

class Saver : public StateVisitor {
public:
    void numbers(std::span<double> values) override {
        saved.insert(saved.end(), values.begin(), values.end());
    }
    std::vector<double> saved;
};

class Loader : public StateVisitor {
public:
    explicit Loader(std::span<const double> saved) : left_(saved) {}

    void numbers(std::span<double> values) override {
        for (double& value : values) value = next();
    }

    double next() {
        ran_out_ = ran_out_ || left_.empty();
        return ran_out_ ? 0 : std::exchange(left_, left_.subspan(1)).front();
    }

    std::size_t left() const { return left_.size(); }
    bool fitted() const { return !ran_out_ && left_.empty(); }

private:
    std::span<const double> left_;
    bool ran_out_ = false;
};

}  // namespace

void Simulation::visit_motion(StateVisitor& visitor) {
    for (double* number :
         {&direction_, &grid_origin_, &grid_index_, &step_.start, &step_.end, &step_.duration}) {
        visitor.number(*number);
    }
    visitor.motion(step_.before);
    visitor.motion(step_.after);
    std::visit([&](auto& integrator) { integrator.visit(gravity_, visitor); }, integrator_);
    for (Follower& follower : followers_) follower.visit(visitor);
    for (Belt& belt : system_.belts) visitor.number(belt.gm);
    visit_ships(visitor);
}

void Simulation::visit_all(StateVisitor& visitor) {
    visit_motion(visitor);
    if (auto* motion = std::get_if<SwarmLeapfrog>(&integrator_))
        motion->visit_grains(step_, visitor);
}

std::vector<double> Simulation::checkpoint() const {
    // Bodies go by their numbers in the snapshot, which leaves out the removed ones.
    std::vector<double> numbers(slots_.size(), -1);
    double count = 0;
    for (std::size_t body = 0; body < slots_.size(); ++body) {
        if (is_alive(body) || body >= system_.bodies.size()) numbers[body] = count++;
    }
    Saver saver;
    saver.saved = {checkpoint_layout, static_cast<double>(bodies_.size())};
    for (const std::size_t body : bodies_) saver.saved.push_back(body == gone ? -1 : numbers[body]);
    for (const std::size_t body : std::span(bodies_).first(gravity_.sources())) {
        // After a merger, neither follows from the other to the last bit.
        saver.saved.insert(saver.saved.end(), {system_.bodies[body].mass, system_.bodies[body].gm});
    }
    Simulation(*this).visit_all(saver);
    return std::move(saver.saved);
}

std::optional<Simulation> Simulation::resume(System system, std::span<const double> checkpoint) {
    Simulation resumed(std::move(system));
    Loader loader(checkpoint);
    if (loader.next() != checkpoint_layout) return std::nullopt;
    const double count = loader.next();
    if (!(count >= 0 && count <= static_cast<double>(loader.left()))) return std::nullopt;
    std::vector<std::size_t> bodies(static_cast<std::size_t>(count));
    std::vector<std::size_t> numbered;
    for (std::size_t body = 0; body < resumed.slots_.size(); ++body) {
        if (resumed.is_alive(body)) numbered.push_back(body);
    }
    for (std::size_t& body : bodies) {
        const double number = loader.next();
        body = number >= 0 && number < static_cast<double>(numbered.size())
                   ? numbered[static_cast<std::size_t>(number)]
                   : gone;
    }
    // The same bodies in the same order, with none missing but particles.
    const std::size_t sources = resumed.gravity_.sources();
    const auto is_named = [&](std::size_t body) { return body < resumed.system_.bodies.size(); };
    if (!std::ranges::equal(bodies | std::views::filter(is_named),
                            resumed.bodies_ | std::views::filter(is_named)) ||
        !std::ranges::all_of(std::span(bodies).first(sources), is_named)) {
        return std::nullopt;
    }
    for (const std::size_t body : std::span(bodies).first(sources)) {
        Body& restored = resumed.system_.bodies[body];
        restored.mass = loader.next();
        restored.gm = loader.next();
        if (!(restored.mass > 0)) return std::nullopt;
    }
    resumed.lay_out(std::move(bodies), [](std::size_t /*body*/) { return State{}; });
    resumed.visit_all(loader);
    if (!loader.fitted() || std::abs(resumed.direction_) != 1 ||
        !resumed.reaches(resumed.step_.end, resumed.time())) {
        return std::nullopt;
    }

    resumed.reset_energy();

    // Contacts that lie ahead in the current steps follow from those steps.
    if (resumed.step_.start != resumed.step_.end) {
        if (resumed.has_contacts()) resumed.find_contacts();
        for (std::size_t body = 0; body < resumed.slots_.size(); ++body) {
            const Follower* follower = resumed.is_alive(body) ? resumed.follower_of(body) : nullptr;
            if (follower == nullptr || resumed.landed_on(body) ||
                resumed.reaches(resumed.time(), follower->end()))
                continue;
            if (const auto strike =
                    resumed.find_impact(body, std::span(resumed.bodies_).first(sources))) {
                resumed.strikes_.push_back(*strike);
            }
        }
    }
    return resumed;
}

}  // namespace nebula
