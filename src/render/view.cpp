#include "render/view.h"

namespace nebula {

std::vector<Light> lights_near(const View& view, const Vec3& position) {
    std::vector<Light> nearest = view.lights;
    std::erase_if(nearest, [&](const Light& light) { return light.position == position; });
    std::ranges::stable_sort(
        nearest, {}, [&](const Light& light) { return length_squared(light.position - position); });
    nearest.resize(std::min(nearest.size(), std::size_t{4}));
    if (nearest.empty()) nearest.push_back({position + Vec3(0, 0, 1 + length(position)), Vec3f(0)});
    return nearest;
}

double altitude_over(const DrawnBody& body, const Vec3& point) {
    const Vec3 place = (point - body.position) * body.axes / body.radius;
    const Vec3 direction = length(place) > 0 ? normalize(place) : Vec3(0, 0, 1);
    return std::max(std::abs(length(place) - surface_radius(body.surface->shape(), direction)),
                    body.surface->shape().fine() != nullptr ? 1e-10 : 1e-6);
}

double surface_radius(const Shape& shape, const Vec3& direction) {
    float height = 0;
    shape.heights(std::span(&direction, 1), Sea::filled, {&height, 1});
    return 1.0 + height;
}

}  // namespace nebula
