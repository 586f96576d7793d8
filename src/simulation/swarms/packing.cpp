#include "simulation/swarms/packing.h"

#include "gravity/tree/near_pairs.h"
#include "simulation/swarms/random_draws.h"

namespace nebula {
namespace {

/// The share of a pile that its grains fill: that of poured balls, which give a little.
constexpr double pile_filling = 0.68;

/// Returns the overlap that it found, as a share of the two radii.
double push_apart(Grain& a, Grain& b) {
    const Vec3 offset = b.state.position - a.state.position;
    const double reach = a.radius + b.radius;
    const double squared = length_squared(offset);
    if (squared >= reach * reach || squared == 0) return 0;
    const double apart = std::sqrt(squared);
    // Going a little too far gets there in fewer rounds.
    const Vec3 push = offset * (1.4 * (reach - apart) / (apart * (a.mass + b.mass)));
    a.state.position -= push * b.mass;
    b.state.position += push * a.mass;
    return 1 - apart / reach;
}

}  // namespace

void spread_apart(GrainList& grains, const std::function<void(Grain&)>& confine) {
    Vec3Rows places(grains.size());
    std::vector<double> radii(grains.size());
    double worst = 1;
    for (int round = 0; round < 12 && worst > 1e-3; ++round) {
        for (std::size_t i = 0; i < grains.size(); ++i) {
            places.set(i, grains[i].state.position);
            radii[i] = 1.2 * grains[i].radius;
        }
        const std::vector<RowPair> pairs = find_near_pairs(Octree(places, grains.size()), radii);
        worst = 0;
        for (int sweep = 0; sweep < std::min(2 + 2 * round, 10); ++sweep) {
            for (const auto& [a, b] : pairs)
                worst = std::max(worst, push_apart(grains[a], grains[b]));
            for (Grain& grain : grains) confine(grain);
        }
    }
}

GrainList pile_of_rubble(std::size_t count, double mass, double radius, const Vec3& spin,
                         std::uint64_t seed) {
    GrainList grains(count);
    double volume = 0;
    for (std::size_t i = 0; i < count; ++i) {
        Random random(seed, i);
        // Equal balls would settle into a crystal, which is much stronger than rubble.
        const double size = random.uniform(0.8, 1.2);
        const double out = portable::root(random.uniform(), 3);
        grains[i] = {static_cast<std::uint32_t>(i),
                     size * size * size,
                     size,
                     {draw_direction(random) * (out * radius), Vec3(0)}};
        volume += grains[i].mass;
    }
    const double scale = radius * portable::root(pile_filling / volume, 3);
    for (Grain& grain : grains) {
        grain.mass *= mass / volume;
        grain.radius *= scale;
    }
    spread_apart(grains, [&](Grain& grain) {
        const double out = length(grain.state.position);
        const double most = radius - 0.2 * grain.radius;
        if (out > most) grain.state.position *= most / out;
    });
    const Vec3 center = center_of(grains).position;
    for (Grain& grain : grains) {
        grain.state.position -= center;
        grain.state.velocity = cross(spin, grain.state.position);
    }
    return grains;
}

double contact_time_in_pile(std::size_t count, double gm, double radius) {
    const double across = portable::root(static_cast<double>(count) / pile_filling, 3);
    return 1.5 / std::max(across, 8.0) * radius * std::sqrt(radius / gm);
}

}  // namespace nebula
