#pragma once

#include <span>
#include <vector>

#include "planet/shape/shape.h"

namespace nebula {

/// The ground at the pixels of some rows.
struct GroundPixels {
    std::span<const Vec3f> directions;
    std::span<const float> heights;
    std::size_t width = 0;
};

/// Nearly Shape::normals(), with the heights beside each pixel read from among its neighbors. It is
/// for the pixels from `first` on, which have the `spreads` and must not be in the outer rows. What
/// it gives out at sea means nothing.
std::vector<Vec3f> normals_between_pixels(const Shape& shape, const GroundPixels& pixels,
                                          std::size_t first, std::span<const float> spreads);

}  // namespace nebula
