#include "bake/region/region_frame.h"

#include "core/math/places.h"

namespace nebula {

RegionFrame::RegionFrame(const Planet& planet, const Vec3& center, double side)
    : axes(local_axes(center)), radius(planet.settings().radius), extent(side) {
    float height = 0;
    planet.shape().heights(std::span(&center, 1), Sea::filled, {&height, 1});
    origin = radius * (1.0 + height);
}

double RegionFrame::rise(const Vec2& place, double height) const {
    const double out = radius * (1 + height);
    return std::sqrt(std::max(out * out - dot(place, place), 0.0)) - origin;
}

double widest_region(const Planet& planet) {
    return std::min(planet.settings().radius * std::min(1.3 * (1 + planet.shape().lowest()), 1.0),
                    32'000.0);
}

}  // namespace nebula
