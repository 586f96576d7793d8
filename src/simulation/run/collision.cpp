#include "simulation/run/collision.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/math/portable_math.h"
#include "simulation/breakup/craters.h"

namespace nebula {
namespace {

bool beats(const Body& a, const Body& b) {
    const auto might = [](const Body& body) {
        return std::tuple(body.kind == BodyKind::black_hole, body.rogue, body.mass);
    };
    return might(a) != might(b) ? might(a) > might(b) : a.name < b.name;
}

double cube(double x) {
    return x * x * x;
}

}  // namespace

double merged_radius(double radius, double other) {
    return portable::root(cube(radius) + cube(other), 3);
}

void absorb(Body& winner, const Body& loser) {
    const double mass = winner.mass + loser.mass;
    // A horizon grows in proportion to the mass inside it.
    winner.radius = winner.kind == BodyKind::black_hole
                        ? winner.radius * (mass / winner.mass)
                        : merged_radius(winner.radius, loser.radius);
    if (!winner.pinned) {
        winner.state = loser.pinned
                           ? loser.state
                           : winner.state + (loser.state - winner.state) * (loser.mass / mass);
        winner.pinned = loser.pinned;
    }
    winner.mass = mass;
    winner.gm += loser.gm;
}

Fate fate_at_the_hands_of(const Body& winner, Collisions rule) {
    if (winner.kind == BodyKind::black_hole) return Fate::swallowed;
    return winner.rogue || rule == Collisions::destroy ? Fate::destroyed : Fate::merged;
}

std::vector<Event> settle_collisions(System& system, const std::vector<BodyPair>& touching) {
    std::vector<Body>& bodies = system.bodies;
    std::map<std::size_t, std::size_t> strongest_foe;
    for (auto [winner, loser] : touching) {
        if (beats(bodies[loser], bodies[winner])) std::swap(winner, loser);
        std::size_t& foe = strongest_foe.try_emplace(loser, winner).first->second;
        if (beats(bodies[winner], bodies[foe])) foe = winner;
    }
    std::vector<Event> impacts;
    impacts.reserve(strongest_foe.size());
    for (const auto& [loser, winner] : strongest_foe) {
        impacts.push_back({system.time, EventKind::impact, loser, winner, bodies[loser].state,
                           bodies[winner].state,
                           fate_at_the_hands_of(bodies[winner], system.collisions)});
    }
    // The weakest first, so that mass flows along a chain of bodies to the one that is left.
    std::ranges::sort(impacts, [&](const Event& a, const Event& b) {
        return beats(bodies[b.body], bodies[a.body]);
    });
    for (const Event& impact : impacts) {
        const Body& loser = bodies[impact.body];
        add_crater(system, impact.other, {loser.mass, loser.radius},
                   impact.state - impact.other_state);
        if (impact.fate != Fate::destroyed) absorb(bodies[impact.other], bodies[impact.body]);
    }
    return impacts;
}

}  // namespace nebula
