#include <algorithm>

#include "bake/mesh/cube_sphere.h"
#include "bake/mesh/mesh_heights.h"
#include "bake/tiles/tile.h"

namespace nebula {
namespace {

/// A block of vertices out of a grid of `cells` by `cells` over a whole face.
class Block {
public:
    Block(const Shape& shape, const TileKey& key, double cells, const Vec2& first, const Vec2& last,
          double footprint)
        : count(last - first + 1.0), footprint_(footprint) {
        const double tiles = std::ldexp(1.0, static_cast<int>(key.level));
        const Vec3 middle = key.middle();
        for (std::uint32_t i = 0; i < count.x * count.y; ++i) {
            const Vec2 cell(glm::uvec2(i % count.x, i / count.x));
            // In this form the faces agree along their edges to the bit.
            directions_.push_back(
                exact_face_direction(key.face, (2.0 * (first + cell) - cells) / cells));
            vertices.push_back({.direction = directions_.back(),
                                .place = (first + cell) * tiles / cells - Vec2(key.column, key.row),
                                .cell = cell,
                                .aside = directions_.back() - middle});
        }
        std::vector<float> heights(directions_.size());
        shape.heights(directions_, Sea::inland_only, heights, footprint_);
        for (std::size_t i = 0; i < heights.size(); ++i)
            vertices[i].height = vertices[i].coarse_height = heights[i];
    }

    std::uint32_t at(const glm::uvec2& cell) const { return cell.y * count.x + cell.x; }

    /// Each cell is cut as mesh_triangles() cuts it.
    void add_cells(const glm::uvec2& from, const glm::uvec2& to,
                   std::vector<std::uint32_t>& triangles) const {
        for (std::uint32_t row = from.y; row < to.y; ++row) {
            for (std::uint32_t column = from.x; column < to.x; ++column) {
                const std::uint32_t low = at({column, row});
                const std::uint32_t high = low + count.x;
                triangles.insert(triangles.end(), {low, low + 1, high + 1, low, high + 1, high});
            }
        }
    }

    /// Walls that hang down from the border of a square, facing out of it.
    void add_skirt(glm::ivec2 cell, int side, std::vector<std::uint32_t>& triangles) {
        const auto hem_under = [&](const glm::ivec2& top) {
            vertices.push_back(vertices[at(top)]);
            vertices.back().skirt = 1;
            return static_cast<std::uint32_t>(vertices.size() - 1);
        };
        std::uint32_t hem = hem_under(cell);
        for (const glm::ivec2& step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
            for (int i = 0; i < side; ++i, cell += step) {
                const std::uint32_t next = hem_under(cell + step);
                triangles.insert(triangles.end(),
                                 {at(cell), hem, next, at(cell), next, at(cell + step)});
                hem = next;
            }
        }
    }

    /// The parent has every second vertex, and straight edges between them.
    void find_coarse_heights(const Shape& shape) {
        const glm::uvec2 half = count / 2U + 1U;
        std::vector<Vec3> directions(std::size_t{half.x} * half.y);
        std::vector<float> heights(directions.size());
        for (std::uint32_t i = 0; i < directions.size(); ++i) {
            const std::uint32_t own = at(2U * glm::uvec2(i % half.x, i / half.x));
            directions[i] = directions_[own];
            heights[i] = vertices[own].height;
        }
        // Its vertices are farther apart, so they have less of a fine ground's detail.
        if (shape.fine() != nullptr)
            shape.heights(directions, Sea::inland_only, heights, 2 * footprint_);
        for (std::uint32_t i = 0; i < count.x * count.y; ++i) {
            const glm::uvec2 cell(i % count.x, i / count.x);
            const std::size_t a = cell.y / 2 * half.x + cell.x / 2;
            const std::size_t b = (cell.y + 1) / 2 * half.x + (cell.x + 1) / 2;
            const auto sag = static_cast<float>(length_squared(directions[a] - directions[b]) / 8);
            const float middle = (heights[a] + heights[b]) / 2;
            vertices[i].coarse_height = middle - sag * (1 + middle);
        }
    }

    glm::uvec2 count;
    std::vector<TileVertex> vertices;

private:
    double footprint_;
    std::vector<Vec3> directions_;
};

TileMesh grid_mesh(const Shape& shape, const TileKey& key, std::size_t cells) {
    const auto side = static_cast<double>(cells);
    const Vec2 first = Vec2(key.column, key.row) * side;
    Block block(shape, key, std::ldexp(side, static_cast<int>(key.level)), first, first + side,
                mesh_footprint((cells << key.level) + 1));
    if (key.level > 0) block.find_coarse_heights(shape);
    TileMesh mesh;
    const auto half = static_cast<std::uint32_t>(cells / 2);
    const auto corner_of = [&](std::uint32_t q) { return glm::uvec2(q % 2, q / 2) * half; };
    const auto since = [&](std::size_t start) {
        return IndexRange{start, mesh.triangles.size() - start};
    };
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        const std::size_t start = mesh.triangles.size();
        block.add_cells(corner_of(quarter), corner_of(quarter) + half, mesh.triangles);
        mesh.parts.quarters[quarter] = since(start);
    }
    block.add_skirt({0, 0}, static_cast<int>(cells), mesh.triangles);
    mesh.parts.whole = since(0);
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        const std::size_t start = mesh.triangles.size();
        block.add_skirt(corner_of(quarter), static_cast<int>(half), mesh.triangles);
        mesh.parts.quarter_skirts[quarter] = since(start);
    }
    mesh.vertices = std::move(block.vertices);
    return mesh;
}

/// Gives each triangle its own corners, and keeps those whose middle is on the tile.
TileMesh flattened(const TileMesh& shared) {
    TileMesh mesh;
    for (std::size_t i = 0; i < shared.triangles.size(); i += 3) {
        const std::array corners{shared.vertices[shared.triangles[i]],
                                 shared.vertices[shared.triangles[i + 1]],
                                 shared.vertices[shared.triangles[i + 2]]};
        const Vec2f middle = (corners[0].place + corners[1].place + corners[2].place) / 3.0F;
        if (std::min(middle.x, middle.y) < -1e-4F || std::max(middle.x, middle.y) > 1.0001F)
            continue;
        for (TileVertex corner : corners) {
            corner.place = middle;
            corner.coarse_height = std::ranges::max(corners, {}, &TileVertex::height).height;
            mesh.triangles.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(corner);
        }
    }
    return mesh;
}

/// From its vertices and, since a quarter may hold none, from a grid of places on its triangles.
std::array<Vec2f, 4> fixed_heights(const Shape& shape, const TileKey& key, std::size_t resolution,
                                   const std::vector<TileVertex>& vertices) {
    std::array<Vec2f, 4> ranges{};
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        std::vector<Vec3f> directions(25);
        for (std::uint32_t i = 0; i < 25; ++i)
            directions[i] = face_direction(
                key.face, key.child(quarter).on_face(Vec2(glm::uvec2(i % 5, i / 5)) / 4.0));
        std::vector<float> heights = mesh_heights(shape, resolution, directions);
        const Vec2f middle = Vec2f(glm::uvec2(quarter % 2, quarter / 2)) / 2.0F + 0.25F;
        for (const TileVertex& vertex : vertices) {
            if (all(lessThan(glm::abs(vertex.place - middle), Vec2f(0.26F))))
                heights.push_back(shape.surface(vertex.height));
        }
        ranges[quarter] = {std::ranges::min(heights), std::ranges::max(heights)};
    }
    return ranges;
}

TileMesh fixed_mesh(const Shape& shape, const TileKey& key, std::size_t resolution, bool flat) {
    const auto cells = static_cast<double>(resolution - 1);
    const auto cell_at = [&](double place) {
        return glm::clamp((key.on_face(Vec2(place)) + 1.0) * (cells / 2), 0.0, cells);
    };
    Block block(shape, key, cells, glm::floor(cell_at(-0.01)), glm::ceil(cell_at(1.01)), 0);
    TileMesh mesh;
    block.add_cells({0, 0}, block.count - 1U, mesh.triangles);
    mesh.vertices = std::move(block.vertices);
    const std::array heights = fixed_heights(shape, key, resolution, mesh.vertices);
    if (flat) mesh = flattened(mesh);
    mesh.heights = heights;
    mesh.parts.whole = {0, mesh.triangles.size()};
    return mesh;
}

}  // namespace

std::uint32_t TileRecipe::first_fixed_level() const {
    std::uint32_t level = 0;
    while (resolution && *resolution - 1 > tile_texels << level) ++level;
    return level;
}

TileMesh bake_tile_mesh(const Shape& shape, const TileKey& key, const TileRecipe& recipe) {
    return recipe.is_fixed(key) ? fixed_mesh(shape, key, *recipe.resolution, recipe.flat)
                                : grid_mesh(shape, key, recipe.cells);
}

}  // namespace nebula
