// Swarms: their grains are numbered after the particles of belts.
#include "simulation/breakup/craters.h"
#include "simulation/run/simulation.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

/// Of the grains that are left, for a unit of mass. Of very many, a sample stands for all.
double potential_of_grains(const SwarmLeapfrog& motion, std::span<const GrainRows::Tag> tags,
                           const Vec3& place) {
    const SwarmLeapfrog::Grains& grains = motion.grains();
    const double softening = motion.crowding().softening;
    const std::size_t stride = 1 + tags.size() / 1000;
    double sum = 0;
    for (std::size_t i = 0; i < tags.size(); i += stride) {
        const double apart =
            std::sqrt(length_squared(grains.after.position[i] - place) + softening * softening);
        if (tags[i].mass > 0 && apart > 0) sum -= grains.gm[i] / apart;
    }
    return sum * static_cast<double>(stride);
}

}  // namespace

std::vector<Swarm> Simulation::swarms() const {
    std::vector<Swarm> now = system_.swarms;
    const auto* motion = std::get_if<SwarmLeapfrog>(&integrator_);
    if (motion == nullptr) return now;
    if (grains_read_.first != time())
        grains_read_ = {time(), grains_.lists(*motion, step_, time())};
    for (std::size_t i = 0; i < grains_.swarm_count() && i < now.size(); ++i)
        now[i].grains = grains_read_.second[i];
    return now;
}

std::string Simulation::name_of_grain(std::size_t body) const {
    std::size_t number = body - slots_.size();
    for (const Swarm& swarm : system_.swarms) {
        if (number < swarm.numbers) return grain_name(swarm, number);
        number -= swarm.numbers;
    }
    return {};
}

void Simulation::end_swarm_step() {
    auto& motion = std::get<SwarmLeapfrog>(integrator_);
    energy_.take_out(grains_.settle(system_, step_.duration, motion));
    for (std::size_t row = 0; row < gravity_.sources() && system_.collisions != Collisions::none;
         ++row)
        sweep_up_grains(row, motion);
    grains_.close_ranks(motion);
    grains_read_ = {NAN, {}};
    step_.start = step_.end;  // What came before no longer leads here.
}

/// Those that came down on this source during the step become part of it.
void Simulation::sweep_up_grains(std::size_t row, SwarmLeapfrog& motion) {
    Body& body = system_.bodies[bodies_[row]];
    if (body.radius == 0) return;
    const SwarmLeapfrog::Grains& grains = motion.grains();
    const Vec3 start = step_.before.position[row];
    const Vec3 end = step_.after.position[row];
    const double radius = body.radius;
    for (std::size_t grain = 0; grain < grains.gm.size(); ++grain) {
        const GrainRows::Tag& tag = grains_.tags()[grain];
        const Vec3 from = grains.before.position[grain] - start;
        const Vec3 to = grains.after.position[grain] - end;
        const double reach = radius + tag.radius;
        if (length_squared(to) > 2 * (reach * reach + length_squared(to - from)) || tag.mass == 0 ||
            distance_from_origin(from, to) > reach)
            continue;

        body.state = step_.after[row];
        const State relative = grains.after[grain] - body.state;
        const State touch{direction_of(from == Vec3(0) ? Vec3(0, 0, 1) : from) * reach,
                          relative.velocity};
        std::size_t number = slots_.size() + tag.number;
        for (const Swarm& earlier : std::span(system_.swarms).first(tag.swarm))
            number += earlier.numbers;
        impacts_.push_back({time(), EventKind::impact, number, bodies_[row], body.state + touch,
                            body.state,
                            body.kind == BodyKind::black_hole ? Fate::swallowed : Fate::merged});
        add_crater(system_, bodies_[row], {tag.mass, tag.radius}, touch);

        // To a pinned body all of the grain's own motion is lost.
        const double g = system_.gravitational_constant;
        const double share = body.pinned ? 0 : tag.mass / (body.mass + tag.mass);
        energy_.take_out(energy_of_pair(body.mass, tag.mass, {relative.position, Vec3(0)}, g,
                                        motion.crowding().softening) +
                         0.5 * tag.mass * (1 - share) * length_squared(relative.velocity));
        Vec3Rows& pulls = motion.row_acceleration();
        pulls.set(row, pulls[row] + (grains.acceleration[grain] - pulls[row]) * share);
        const Body lump{.mass = tag.mass,
                        .gm = grains.gm[grain],
                        .radius = tag.radius,
                        .state = grains.after[grain]};
        grains_.remove(grain);
        // Its mass is moved to the body's middle, away from the grains that fell beside it.
        const auto binding = [&](const Body& one) {
            return one.mass * potential_of_grains(motion, grains_.tags(), one.state.position);
        };
        const double bound = binding(body) + binding(lump);
        absorb(body, lump);
        energy_.take_out(bound - binding(body));
        step_.after.set(row, body.state);
        gravity_.gm[row] = body.gm;
        proximity_.set_radius(row, body.radius);
        for (Bulge& bulge : gravity_.bulges) {
            if (bulge.source == row) bulge = equator_of(body, row);
        }
    }
}

/// As it is in the middle of the ship's step, which is as true as leapfrog is.
void Simulation::add_swarm_pull(const Ship& ship, double end, Follower::Thrust& thrust) const {
    const auto* motion = std::get_if<SwarmLeapfrog>(&integrator_);
    if (motion == nullptr) return;
    const State own = state(ship.body);
    const double half = (end - time()) / 2;
    const Vec3 pull = motion->pull_at(step_, own.position + own.velocity * half, time() + half);
    thrust = [pull, engine = std::move(thrust)](const State& state, const State* leaders) {
        return engine ? pull + engine(state, leaders) : pull;
    };
}

void Simulation::gather_swarms() {
    if (system_.swarms.empty()) return nebula::gather_swarms(system_);
    system_.swarms = swarms();
    for (std::size_t body = 0; body < system_.bodies.size(); ++body) {
        if (slots_[body] < first_ship_slot) system_.bodies[body].state = state(body);
    }
    nebula::gather_swarms(system_);
    std::erase_if(impacts_, [&](const Event& impact) { return impact.body >= slots_.size(); });
    for (Ship& ship : ships_) {
        if (is_alive(ship.body)) restart_ship(ship, Vec3(0));
    }
    lay_out_living(
        [&](std::size_t body) {
            return body < system_.bodies.size() ? system_.bodies[body].state : state(body);
        },
        gone);
    open_energy_account();
}

}  // namespace nebula
