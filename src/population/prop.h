#pragma once

#include <cstdint>

#include <glm/mat3x3.hpp>

#include "core/math/vec.h"

namespace nebula {

/// One placed thing, in its planet's frame and radii.
struct Prop {
    Vec3f direction{0, 0, 1};
    float height = 0;  ///< Of its base above the radius.
    float scale = 1;   ///< As drawn from its element's range.
    float radius = 0;  ///< Of its footprint, after scaling.
    std::uint32_t id =
        0;  ///< Picks its mesh, turn, tilt and colors. Others' counts do not change it.

    Vec3 position() const { return Vec3(direction) * (1.0 + height); }
};

struct Pose {
    Vec3 position{0};
    glm::dmat3 axes{1};  ///< From the model's frame to the planet's.
};

}  // namespace nebula
