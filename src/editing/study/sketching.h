#pragma once

#include "core/math/places.h"
#include "render/view.h"

namespace nebula {

/// The camera, for sizing what is sketched.
struct SketchLens {
    const Camera& camera;
    double scale = 1;  ///< Its pixels to one of the layout's.

    /// How many of the layout's pixels a length at a place covers.
    double pixels(const Vec3& at, double size) const {
        return size * camera.focal_length() / (scale * distance(at, camera.position));
    }

    /// The edge of a ball as it is seen. Empty from within it.
    std::vector<Vec3> outline(const Vec3& center, double radius) const {
        const Vec3 to_eye = camera.position - center;
        const double sine = radius / length(to_eye);
        const Vec3 back = normalize(to_eye);
        const Vec3 right = normalize(cross(camera.axes[1], back));
        std::vector<Vec3> points;
        for (int angle = 0; sine < 1 && angle <= 360; angle += 4)
            points.push_back(center + (back * sine + glm::dmat3(right, cross(back, right), back) *
                                                         direction_at(angle, 0) *
                                                         std::sqrt(1 - sine * sine)) *
                                          radius);
        return points;
    }
};

}  // namespace nebula
