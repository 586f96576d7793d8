#include "streaming/ground_piece.h"

#include <algorithm>

#include "bake/textures/surface_grid.h"

namespace nebula {
namespace {

constexpr int side_cells = patch_cells;
constexpr int side_vertices = side_cells + 1;

/// Each edge's first corner and its step, counterclockwise.
const std::array<std::pair<glm::ivec2, glm::ivec2>, 4> patch_edges{
    {{{0, 0}, {1, 0}},
     {{side_cells, 0}, {0, 1}},
     {{side_cells, side_cells}, {-1, 0}},
     {{0, side_cells}, {0, -1}}}};

glm::u8vec4 texel_of(const Vec3f& color, float alpha) {
    return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(alpha)};
}

class GroundBaker {
public:
    GroundBaker(const Planet& planet, const TileKey& key, const GroundRecipe& recipe)
        : planet_(planet),
          shape_(planet.shape()),
          key_(key),
          recipe_(recipe),
          directions_(ringed_directions()),
          samples_(shape_, directions_, footprint(key.level)) {}

    Piece bake() && {
        piece_.patch = key_;
        piece_.origin = point(at({side_cells / 2, side_cells / 2}));
        paint();
        for (int i = 0; i < side_vertices * side_vertices; ++i)
            add_vertex({i % side_vertices, i / side_vertices});
        for (int i = 0; i < side_cells * side_cells; ++i) {
            const std::uint32_t low = vertex({i % side_cells, i / side_cells});
            add_quad(piece_.ground, {low, low + 1, low + side_vertices + 1, low + side_vertices});
        }
        piece_.skirt_start = piece_.ground.triangles.size() / 3;
        for (const auto& [corner, step] : patch_edges) add_skirt(corner, step);
        if (recipe_.sea == Sea::drained) add_water();
        for (const PlainMesh* mesh : {&piece_.ground, &piece_.water}) {
            for (const Vec3f& position : mesh->positions)
                piece_.reach = std::max<double>(piece_.reach, length(position));
        }
        return std::move(piece_);
    }

private:
    double footprint(std::uint32_t level) const {
        return level >= recipe_.deepest_level ? 0 : mesh_footprint((patch_cells << level) + 1);
    }

    /// All that goes into it is exact, so neighbors agree along their edges to the bit.
    Vec3 direction(const Vec2& cell) const {
        return normalize(exact_face_direction(key_.face, key_.on_face(cell / double{side_cells})));
    }

    /// With one more vertex on every side, for the normals.
    std::vector<Vec3> ringed_directions() const {
        std::vector<Vec3> all;
        for (int row = -1; row <= side_vertices; ++row) {
            for (int column = -1; column <= side_vertices; ++column)
                all.push_back(direction({column, row}));
        }
        return all;
    }
    static std::size_t at(const glm::ivec2& cell) {
        const glm::uvec2 ringed(cell + 1);
        return std::size_t{ringed.y} * (patch_cells + 3) + ringed.x;
    }
    static std::uint32_t vertex(const glm::ivec2& cell) {
        return static_cast<std::uint32_t>(cell.y * side_vertices + cell.x);
    }

    float surface(std::size_t i) const {
        return shape_.surface(samples_.heights[i], samples_.water_at(i));
    }
    float height(std::size_t i) const {
        return recipe_.sea == Sea::filled ? surface(i) : samples_.heights[i];
    }
    Vec3 point(const Vec3& up, double over) const { return up * (recipe_.radius * (1 + over)); }
    Vec3 point(std::size_t i) const { return point(directions_[i], height(i)); }

    static void add_quad(PlainMesh& mesh, const std::array<std::uint32_t, 4>& c) {
        mesh.triangles.insert(mesh.triangles.end(), {c[0], c[1], c[2], c[0], c[2], c[3]});
    }

    /// The outer texels lie on the edges, so that neighbors' textures meet without a seam.
    void paint() {
        const std::uint32_t beyond = key_.level - std::min(key_.level, deepest_tile_level(shape_));
        const std::size_t size =
            planet_.is_plain() ? 2 : std::min(recipe_.texels, tile_texels >> beyond);
        const auto last = static_cast<double>(size - 1);
        const bool drained = recipe_.sea == Sea::drained;
        const SurfaceGrid grid(
            planet_,
            {.projection =
                 [&](double column, double row) {
                     return direction(Vec2(column, last - row) * (side_cells / last));
                 },
             .width = size,
             .height = size,
             .footprint = static_cast<float>(0.8 * patch_span(key_.level) / last),
             .drained = drained},
            0, size);
        piece_.colors = piece_.normals = {size, size};
        if (planet_.glows()) piece_.glow = {size, size};
        for (std::size_t i = 0; i < size * size; ++i) {
            const std::size_t texel = grid.index(i % size, i / size);
            const Material& material = grid.material(texel);
            const bool is_bed = drained && grid.surface(texel) > grid.ground(texel);
            const Vec3f normal = planet_.is_plain() ? grid.directions()[texel]
                                 : is_bed           ? grid.ground_normal(texel)
                                                    : grid.normal(texel);
            piece_.colors.texels.push_back(texel_of(material.color.rgb, material.roughness));
            piece_.normals.texels.push_back(texel_of(0.5F + 0.5F * normal, material.occlusion));
            if (planet_.glows()) piece_.glow.texels.push_back(texel_of(material.glow.rgb, 1));
        }
    }

    Vec2f coordinates(const glm::ivec2& cell) const {
        const auto size = static_cast<float>(piece_.colors.width);
        return (0.5F + Vec2f(cell.x, side_cells - cell.y) * ((size - 1) / side_cells)) / size;
    }

    void add_vertex(const glm::ivec2& cell) {
        const auto across = [&](const glm::ivec2& step) {
            return point(at(cell + step)) - point(at(cell - step));
        };
        const Vec2f uv = coordinates(cell);
        const glm::uvec2 texel(uv * static_cast<float>(piece_.colors.width));
        piece_.ground.add(
            point(at(cell)) - piece_.origin, normalize(cross(across({1, 0}), across({0, 1}))),
            Vec3f(piece_.colors.texels[texel.y * piece_.colors.width + texel.x]) / 255.0F, uv);
    }

    /// Along an edge, as a patch of another level has it, whose vertices are so many of our cells
    /// apart.
    std::vector<float> edge_heights(const glm::ivec2& corner, const glm::ivec2& step,
                                    std::uint32_t level, double apart) const {
        std::vector<Vec3> along(static_cast<std::size_t>(side_cells / apart) + 1);
        for (std::size_t i = 0; i < along.size(); ++i)
            along[i] = direction(Vec2(corner) + Vec2(step) * (apart * static_cast<double>(i)));
        std::vector<float> heights(along.size());
        shape_.heights(along, recipe_.sea, heights, footprint(level));
        return heights;
    }

    void add_skirt(const glm::ivec2& corner, const glm::ivec2& step) {
        const std::vector<float> finer = edge_heights(corner, step, key_.level + 1, 0.5);
        const std::vector<float> coarser =
            edge_heights(corner, step, std::max(key_.level, 1U) - 1, 2);
        const auto lowest = [](const std::vector<float>& heights, int from, int to) {
            return *std::min_element(
                heights.begin() + std::max(from, 0),
                heights.begin() + std::min<std::ptrdiff_t>(to + 1, std::ssize(heights)));
        };
        const double cell_width = patch_span(key_.level) / side_cells;
        PlainMesh& mesh = piece_.ground;
        for (int i = 0; i <= side_cells; ++i) {
            const glm::ivec2 cell = corner + step * i;
            const std::uint32_t top = vertex(cell);
            const double floor = std::min({height(at(cell)), lowest(finer, 2 * i - 2, 2 * i + 2),
                                           lowest(coarser, (i - 1) / 2, (i + 2) / 2)});
            // An edge is no great circle, so seen from above two levels part by a hair. The hem
            // leans out under that.
            const Vec3 leaning = direction(Vec2(cell) + Vec2(step.y, -step.x) * 0.1);
            const std::uint32_t hem =
                mesh.add(point(leaning, floor - 0.25 * cell_width) - piece_.origin,
                         Vec3f(mesh.normals[top]), Vec3f(mesh.colors[top]), coordinates(cell));
            if (i > 0) add_quad(mesh, {vertex(cell - step), hem - 1, hem, top});
        }
    }

    /// Over every cell with a wet corner. At dry corners it goes on level, into the ground.
    void add_water() {
        const auto is_wet = [&](const glm::ivec2& cell) {
            return surface(at(cell)) > samples_.heights[at(cell)];
        };
        std::vector<std::optional<std::uint32_t>> numbers(directions_.size());
        std::vector<Vec3f> wettest;
        const auto number_of = [&](const glm::ivec2& cell) {
            std::optional<std::uint32_t>& number = numbers[at(cell)];
            if (number) return *number;
            std::size_t source = at(cell);
            for (int i = 0; i < 9 && !is_wet(cell); ++i) {
                const glm::ivec2 other = cell + glm::ivec2(i % 3, i / 3) - 1;
                if (is_wet(other) && surface(at(other)) <= surface(source)) source = at(other);
            }
            wettest.emplace_back(directions_[source]);
            const Vec3& up = directions_[at(cell)];
            return *(number = piece_.water.add(point(up, surface(source)) - piece_.origin, up,
                                               Vec3f(0), coordinates(cell)));
        };
        for (int i = 0; i < side_cells * side_cells; ++i) {
            const glm::ivec2 low(i % side_cells, i / side_cells);
            const std::array corners{low, low + glm::ivec2(1, 0), low + 1, low + glm::ivec2(0, 1)};
            if (std::ranges::any_of(corners, is_wet))
                add_quad(piece_.water, {number_of(corners[0]), number_of(corners[1]),
                                        number_of(corners[2]), number_of(corners[3])});
        }
        std::ranges::transform(planet_.materials(wettest, Sea::filled, footprint(key_.level)),
                               piece_.water.colors.begin(),
                               [](const Material& material) { return material.color.rgb; });
    }

    const Planet& planet_;
    const Shape& shape_;
    TileKey key_;
    GroundRecipe recipe_;
    std::vector<Vec3> directions_;
    GroundSamples samples_;
    Piece piece_;
};

}  // namespace

std::uint32_t level_for_cells(const Shape& shape, double width) {
    std::uint32_t level = 0;
    // There a cell is as small as a texel of the renderer's finest tiles.
    while (level < deepest_tile_level(shape) + 2 && patch_span(level) / patch_cells > width)
        ++level;
    return level;
}

Piece bake_ground_piece(const Planet& planet, const TileKey& key, const GroundRecipe& recipe) {
    return GroundBaker(planet, key, recipe).bake();
}

}  // namespace nebula
