#pragma once

#include <array>
#include <cstddef>

#include "core/math/vec.h"

namespace nebula {

/// A face of the cube, seen from outside: `right` x `up` = `normal`.
struct CubeFace {
    glm::ivec3 normal;
    glm::ivec3 right;
    glm::ivec3 up;
};

inline constexpr std::size_t face_count = 6;

/// +X, -X, +Y, -Y, +Z, -Z. North is up on the four sides.
inline const std::array<CubeFace, face_count> cube_faces{{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
    {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
    {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
}};

/// Maps a point of the cube [-1, 1]^3 to the unit sphere, spreading area more evenly than
/// normalizing does. It carries on smoothly a little past a face's edge, which gutters use.
inline Vec3 cube_to_sphere(const Vec3& point) {
    const Vec3 s = point * point;
    return {point.x * std::sqrt(1 - (s.y + s.z) * 0.5 + s.y * s.z * (1.0 / 3)),
            point.y * std::sqrt(1 - (s.z + s.x) * 0.5 + s.z * s.x * (1.0 / 3)),
            point.z * std::sqrt(1 - (s.x + s.y) * 0.5 + s.x * s.y * (1.0 / 3))};
}

/// `place` runs from -1 to 1, rightward and upward.
inline Vec3 exact_face_direction(std::size_t face, const Vec2& place) {
    const CubeFace& axes = cube_faces[face];
    return cube_to_sphere(Vec3(axes.normal) + Vec3(axes.right) * place.x + Vec3(axes.up) * place.y);
}

inline Vec3f face_direction(std::size_t face, const Vec2& place) {
    return exact_face_direction(face, place);
}

/// Half the radians between the vertices of a mesh, at so many to a face's edge.
inline double mesh_footprint(std::size_t resolution) {
    return 0.8 / static_cast<double>(resolution - 1);
}

/// From -(resolution - 1) to resolution - 1 in steps of 2. Whole numbers, so that faces that run
/// along an edge in opposite senses still agree on its points.
inline int lattice_step(std::size_t index, std::size_t resolution) {
    return 2 * static_cast<int>(index) - static_cast<int>(resolution - 1);
}

/// Of a vertex in a face's grid.
inline Vec2 grid_place(std::size_t column, std::size_t row, std::size_t resolution) {
    return Vec2(lattice_step(column, resolution), lattice_step(row, resolution)) /
           static_cast<double>(resolution - 1);
}

inline std::size_t face_of(const Vec3& direction) {
    const Vec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return static_cast<std::size_t>(2 * axis) + (direction[axis] < 0 ? 1 : 0);
}

/// Where a direction passes through a face's plane. It keeps straight edges straight.
inline Vec2 flat_place(std::size_t face, const Vec3& direction) {
    const CubeFace& axes = cube_faces[face];
    return Vec2(dot(direction, Vec3(axes.right)), dot(direction, Vec3(axes.up))) /
           dot(direction, Vec3(axes.normal));
}

/// The direction of a texel's center in a cube map, by OpenGL's table of faces. These are flat
/// projections, with no relation to `cube_faces`.
inline Vec3 cube_map_direction(std::size_t face, const Vec2& texel, std::size_t size) {
    const double u = (2 * texel.x + 1) / static_cast<double>(size) - 1;
    const double v = (2 * texel.y + 1) / static_cast<double>(size) - 1;
    const std::array<Vec3, face_count> points{
        {{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}};
    return normalize(points[face]);
}

/// The six faces in one texture, three across and two down. Around each face is a gutter of real
/// ground from beyond its edge, 1/64 of the tile wide, so that filtering shows no seam.
namespace atlas {

inline constexpr std::size_t columns = 3;
inline constexpr std::size_t rows = 2;
inline constexpr double face_share = 62.0 / 64;

/// Texture coordinates, with v running down from the top.
inline Vec2f coordinates(std::size_t face, const Vec2& place) {
    const std::size_t row = face / columns;
    return {(static_cast<double>(face % columns) + 0.5 + 0.5 * face_share * place.x) / columns,
            (static_cast<double>(row) + 0.5 - 0.5 * face_share * place.y) / rows};
}

inline std::size_t face_at(const Vec2f& coordinates) {
    return static_cast<std::size_t>(coordinates.x * columns) +
           columns * static_cast<std::size_t>(coordinates.y * rows);
}

/// The reverse of coordinates().
inline Vec2 place_at(const Vec2f& coordinates) {
    const Vec2 centered = 2.0 * glm::fract(Vec2(coordinates) * Vec2(columns, rows)) - 1.0;
    return Vec2(centered.x, -centered.y) / face_share;
}

/// The place on the face of a texel's center, given its column and row in the tile.
inline Vec2 place_of(const Vec2& texel, std::size_t tile_size) {
    const Vec2 centered = (texel + 0.5) * (2 / static_cast<double>(tile_size)) - 1.0;
    return Vec2(centered.x, -centered.y) / face_share;
}

}  // namespace atlas
}  // namespace nebula
