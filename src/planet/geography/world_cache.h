#pragma once

#include "core/byte_cache.h"
#include "planet/geography/world.h"

namespace nebula {

/// Covers all that a world is made from.
std::uint64_t world_key(const WorldRecipe& recipe);

/// As make_world(), from the cache if it has that world. The cache may be null.
World cached_world(const WorldGrid& grid, const WorldRecipe& recipe, ByteCache* cache,
                   const Progress& progress);

}  // namespace nebula
