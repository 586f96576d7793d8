#pragma once

#include <cstdint>

#include "core/work/progress.h"
#include "simulation/model/system_settings.h"

namespace nebula {

/// A game-scale system of a star, planets, moons and a belt, with no planet files named yet. It has
/// been run, and survived 100 orbits of its outermost planet.
SystemSettings make_system(std::int64_t seed, const Progress& progress = {});

}  // namespace nebula
