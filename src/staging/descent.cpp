#include "staging/descent.h"

#include "planet/ground/fine_ground.h"
#include "staging/scenery.h"

#include <glm/gtc/quaternion.hpp>

#include "core/math/curve.h"

namespace nebula {

Camera camera_on_descent(const Camera& high, const Camera& low, const DrawnBody& body,
                         double share) {
    if (share >= 1) return low;
    const Vec3 start = high.position - body.position;
    const Vec3 end = low.position - body.position;
    const double clearance = altitude_over(body, low.position) * body.radius;
    const double whole = distance(start, end) + clearance;
    const double eased = std::lerp(share, ramp(0.0, 1.0, share), 0.6);
    const double left = (whole * std::pow(clearance / whole, eased) - clearance) /
                        std::max(whole - clearance, 1e-300);

    // It is over the place well before it is down.
    const Vec3 axis = cross(end, start);
    const double angle = std::atan2(length(axis), dot(end, start));
    const Vec3 pivot = length(axis) > 0 ? normalize(axis) : low.axes[0];
    const glm::dquat swing = glm::angleAxis(angle * left * std::sqrt(left), pivot);
    const Vec3 up = swing * normalize(end);
    const double ground = body.radius * surface_radius(body.surface->shape(), up * body.axes);
    Camera camera = low;
    camera.position = body.position + up * std::max(std::lerp(length(end), length(start), left),
                                                    ground + clearance);
    const glm::dquat first = glm::angleAxis(-angle, pivot) * glm::quat_cast(high.axes);
    camera.axes =
        glm::mat3_cast(swing * glm::slerp(first, glm::quat_cast(low.axes),
                                          1 - std::pow(1 - ramp(0.08, 0.95, share), 2.5)));
    camera.field_of_view = std::lerp(high.field_of_view, low.field_of_view, ramp(0.0, 0.4, share));
    return camera;
}

double eye_altitude(const DrawnBody& body) {
    const FineGround* fine = body.surface->shape().fine();
    return fine != nullptr ? std::min(eye_height / fine->radius(), 0.03)
                           : std::clamp(eye_height / body.surface->settings().radius, 1e-4, 0.01);
}

Camera camera_above(const Camera& low, const DrawnBody& body) {
    const Vec3 up = normalize(low.position - body.position);
    const Vec3 right = normalize(low.axes[0] - up * dot(low.axes[0], up));
    Camera high = low;
    high.position = body.position + up * (4.14 * body.radius);  // 20,000 km over the Earth.
    high.axes = {right, cross(up, right), up};
    high.field_of_view = std::min(low.field_of_view, 34.0);
    return high;
}

}  // namespace nebula
