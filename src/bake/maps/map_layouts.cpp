#include "bake/maps/map_layouts.h"

#include "bake/mesh/cube_sphere.h"
#include "core/math/places.h"

namespace nebula {

SurfaceGrid::Layout equirectangular_layout(std::size_t width) {
    const std::size_t height = width / 2;
    const auto sines_and_cosines = [](std::size_t count, double from, double span) {
        std::vector<Vec2> table;
        table.reserve(count + 2);
        for (std::size_t i = 0; i < count + 2; ++i) {
            const double angle =
                from + span * (static_cast<double>(i) - 0.5) / static_cast<double>(count);
            table.emplace_back(std::cos(angle), std::sin(angle));
        }
        return table;
    };
    const auto projection = [longitudes = sines_and_cosines(width, -pi, 2 * pi),
                             latitudes = sines_and_cosines(height, pi / 2, -pi)](double column,
                                                                                 double row) {
        const Vec2& latitude = latitudes[static_cast<std::size_t>(row + 1)];
        return Vec3(longitudes[static_cast<std::size_t>(column + 1)] * latitude.x, latitude.y);
    };
    return {projection, width, height, static_cast<float>(2 * pi / static_cast<double>(width)),
            true};
}

SurfaceGrid::Layout region_layout(const Region& region, std::size_t size) {
    const double pixel = region.side / static_cast<double>(size);
    const auto projection = [axes = local_axes(region.center), pixel,
                             middle = (static_cast<double>(size) - 1) / 2](double column,
                                                                           double row) {
        const Vec2 out = Vec2(column - middle, middle - row) * pixel;
        return normalize(axes * Vec3(out, std::sqrt(std::max(1 - dot(out, out), 0.0))));
    };
    return {projection, size, size, static_cast<float>(pixel)};
}

SurfaceGrid::Layout cube_face_layout(std::size_t face, std::size_t size) {
    const auto projection = [face, size](double column, double row) {
        const Vec3 y_up = cube_map_direction(face, {column, row}, size);
        return Vec3(y_up.x, -y_up.z, y_up.y);
    };
    return {projection, size, size, 2 / static_cast<float>(size)};
}

}  // namespace nebula
