#pragma once

#include <array>

#include "render/gl/programs.h"

namespace nebula {

/// A box of a close body's shadows, along its first light. Places are in meters from the camera,
/// in the planet's axes.
struct Cascade {
    int number = 0;
    glm::dmat3 axes{1};  ///< To the light's frame, whose z points at the light.
    Vec2 middle{0};
    double half_width = 1;
    double half_depth = 1;
    double texel = 1;

    bool holds(const Vec3& center, double radius) const {
        const Vec2 apart = glm::abs(Vec2(axes * center) - middle);
        return std::max(apart.x, apart.y) < half_width + radius;
    }

    /// As shaders/close/cascade.glsl takes it.
    glm::vec4 box() const { return {middle, 1 / half_width, 1 / half_depth}; }

    /// For a program that draws into it.
    void aim(gl::Program& program) const {
        program.set("cascade_axes", glm::mat3(axes));
        program.set("cascade", box());
    }
};

/// Four of them, each wider than the last, in the quarters of one map.
struct Cascades {
    const gl::Texture* map = nullptr;
    std::array<Cascade, 4> boxes;

    /// For a program that reads them.
    void apply(gl::Program& program) const {
        program.set("shadow_map", *map);
        program.set("cascade_axes", glm::mat3(boxes[0].axes));
        program.set("cascades",
                    std::array{boxes[0].box(), boxes[1].box(), boxes[2].box(), boxes[3].box()});
    }
};

}  // namespace nebula
