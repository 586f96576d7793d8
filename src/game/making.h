#pragma once

#include "game/game.h"

/// Planets and systems from a seed, as `nebula new` makes them. An assignment whose key has no dot
/// is a wish, such as "radius=60km", and the others change the file. Both throw InputError.
namespace nebula {

PlanetPointer make_planet(const Sources& sources, const std::string& preset, std::int64_t seed,
                          const std::vector<Assignment>& assignments,
                          const Progress& progress = {});

Game make_game(const Sources& sources, std::int64_t seed,
               const std::vector<Assignment>& assignments, std::vector<std::string>& notices,
               const Progress& progress = {});

}  // namespace nebula
