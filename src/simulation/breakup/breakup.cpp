#include "simulation/breakup/breakup.h"

#include <numeric>

#include <fmt/core.h>

#include "core/text.h"
#include "simulation/breakup/craters.h"
#include "simulation/breakup/impact_outcome.h"
#include "simulation/model/family.h"
#include "simulation/model/hierarchy.h"
#include "simulation/run/collision.h"
#include "simulation/swarms/packing.h"
#include "simulation/swarms/random_draws.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

/// The count of fragments above a size goes as the size to the power of minus this.
constexpr double fragment_slope = 2.85;

/// Less debris than this share of the projectile is not worth a swarm.
constexpr double least_debris = 0.01;

bool has_room_for_debris(const System& system) {
    return system.swarms.size() < max_swarms &&
           static_cast<std::int64_t>(grain_count(system)) + system.fragments <= max_grains;
}

bool is_rocky(const Body& body) {
    return body.kind == BodyKind::planet && body.radius > 0 && !body.rogue;
}

std::uint64_t seed_of(const System& system, const Body& body) {
    Fingerprint print;
    print.add(system.time);
    print.add(body.mass);
    return print.value();
}

void add_swarm(System& system, const Body& origin, SwarmSettings settings, GrainList grains) {
    const auto is_taken = [&](const Swarm& swarm) { return swarm.settings.name == settings.name; };
    settings.name = origin.name + " debris";
    for (int number = 2; std::ranges::any_of(system.swarms, is_taken); ++number)
        settings.name = fmt::format("{} debris {}", origin.name, number);
    settings.contact_time =
        steps_per_contact * round_to_digits(*settings.contact_time / steps_per_contact, 2);
    settings.softening = round_to_digits(grains.back().radius / 4, 2);
    const std::size_t count = grains.size();
    add_debris(system,
               {std::move(settings), std::make_shared<GrainList>(std::move(grains)), count});
}

/// Heaviest first, adding up to 1, and starting with `largest` if there are enough of them for
/// that.
std::vector<double> fragment_shares(std::size_t count, double largest) {
    std::vector<double> shares(count);
    double offset = 1;
    for (int round = 0; round < 24; ++round, offset *= 1.4) {
        for (std::size_t rank = 0; rank < count; ++rank)
            shares[rank] = portable::exp(-3 / fragment_slope *
                                         portable::log(static_cast<double>(rank) + offset));
        const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
        for (double& share : shares) share /= sum;
        if (shares.front() <= largest) break;
    }
    return shares;
}

struct Spray {
    Lump remnant;
    double mass = 0;
    Vec3 axis{0, 0, 1};
    double cover = 1;        ///< The share of all directions, around the axis.
    double spare_speed = 0;  ///< The mean that is left of the fragments' speed once they are far.
};

/// Around the remnant and relative to it, on their way out. The outer ones are the faster.
GrainList fragments_of(const System& system, const Spray& spray, std::uint64_t seed) {
    const auto& [remnant, mass, axis, cover, spare_speed] = spray;
    const double second_largest = (3 - fragment_slope) / (2 * fragment_slope);
    const std::vector<double> shares = fragment_shares(
        static_cast<std::size_t>(system.fragments), std::min(second_largest, remnant.mass / mass));
    const Vec3 side =
        direction_of(cross(axis, std::abs(axis.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    // They fill a sixth of their shell, so that they leave without running into each other.
    const double room = 6 * mass / remnant.mass / cover;
    GrainList grains(shares.size());
    for (std::size_t i = 0; i < grains.size(); ++i) {
        Random random(seed, i);
        const Vec3 way = draw_direction(random, 1 - 2 * cover);
        const double radius = remnant.radius * portable::root(mass * shares[i] / remnant.mass, 3);
        const double out = remnant.radius * portable::root(1 + room * random.uniform(), 3) + radius;
        grains[i] = {static_cast<std::uint32_t>(i),
                     mass * shares[i],
                     1.1 * radius,
                     {(side * way.x + cross(axis, side) * way.y + axis * way.z) * out, Vec3(0)}};
    }
    spread_apart(grains, [&](Grain& grain) {
        grain.state.position *=
            std::max((spray.remnant.radius + grain.radius) / length(grain.state.position), 1.0);
    });

    std::vector<std::pair<double, std::size_t>> outward;
    outward.reserve(grains.size());
    for (const Grain& grain : grains)
        outward.emplace_back(length(grain.state.position), grain.number);
    std::ranges::sort(outward);
    double inside = 0;
    for (const auto& [out, i] : outward) {
        Grain& grain = grains[i];
        const double spare = -spare_speed * portable::log(1 - (inside + grain.mass / 2) / mass);
        inside += grain.mass;
        const double escape_squared =
            2 * system.gravitational_constant * (remnant.mass + inside) / out;
        grain.radius /= 1.1;
        grain.state.velocity =
            grain.state.position * (std::sqrt(escape_squared + spare * spare) / out);
    }
    return grains;
}

/// The mean of the paper's falling distribution, but with no more than half of the spare energy.
double spare_speed_of(const Impact& impact, const ImpactOutcome& outcome) {
    const double total = impact.target.mass + impact.projectile.mass;
    const double share = outcome.debris / total;
    const double usual =
        outcome.escape_speed * share * portable::exp(-0.3 * share * std::numbers::ln10);
    const double energy =
        0.5 * impact.target.mass * impact.projectile.mass / total *
        (length_squared(impact.relative.velocity) - outcome.escape_speed * outcome.escape_speed);
    return std::min(usual, std::sqrt(std::max(energy, 0.0) / (2 * outcome.debris)));
}

void set_mass(const System& system, Body& body, double mass, double radius) {
    body.mass = mass;
    body.gm = mass * system.gravitational_constant;
    body.radius = radius;
}

}  // namespace

std::optional<Event> shatter(System& system, std::size_t first, std::size_t second,
                             const State& relative) {
    if (outweighs(system, first, second)) return shatter(system, second, first, relative * -1);
    Body& projectile = system.bodies[first];
    Body& target = system.bodies[second];
    if (!is_rocky(projectile) || !is_rocky(target) || projectile.pinned ||
        !has_room_for_debris(system) || dot(relative.position, relative.velocity) >= 0)
        return std::nullopt;
    const Impact impact{{target.mass, target.radius},
                        {projectile.mass, projectile.radius},
                        relative,
                        system.gravitational_constant,
                        system.strength,
                        system.units == Units::si ? 1000.0 : 0.0};
    const ImpactOutcome outcome = outcome_of(impact);
    const bool sheds = outcome.debris >= least_debris * projectile.mass;
    if (!sheds && !outcome.runs_on) return std::nullopt;

    const Event event{system.time,
                      outcome.runs_on ? EventKind::graze : EventKind::impact,
                      first,
                      second,
                      projectile.state,
                      target.state,
                      outcome.runs_on ? Fate::grazed : Fate::shattered};
    const double total = target.mass + projectile.mass;
    const State whole = target.pinned ? target.state
                                      : target.state + (projectile.state - target.state) *
                                                           (projectile.mass / total);
    add_crater(system, second, impact.projectile, relative);

    // All is placed relative to the target, and then moved so that the whole goes on as before.
    const Vec3 normal = direction_of(relative.position);
    Body& remnant = outcome.runs_on ? projectile : target;
    const Lump former = outcome.runs_on
                            ? impact.projectile
                            : Lump{total, merged_radius(target.radius, projectile.radius)};
    if (sheds)
        set_mass(system, remnant, outcome.remnant,
                 former.radius * portable::root(outcome.remnant / former.mass, 3));
    target.state = projectile.state = {};
    if (outcome.runs_on)
        projectile.state = {normal * (1.001 * (target.radius + projectile.radius)),
                            relative.velocity - normal * (1.25 * dot(relative.velocity, normal))};
    GrainList grains;
    if (sheds && system.fragments > 0) {
        const double cover =
            std::min(0.15 + 3 * outcome.debris / former.mass, outcome.runs_on ? 0.5 : 1);
        grains = fragments_of(system,
                              {{remnant.mass, remnant.radius},
                               outcome.debris,
                               normal,
                               cover,
                               spare_speed_of(impact, outcome)},
                              seed_of(system, projectile));
    }
    State moment = projectile.state * projectile.mass;
    for (Grain& grain : grains) {
        grain.state = grain.state + remnant.state;
        moment = moment + grain.state * grain.mass;
    }
    target.state = target.pinned ? whole : whole - moment * (1 / total);
    projectile.state = outcome.runs_on ? projectile.state + target.state : event.state;
    if (grains.empty()) return event;
    for (Grain& grain : grains) grain.state = grain.state + target.state;
    const double fall =
        former.radius * std::sqrt(former.radius / (former.mass * impact.gravitational_constant));
    add_swarm(system, projectile,
              {.kind = SwarmKind::debris,
               .around = remnant.name,
               .contact = Contact::merge,
               .contact_time = steps_per_contact * fall / 16,
               .formed = system.time},
              std::move(grains));
    return event;
}

double tearing_distance(const System& system, std::size_t body, std::size_t host) {
    const Body& own = system.bodies[body];
    const Body& other = system.bodies[host];
    if (own.kind == BodyKind::black_hole || own.radius == 0 || own.rigid || own.rogue ||
        own.pinned || own.gm == 0 || other.mass < 10 * own.mass)
        return 0;
    const double limit = roche_limit(own.radius, own.mass, other.mass);
    return limit > own.radius + other.radius && has_room_for_debris(system) ? limit : 0;
}

Event tear_apart(System& system, std::size_t body, std::size_t host) {
    const Body& own = system.bodies[body];
    const Event event{system.time, EventKind::breakup,        body,      host,
                      own.state,   system.bodies[host].state, Fate::torn};
    const auto count = static_cast<std::size_t>(system.fragments);
    if (count == 0) return event;
    GrainList grains = pile_of_rubble(count, own.mass, own.radius,
                                      own.spin.angular_velocity(system.time), seed_of(system, own));
    for (Grain& grain : grains) grain.state = grain.state + own.state;
    add_swarm(system, own,
              {.kind = SwarmKind::rubble,
               .around = system.bodies[host].name,
               .contact = Contact::bounce,
               .contact_time = contact_time_in_pile(count, own.gm, own.radius)},
              std::move(grains));
    return event;
}

}  // namespace nebula
