#pragma once

#include <optional>
#include <vector>

#include "core/color.h"
#include "core/math/vec.h"

namespace nebula {

/// How the host sees the world. Pixels count from the picture's top left corner.
struct Projection {
    Vec3 position{0};
    glm::dmat3 axes{1};       ///< Columns: right, up, and back toward the viewer.
    double focal_length = 1;  ///< The pixels that something of size 1 covers at depth 1.
    Vec2 size{1};
    double scale = 1;  ///< Its pixels to one of the settings'.

    /// Nothing for a point behind it.
    std::optional<Vec2> pixel_at(const Vec3& point) const {
        const Vec3 seen = (point - position) * axes;
        if (seen.z >= 0) return std::nullopt;
        return size / 2.0 + Vec2(seen.x, -seen.y) * (focal_length / -seen.z);
    }
};

/// What the host draws for the planner, in pixels.
struct Gizmo {
    struct Handle {
        int axis = 0;
        double sign = 1;
        Vec2 at{0};
        Color color;
        bool lit = false;
    };

    Vec2 node{0};
    std::optional<Vec2>
        toward;  ///< If the node is off the screen, it is shown at the edge: the way on from there.
    bool node_lit = false;
    bool ghost = false;  ///< The node is not where the ship is now.
    Vec2 heading{0};     ///< Of the ship there, as a unit vector.
    std::vector<Handle> handles;
    std::optional<Vec2> arrow_tip;
    std::optional<Vec2> candidate;  ///< While a point is being picked: the one under the mouse.
};

}  // namespace nebula
