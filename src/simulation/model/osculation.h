#pragma once

#include "orbit/elements.h"
#include "simulation/model/companions.h"

namespace nebula {

/// The conic that a body would follow if nothing else pulled: around its primary or, from outside a
/// pair, around that pair's center of mass.
struct Osculation {
    std::size_t primary = 0;
    double mu = 0;
    State state;  ///< Of the travelers' center of mass, relative to the center.
    Elements elements;
    Center center;     ///< The primary first.
    Center travelers;  ///< The body first, and then its companions.
};

using Osculations = std::vector<std::optional<Osculation>>;

/// For each body; nothing where it has no primary or feels no pull from it.
Osculations osculating_orbits(const System& system);

/// The centers of mass that are worth offering: those of pairs, and those that orbits name.
std::vector<Center> centers_of_mass(const System& system);

/// Three or more near equals with no tight pair among them, as on the figure eight; or none. Conics
/// say nothing about such bodies.
Center find_tangle(const System& system);

/// The bodies in the middle of a system where none is the center: its innermost pair, or a tangle.
class Peers {
public:
    Peers(const System& system, const Osculations& orbits);

    bool has(std::size_t body) const { return is_peer_[body]; }
    /// What they all move around. For a swarm of them it is empty, which is the world's origin.
    const Center& center() const { return center_; }

private:
    std::vector<bool> is_peer_;
    Center center_;
};

std::size_t heaviest_body(const System& system);

}  // namespace nebula
