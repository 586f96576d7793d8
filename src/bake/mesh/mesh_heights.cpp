#include "bake/mesh/mesh_heights.h"

#include <algorithm>

#include "bake/mesh/cube_sphere.h"

namespace nebula {
namespace {

/// The directions of the corners of the triangle that a direction passes through.
std::array<Vec3f, 3> triangle_around(const Vec3& direction, double cells) {
    const std::size_t face = face_of(direction);
    const auto flat = [&](const Vec3& other) { return flat_place(face, other); };
    // The even mapping is near the flat projection, so stepping by their difference undoes it.
    Vec2 place = flat(direction);
    for (int step = 0; step < 16; ++step)
        place = glm::clamp(place + 0.7 * (flat(direction) - flat(face_direction(face, place))),
                           -1.0, 1.0);
    const Vec2 cell = glm::min(glm::floor((place + 1.0) * (cells / 2)), cells - 1);
    const auto corner = [&](const Vec2& offset) {
        return face_direction(face, (2.0 * (cell + offset) - cells) / cells);
    };
    const bool above_diagonal =
        dot(cross(Vec3(corner({0, 0})), Vec3(corner({1, 1}))), direction) > 0;
    return {corner({0, 0}), corner(above_diagonal ? Vec2(0, 1) : Vec2(1, 0)), corner({1, 1})};
}

}  // namespace

std::vector<float> mesh_heights(const Shape& shape, std::size_t resolution,
                                std::span<const Vec3f> directions) {
    std::vector<Vec3f> corners;
    corners.reserve(3 * directions.size());
    for (const Vec3f& direction : directions)
        std::ranges::copy(triangle_around(direction, static_cast<double>(resolution - 1)),
                          std::back_inserter(corners));
    std::vector<float> surfaces(corners.size());
    shape.heights(corners, Sea::filled, surfaces);
    const auto point = [&](std::size_t i) { return Vec3(corners[i]) * (1.0 + surfaces[i]); };
    std::vector<float> heights(directions.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const Vec3 normal = cross(point(3 * i + 1) - point(3 * i), point(3 * i + 2) - point(3 * i));
        heights[i] =
            static_cast<float>(dot(normal, point(3 * i)) / dot(normal, Vec3(directions[i])) - 1);
    }
    return heights;
}

}  // namespace nebula
