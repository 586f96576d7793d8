#pragma once

#include <memory>

#include "bake/tiles/tile.h"
#include "streaming/prop_catalog.h"

namespace nebula {

/// A patch of ground or a block of props, in the planet's frame and its body's units.
struct Piece {
    Vec3 origin{0};  ///< Its meshes count from here.
    double reach = 0;

    std::optional<TileKey> patch;
    PlainMesh ground;
    std::size_t skirt_start = 0;  ///< The triangles from this one on hang down from its edges.
    PlainMesh water;
    PlainTexture colors;   ///< sRGB, and roughness.
    PlainTexture normals;  ///< In the planet's frame, and the share of ambient light.
    PlainTexture glow;

    std::vector<ListedProp> props;
};

using PiecePointer = std::shared_ptr<const Piece>;

/// It points to their owners' pointers, since counting a thousand references would cost a frame
/// more than all else.
using ShownPieces = std::vector<const PiecePointer*>;

}  // namespace nebula
