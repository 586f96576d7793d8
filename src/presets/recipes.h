#pragma once

#include "presets/draft.h"

namespace nebula {

// living_worlds.cpp
void make_earth(Draft& draft);
void make_ocean(Draft& draft);
void make_alien(Draft& draft);
void make_toy(Draft& draft);
void make_tectonic(Draft& draft);

// barren_worlds.cpp
void make_desert(Draft& draft);
void make_moon(Draft& draft);
void make_ice(Draft& draft);
void make_lava(Draft& draft);
void make_asteroid(Draft& draft);

// giants.cpp
void make_gas_giant(Draft& draft);
void make_star(Draft& draft);

}  // namespace nebula
