#include "bake/tiles/tile.h"

#include <set>

#include "bake/mesh/mesh.h"
#include "support/support.h"

namespace nebula::test {
namespace {

const char* const hills = "layer = [{ strength = 0.1, frequency = 3 }]";

TEST(Tiles, AFullyMorphedTileLiesOnItsParentsTriangles) {
    const PlanetPointer planet = planet_of(hills);
    const TileKey key{2, 2, 1, 3};
    const TileMesh parent = bake_tile_mesh(planet->shape(), key, {.cells = 8});
    const TileMesh child = bake_tile_mesh(planet->shape(), key.child(3), {.cells = 8});
    const auto corner = [&](std::size_t column, std::size_t row) {
        const TileVertex& vertex = parent.vertices[(4 + row) * 9 + 4 + column];
        return vertex.direction * (1 + vertex.height);
    };
    for (std::size_t i = 0; i < 81; ++i) {
        const Vec3f on_parent =
            (corner(i % 9 / 2, i / 9 / 2) + corner((i % 9 + 1) / 2, (i / 9 + 1) / 2)) / 2.0F;
        EXPECT_NEAR(1 + child.vertices[i].coarse_height, length(on_parent), 1e-5);
    }
}

TEST(Tiles, FixedTilesHaveExactlyTheExportedMeshsVertices) {
    const PlanetPointer planet = planet_of(hills);
    const PlanetMesh exported = build_mesh(*planet, 12);
    std::set<std::size_t> found;
    for (std::uint32_t tile = 0; tile < 6 * 16; ++tile) {
        const TileKey key{tile / 16, 2, tile % 4, tile / 4 % 4};
        for (const TileVertex& vertex :
             bake_tile_mesh(planet->shape(), key, {.resolution = 12}).vertices) {
            const glm::uvec2 cell(glm::round((key.on_face(vertex.place) + 1.0) * 5.5));
            const std::size_t index = exported.vertex(key.face, cell.x, cell.y);
            found.insert(index);
            EXPECT_LT(distance(vertex.direction * (1 + vertex.height), exported.positions[index]),
                      3e-7);
        }
    }
    EXPECT_EQ(found.size(), exported.positions.size());
}

}  // namespace
}  // namespace nebula::test
