#pragma once

#include <span>
#include <vector>

#include "render/cache/tile_store.h"
#include "render/view.h"

/// Choosing the level of detail.
namespace nebula {

/// Of the orders for a draft, which go before all others.
inline constexpr double draft_urgency = 2e30;

struct ChosenTile {
    const Tile* tile = nullptr;
    unsigned uncovered = 15;  ///< A bit for each quarter that no finer tile stands in for.
    unsigned in_sight = 0;    ///< A bit for each quarter that may be in the picture.
    double range = 0;         ///< In radii. At this distance its parent would do.
    Vec3 center{0};           ///< Of a sphere around it, in the planet's frame and radii.
    double radius = 2;
    double relief = 0;  ///< From its lowest ground to its highest.
};

/// A body's tiles for one frame.
struct TileChoice {
    const DrawnBody* body = nullptr;
    TileSource source;
    bool may_order = true;
    std::uint32_t least_level = 0;  ///< Tiles are split this far, however small they look.
    bool casts_shadows = false;     ///< Tiles out of sight are then split too, though far less.

    std::vector<ChosenTile> tiles;
    std::size_t roots = 0;  ///< With all six, the tiles cover the planet.
    bool complete = true;   ///< No finer ones are on their way.
};

/// Fills in the choices, and adds orders for the tiles that are missing. Tiles are split until
/// there are `detail` texels to a pixel, the coarsest first, as far as the store's budget goes.
/// Once complete, a choice does not depend on what the store held before.
void choose_tiles(std::span<TileChoice> choices, const Camera& camera, double detail,
                  TileStore& store, std::vector<BakeQueue::Order>& orders);

}  // namespace nebula
