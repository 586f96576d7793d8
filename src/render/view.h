#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <glm/mat3x3.hpp>

#include "planet/planet.h"

/// What a picture shows, as plain data in world coordinates.
namespace nebula {

struct Camera {
    Vec3 position{0};
    glm::dmat3 axes{1};         ///< Columns: right, up, and back toward the viewer.
    double field_of_view = 30;  ///< Vertical, in degrees.
    std::size_t width = 1280;   ///< In pixels.
    std::size_t height = 720;

    /// The pixels that something of size 1 covers at depth 1.
    double focal_length() const {
        return 0.5 * static_cast<double>(height) / std::tan(0.5 * field_of_view * degree);
    }

    /// In the camera's axes, where things in front have negative z.
    Vec3 to_view(const Vec3& point) const { return (point - position) * axes; }

    /// For a point of the view that is in front: x and y in pixels from the center, and its depth.
    Vec3 to_screen(const Vec3& seen) const {
        return {Vec2(seen) * (focal_length() / -seen.z), -seen.z};
    }
};

enum class Glow { none, star, black };

struct DrawnBody {
    std::shared_ptr<const Planet> surface;
    Vec3 position{0};
    double radius = 1;
    glm::dmat3 axes{1};  ///< The planet's own frame.
    Glow glow = Glow::none;
    Color color;  ///< Of a star's corona.
};

/// How far from its center anything of a planet is, in radii.
inline double reach_of(const Planet& planet) {
    const PlanetSettings& settings = planet.settings();
    return std::max({1.0 + planet.shape().surface(planet.shape().highest()),
                     settings.clouds ? 1 + settings.clouds->height : 0,
                     settings.rings ? settings.rings->outer_radius : 0});
}

/// Something too small to have a shape.
struct DrawnDot {
    Vec3 position{0};
    Color color;
    float radius = 1;  ///< In pixels.
    float opacity = 1;
};

struct DrawnPath {
    std::vector<Vec3> points;
    Color color;
};

struct Light {
    Vec3 position{0};
    Vec3f color{1};  ///< Linear. It does not fade with distance, so that far planets stay visible.
    double radius = 0;
};

struct View {
    Camera camera;
    std::vector<Light> lights;
    float fill_light = 0.014F;  ///< Keeps night sides from vanishing.
    bool star_field = true;
    bool eclipses = true;  ///< Off where bodies are drawn larger than they are.
    std::vector<DrawnBody> bodies;
    std::vector<DrawnDot> dots;
    std::vector<DrawnPath> paths;
};

}  // namespace nebula
