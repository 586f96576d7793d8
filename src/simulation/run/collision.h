#pragma once

#include <utility>
#include <vector>

#include "simulation/model/event.h"
#include "simulation/model/system.h"

namespace nebula {

using BodyPair = std::pair<std::size_t, std::size_t>;

double merged_radius(double radius, double other);

/// Gives the winner the mass, the volume and the momentum of both.
void absorb(Body& winner, const Body& loser);

/// What `winner` does to whatever it beats.
Fate fate_at_the_hands_of(const Body& winner, Collisions rule);

/// Settles the pairs of massive bodies that touch at the system's time, and returns an impact for
/// each body that is to be removed. Survivors get their new mass, radius and state.
///
/// A black hole beats a rogue, which beats any other body; then the heavier wins, then the name
/// that sorts first. So the order of the list never matters.
std::vector<Event> settle_collisions(System& system, const std::vector<BodyPair>& touching);

}  // namespace nebula
