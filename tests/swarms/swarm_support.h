#pragma once

#include <fmt/core.h>

#include "scene/saving.h"
#include "support/systems.h"

namespace nebula::test {

/// The sum of the masses, and of the states times them.
struct Totals {
    double mass = 0;
    State moment;
};

inline Totals totals_of(const System& system) {
    Totals totals;
    const auto add = [&](const auto& thing) {
        totals = {totals.mass + thing.mass, totals.moment + thing.state * thing.mass};
    };
    // The light ones first, so that they are not rounded away.
    for (const Swarm& swarm : system.swarms) std::ranges::for_each(*swarm.grains, add);
    std::ranges::for_each(system.bodies, add);
    return totals;
}

/// With G = 1. `rules` are more keys of [system].
inline System unit_system(const std::string& rules, const std::string& tables) {
    return scene_of("[system]\ngravitational_constant = 1\n" + rules + '\n' + tables).system;
}

inline std::string all_bytes(const Simulation& simulation) {
    const System now = simulation.snapshot();
    std::string bytes = state_bytes(now) + fmt::format(" {} craters", now.scars.size());
    for (const Body& each : now.bodies) bytes += bytes_of(std::vector{each.mass, each.radius});
    for (const Swarm& swarm : now.swarms) {
        for (const std::string& line : grain_lines(*swarm.grains)) bytes += line;
    }
    return bytes;
}

/// The distance from a place within which a share of the grains are.
inline double radius_holding(const Swarm& swarm, double share, const Vec3& place) {
    std::vector<double> distances;
    for (const Grain& grain : *swarm.grains)
        distances.push_back(distance(grain.state.position, place));
    std::ranges::sort(distances);
    return distances[static_cast<std::size_t>(share * static_cast<double>(distances.size()))];
}

/// Saved at each of the times and read back, the run ends as if it had never stopped.
inline void expect_exact_resumption(const std::string& text, const std::vector<double>& times,
                                    double until) {
    Scene scene = scene_of(text);
    Simulation whole(scene.system);
    whole.advance_to(until);
    Simulation parts(scene.system);
    for (const double time : times) {
        parts.advance_to(time);
        scene = scene_of(saved_text(scene, parts, scene.document.path()));
        std::vector<std::string> notices;
        parts = start_simulation(scene, notices);
        EXPECT_THAT(notices, testing::IsEmpty()) << time;
    }
    parts.advance_to(until);
    EXPECT_TRUE(all_bytes(parts) == all_bytes(whole));
}

}  // namespace nebula::test
