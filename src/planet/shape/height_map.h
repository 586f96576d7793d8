#pragma once

#include <array>
#include <memory>

#include "core/math/vec.h"
#include "planet/settings/bitmap.h"

namespace nebula {

/// An equirectangular picture as a smooth function of direction: north at the top, longitude -180
/// at the left. Its sides are joined, and it comes to one value at each pole.
class HeightMap {
public:
    explicit HeightMap(std::shared_ptr<const Bitmap> bitmap);

    float operator()(const Vec3f& direction) const;

private:
    std::shared_ptr<const Bitmap> bitmap_;
    std::array<double, 2> poles_{};  ///< The means of the top and bottom rows.
};

}  // namespace nebula
