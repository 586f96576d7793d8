#pragma once

#include "render/passes/frame.h"

namespace nebula {

/// Below this radius in pixels a rock is a point.
inline constexpr double least_rock = 1;

/// Those of the bodies that look largest.
class RockShadows {
public:
    explicit RockShadows(const View& view);

    /// The share of its light that reaches it.
    float light_at(const DrawnRock& rock) const;

private:
    struct Caster {
        Vec3 center{0};
        Vec3 away{0};  ///< From its light.
        double radius = 0;
    };
    std::vector<Caster> casters_;
};

/// Draws the rocks that are large enough to have a shape, in two instanced calls.
void draw_rocks(const Frame& frame);

}  // namespace nebula
