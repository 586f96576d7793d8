#include "simulation/making/system_maker.h"

#include <algorithm>

#include "core/text.h"
#include "simulation/analysis/stability.h"
#include "simulation/making/system_layout.h"

namespace nebula {
namespace {

constexpr double checked_orbits = 100;

/// Every other body's orbit counts from the first, so moving that one moves all.
void bring_to_rest(SystemSettings& settings) {
    if (settings.bodies.front().pinned) return;
    double mass = 0;
    State sum;
    for (const Body& body : build_system(settings).bodies) {
        mass += body.mass;
        sum.position += body.state.position * body.mass;
        sum.velocity += body.state.velocity * body.mass;
    }
    const auto undone = [&](const Vec3& moment) {
        return Vec3(round_to_digits(-moment.x / mass, 7), round_to_digits(-moment.y / mass, 7),
                    round_to_digits(-moment.z / mass, 7)) +
               0.0;
    };
    settings.bodies.front().position = undone(sum.position);
    settings.bodies.front().velocity = undone(sum.velocity);
}

}  // namespace

MadeSystem make_system(const SystemWishes& wishes, const Progress& progress) {
    for (std::uint64_t attempt = 0; attempt < 60; ++attempt) {
        Random random(
            hash(static_cast<std::uint64_t>(wishes.seed), static_cast<std::uint64_t>(wishes.kind)),
            attempt);
        MadeSystem made = lay_out_system(sketch_system(wishes, random), wishes.units,
                                         1 + 0.04 * static_cast<double>(attempt), random);
        bring_to_rest(made.settings);
        const System system = build_system(made.settings);
        const Osculations orbits = osculating_orbits(system);
        double longest = 0;
        for (std::size_t i = 0; i < orbits.size(); ++i) {
            if (orbits[i] && system.bodies[i].kind == BodyKind::planet)
                longest = std::max(longest, orbits[i]->elements.period(orbits[i]->mu));
        }
        // A little longer, since the periods wander.
        const double until = 1.05 * checked_orbits * longest;
        // One that would take minutes to check would be as slow to play.
        const double most_steps = 3e6 * static_cast<double>(1 + attempt * attempt);
        if (until / system.step < most_steps &&
            check_stability(Simulation(system), Family(made.settings, system), until,
                            Stop::at_first_failure, progress)
                .survived())
            return made;
    }
    throw Failure("no system from this seed survived; try another seed, or fewer planets");
}

}  // namespace nebula
