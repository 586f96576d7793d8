#include "simulation/swarms/grain_rows.h"

#include <map>

#include "core/math/portable_math.h"
#include "gravity/tree/near_pairs.h"
#include "simulation/run/collision.h"

namespace nebula {
namespace {

/// A spring with a damper, for each unit of a pair's reduced mass.
struct Springiness {
    double stiffness = 0;
    double damping = 0;  ///< The share of their closing speed that a step takes.

    Springiness(const SwarmSettings& swarm, double step, double duration) {
        // A stiffer spring than the step can follow would blow a pile up.
        const double rate = pi / std::max(*swarm.contact_time, steps_per_contact * step);
        const double fading = -portable::log(swarm.restitution);
        const double ratio = fading / std::sqrt(pi * pi + fading * fading);
        stiffness = rate * rate;
        damping = 1 - portable::exp(-2 * ratio * rate * std::abs(duration));
    }
};

}  // namespace

Crowding crowding_of_grains(const System& system) {
    double softening = HUGE_VAL;
    for (const Swarm& swarm : system.swarms)
        softening = std::min(softening, *swarm.settings.softening);
    return {system.gravity == Summation::direct ? 0 : system.opening_angle,
            std::max(softening, system.softening)};
}

double energy_of_pair(double mass, double other_mass, const State& relative, double g,
                      double softening) {
    const double apart = std::sqrt(length_squared(relative.position) + softening * softening);
    return mass * other_mass *
           (0.5 * length_squared(relative.velocity) / (mass + other_mass) -
            (apart > 0 ? g / apart : 0));
}

GrainRows::GrainRows(const System& system) : swarm_count_(system.swarms.size()) {
    tags_.reserve(grain_count(system));
    for (std::uint32_t swarm = 0; swarm < swarm_count_; ++swarm) {
        for (const Grain& grain : *system.swarms[swarm].grains)
            tags_.push_back({swarm, grain.number, grain.mass, grain.radius});
    }
}

SwarmLeapfrog GrainRows::start(const System& system, const Gravity& gravity, const Motion& rows) {
    Motion motion(grain_count(system));
    std::vector<double> gm;
    gm.reserve(motion.size());
    for (const Swarm& swarm : system.swarms) {
        for (const Grain& grain : *swarm.grains) {
            motion.set(gm.size(), grain.state);
            gm.push_back(grain.mass * system.gravitational_constant);
        }
    }
    return {gravity, rows, crowding_of_grains(system), std::move(gm), std::move(motion)};
}

std::vector<std::shared_ptr<const GrainList>> GrainRows::lists(const SwarmLeapfrog& motion,
                                                               const Step& step,
                                                               double time) const {
    std::vector<std::shared_ptr<const GrainList>> made;
    for (std::size_t first = 0; made.size() < swarm_count_;) {
        const auto end = std::ranges::upper_bound(tags_, made.size(), {}, &Tag::swarm);
        GrainList list(static_cast<std::size_t>(end - tags_.begin()) - first);
        for (Grain& grain : list) {
            const Tag& tag = tags_[first];
            grain = {tag.number, tag.mass, tag.radius, motion.grain_at(step, first++, time)};
        }
        made.push_back(std::make_shared<GrainList>(std::move(list)));
    }
    return made;
}

double GrainRows::settle(const System& system, double duration, SwarmLeapfrog& motion) {
    const auto contact_of = [&](std::size_t grain) {
        return *system.swarms[tags_[grain].swarm].settings.contact;
    };
    const auto any_do = [&](Contact contact) {
        return std::ranges::any_of(system.swarms, [&](const Swarm& swarm) {
            return swarm.settings.contact == contact && !swarm.grains->empty();
        });
    };
    const bool merges = any_do(Contact::merge);
    if (!merges && !any_do(Contact::bounce)) return 0;
    std::vector<double> radii(tags_.size());
    for (std::size_t grain = 0; grain < radii.size(); ++grain)
        radii[grain] = contact_of(grain) == Contact::none ? -1 : tags_[grain].radius;
    // Those that merge are followed along the step, so that fast ones do not pass through.
    std::vector<RowPair> pairs = find_near_pairs(
        *motion.take_octree(), radii, merges ? &motion.grains().before.position : nullptr);
    const auto merging = std::ranges::stable_partition(pairs, [&](const RowPair& pair) {
        return std::min(contact_of(pair.first), contact_of(pair.second)) == Contact::bounce;
    });
    double taken = bounce(system, {pairs.begin(), merging.begin()}, duration, motion.grains());

    std::map<std::size_t, std::size_t> heirs;
    for (auto [a, b] : merging) {
        for (std::uint32_t* grain : {&a, &b}) {
            while (tags_[*grain].mass == 0) *grain = static_cast<std::uint32_t>(heirs.at(*grain));
        }
        if (a == b) continue;
        if (std::pair(-tags_[b].mass, b) < std::pair(-tags_[a].mass, a)) std::swap(a, b);
        taken += merge(system, a, b, motion);
        heirs[b] = a;
    }
    return taken;
}

/// Soft spheres. Each pair's damper acts on what the pairs before it have left, so it can only
/// ever take energy. It reads the velocities in the middle of the step, which in a pile at rest are
/// 0.
double GrainRows::bounce(const System& system, std::span<const RowPair> pairs, double duration,
                         SwarmLeapfrog::Grains& grains) const {
    if (pairs.empty()) return 0;
    std::vector<Springiness> springs;
    springs.reserve(system.swarms.size());
    for (const Swarm& swarm : system.swarms)
        springs.emplace_back(swarm.settings, system.step, duration);
    Vec3Rows& velocity = grains.after.velocity;
    std::vector<std::pair<Vec3, Vec3>> changes(tags_.size(), {Vec3(0), Vec3(0)});
    for (const auto& [a, b] : pairs) {
        const Vec3 offset = grains.after.position[b] - grains.after.position[a];
        const double apart = length(offset);
        const double overlap = tags_[a].radius + tags_[b].radius - apart;
        if (overlap <= 0 || apart == 0) continue;
        const Vec3 normal = offset * (1 / apart);
        auto& [damped_a, sprung_a] = changes[a];
        auto& [damped_b, sprung_b] = changes[b];
        const double parting =
            dot(normal, velocity[b] - velocity[a] + (damped_b - damped_a) -
                            (grains.acceleration[b] - grains.acceleration[a]) * (duration / 2));
        const Springiness& one = springs[tags_[a].swarm];
        const Springiness& other = springs[tags_[b].swarm];
        const double spring = std::min(one.stiffness, other.stiffness) * overlap * duration;
        const double damper = -std::max(one.damping, other.damping) * parting;
        const double share = tags_[a].mass / (tags_[a].mass + tags_[b].mass);
        damped_a -= normal * (damper * (1 - share));
        damped_b += normal * (damper * share);
        sprung_a -= normal * (spring * (1 - share));
        sprung_b += normal * (spring * share);
    }
    // From the first grain's velocity, since a whole pile may be fast.
    const Vec3 common = velocity[0];
    double gained = 0;
    for (std::size_t grain = 0; grain < changes.size(); ++grain) {
        const Vec3 change = changes[grain].first + changes[grain].second;
        gained += tags_[grain].mass * dot(change, velocity[grain] - common + change * 0.5);
        velocity.set(grain, velocity[grain] + change);
    }
    return -gained;
}

/// The second into the first.
double GrainRows::merge(const System& system, std::size_t a, std::size_t b, SwarmLeapfrog& motion) {
    auto& [gm, before, after, acceleration] = motion.grains();
    const State relative = after[b] - after[a];
    const double softening = motion.crowding().softening;
    const double squared = length_squared(relative.position) + softening * softening;
    // The tide of all others does work as the two are moved together.
    const Vec3 own_pull =
        squared > 0 ? relative.position * (-(gm[a] + gm[b]) / (squared * std::sqrt(squared)))
                    : Vec3(0);
    const double tide = dot(acceleration[b] - acceleration[a] - own_pull, relative.position) / 2;
    const double taken = energy_of_pair(tags_[a].mass, tags_[b].mass, relative,
                                        system.gravitational_constant, softening) -
                         tide * tags_[a].mass * tags_[b].mass / (tags_[a].mass + tags_[b].mass);
    tags_[a].mass += tags_[b].mass;
    tags_[a].radius = merged_radius(tags_[a].radius, tags_[b].radius);
    const double share = std::exchange(tags_[b].mass, 0) / tags_[a].mass;
    gm[a] = tags_[a].mass * system.gravitational_constant;
    for (Motion* moment : {&before, &after})
        moment->set(a, (*moment)[a] + ((*moment)[b] - (*moment)[a]) * share);
    // Their pulls on each other cancel in this, so the forces need not be found again.
    acceleration.set(a, acceleration[a] + (acceleration[b] - acceleration[a]) * share);
    return taken;
}

void GrainRows::close_ranks(SwarmLeapfrog& motion) {
    const auto gone = static_cast<std::size_t>(std::ranges::count(tags_, 0.0, &Tag::mass));
    if (gone == 0) return;
    const SwarmLeapfrog::Grains& all = motion.grains();
    const std::size_t count = tags_.size() - gone;
    SwarmLeapfrog::Grains left{{}, {}, Motion(count), Vec3Rows(count)};
    left.gm.reserve(count);
    for (std::size_t grain = 0; grain < tags_.size(); ++grain) {
        if (tags_[grain].mass == 0) continue;
        left.after.set(left.gm.size(), all.after[grain]);
        left.acceleration.set(left.gm.size(), all.acceleration[grain]);
        left.gm.push_back(all.gm[grain]);
    }
    std::erase_if(tags_, [](const Tag& tag) { return tag.mass == 0; });
    motion.grains() = std::move(left);
}

}  // namespace nebula
