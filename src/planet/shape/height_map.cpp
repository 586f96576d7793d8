#include "planet/shape/height_map.h"

#include <algorithm>

#include "core/math/curve.h"
#include "core/math/portable_math.h"

namespace nebula {
namespace {

/// Catmull and Rom's weights for four pixels in a row. Straight-line blending would show each
/// pixel as a facet.
std::array<double, 4> weights_at(double t) {
    return {t * ((2 - t) * t - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * ((4 - 3 * t) * t + 1) / 2,
            t * t * (t - 1) / 2};
}

}  // namespace

HeightMap::HeightMap(std::shared_ptr<const Bitmap> bitmap) : bitmap_(std::move(bitmap)) {
    for (std::size_t x = 0; x < bitmap_->width; ++x) {
        poles_[0] += bitmap_->at(x, 0);
        poles_[1] += bitmap_->at(x, bitmap_->height - 1);
    }
    for (double& pole : poles_) pole /= static_cast<double>(bitmap_->width);
}

float HeightMap::operator()(const Vec3f& direction) const {
    const Bitmap& map = *bitmap_;
    const Vec3 d(direction);
    const auto rows = static_cast<double>(map.height);
    const double x =
        (portable::atan2(d.y, d.x) / (2 * pi) + 1.5) * static_cast<double>(map.width) - 0.5;
    const double down = portable::atan2(length(Vec2(d)), d.z) / pi * rows;
    const double y = down - 0.5;
    const auto across = weights_at(x - std::floor(x));
    const auto along = weights_at(y - std::floor(y));
    double value = 0;
    for (std::size_t j = 0; j < 4; ++j) {
        const auto row = static_cast<std::size_t>(
            std::clamp(std::floor(y) + static_cast<double>(j) - 1, 0.0, rows - 1));
        for (std::size_t i = 0; i < 4; ++i) {
            value += along[j] * across[i] *
                     map.at((static_cast<std::size_t>(x) + i + map.width - 1) % map.width, row);
        }
    }
    const double pole = poles_[d.z > 0 ? 0 : 1];
    const double away = ramp(0.0, std::min(1.5, rows / 2), std::min(down, rows - down));
    return static_cast<float>(
        std::clamp<double>(pole + (value - pole) * away, map.lowest, map.highest));
}

}  // namespace nebula
