#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/mat3x3.hpp>

#include "bake/textures/air_tables.h"
#include "bake/textures/felt_weather.h"
#include "planet/planet.h"
#include "simulation/model/event.h"
#include "simulation/model/system_settings.h"

/// What a picture shows, as plain data in world coordinates.
namespace nebula {

struct Camera {
    Vec3 position{0};
    glm::dmat3 axes{1};         ///< Columns: right, up, and back toward the viewer.
    double field_of_view = 30;  ///< Vertical, in degrees.
    std::size_t width = 1280;   ///< In pixels.
    std::size_t height = 720;

    Vec2 size() const { return {width, height}; }

    /// The pixels that something of size 1 covers at depth 1.
    double focal_length() const {
        return 0.5 * static_cast<double>(height) / std::tan(0.5 * field_of_view * degree);
    }

    /// On a dense screen, its pixels to one of the layout's.
    double screen_scale = 1;

    /// Lines and letters are sized for a picture 720 high, and grow with it.
    double pixel_scale() const { return std::max(screen_scale, static_cast<double>(height) / 720); }

    /// In the camera's axes, where things in front have negative z.
    Vec3 to_view(const Vec3& point) const { return (point - position) * axes; }

    /// For a point of the view that is in front: x and y in pixels from the center, and its depth.
    Vec3 to_screen(const Vec3& seen) const {
        return {Vec2(seen) * (focal_length() / -seen.z), -seen.z};
    }

    /// Whether any of a sphere of the view can be in the picture.
    bool sees(const Vec3& seen, double radius) const {
        const Vec2 slope = (size() + 2.0) / (2 * focal_length());
        const Vec2 outside =
            (glm::abs(Vec2(seen)) + slope * seen.z) / glm::sqrt(1.0 + slope * slope);
        return std::max({outside.x, outside.y, seen.z}) < radius;
    }

    /// How large a sphere's radius looks, in pixels.
    double pixel_radius(const Vec3& center, double radius) const {
        return radius > 0 ? focal_length() * radius / std::max(length(center - position), radius)
                          : 0;
    }
};

enum class Glow { none, star, black_hole };
enum class Highlight { none, hovered, selected };

/// A crater that is still hot.
struct Ember {
    Vec3 direction{0, 0, 1};  ///< In its body's own frame.
    double size = 0;          ///< To its rim, in radii.
    double heat = 0;          ///< From 0 to 1.
};

/// One that is too small to have a shape is drawn as a point.
struct DrawnBody {
    std::shared_ptr<const Planet> surface;
    Vec3 position{0};
    double radius = 1;
    glm::dmat3 axes{1};  ///< The planet's own frame.
    Glow glow = Glow::none;
    Color color;  ///< Of its point, a star's corona, or a black hole's disk.

    /// By this it is known from frame to frame. By default it is its place in the list.
    std::optional<std::size_t> id;
    double days = 0;               ///< Its own clock, by which clouds drift and a disk turns.
    double season = usual_season;  ///< The share of its year that has gone, for snow and ice.
    double disk_radius = 0;        ///< In its radii.
    Vec3f tint{1};                 ///< Multiplies all its light.
    Highlight highlight = Highlight::none;
    bool shows_clouds = true;
    std::optional<float> point_light;  ///< With it, its point is light that a bright sky outshines.
    std::vector<Ember> embers;
};

/// The radius of a ball that is all under a planet's surface, in its radii.
inline double core_radius(const Shape& shape) {
    return std::max(1.0 + shape.surface(shape.lowest() - 0.2F * (shape.highest() - shape.lowest())),
                    0.0);
}

/// How far from its center a planet's ground, sea and clouds reach, in radii.
inline double solid_reach(const Planet& planet) {
    const auto& clouds = planet.settings().clouds;
    return 1 + std::max<double>(planet.shape().surface(planet.shape().highest()),
                                clouds ? clouds->height + clouds->thickness : -1);
}

/// The same with its air.
inline double shell_reach(const Planet& planet) {
    const auto& air = planet.settings().atmosphere;
    return std::max(solid_reach(planet), air ? air_floor(planet.shape()) * (1 + air->height) : 0);
}

/// The same with its rings.
inline double reach_of(const Planet& planet) {
    const auto& rings = planet.settings().rings;
    return std::max(shell_reach(planet), rings ? rings->outer_radius : 0);
}

/// A lump of a belt, or of debris. From afar it is a point.
struct DrawnRock {
    Vec3 position{0};
    double radius = 0;
    Color color;
    std::uint32_t seed = 0;  ///< Picks its shape, and how it tumbles.
    float turns = 0;         ///< How far the quickest has tumbled.
    float opacity = 1;       ///< As a point.
    float heat = 0;          ///< From 0 to 1, white hot.
    float roundness = 0;     ///< At 1 it is a ball.
    float sunlight = 1;      ///< The share that other rocks leave it.
};

/// A star of a swarm, or the haze of many. It hides nothing.
struct DrawnGlow {
    Vec3 position{0};
    double radius = 0;
    Vec3f color{1};
    double area = 0;       ///< It gives as much light as this area would, in that color.
    bool is_dust = false;  ///< It is dark in a body's shadow.
};

/// A flash, and then a fireball with a shock ring.
struct DrawnExplosion {
    Vec3 position{0};
    double radius = 1;   ///< Of what blew up.
    Vec3 axis{0, 0, 1};  ///< Of the ring.
    double age = 0;      ///< From 0 to 1, when nothing is left.
    std::uint32_t seed = 0;
};

struct DrawnPath {
    std::vector<Vec3> points;
    Color color;
};

struct DrawnMarker {
    Vec3 position{0};
    EventKind kind = EventKind::impact;
    Color color;
};

/// One that would cover an earlier label is left out.
struct DrawnLabel {
    Vec3 position{0};
    double clearance = 0;  ///< The radius of what it names.
    std::string text;
    Color color;
};

struct Light {
    Vec3 position{0};
    Vec3f color{1};  ///< Linear. It does not fade with distance, so that far planets stay visible.
    double radius = 0;
};

struct Sky {
    SkySettings settings;
    std::shared_ptr<const Bitmap> image;
};

/// Enough to work on a night side by.
inline constexpr float editing_fill_light = 0.12F;

struct View {
    Camera camera;
    std::vector<Light> lights;
    float fill_light = 0.008F;  ///< Keeps night sides from vanishing.
    float exposure = 1;
    double time = 0;           ///< By which waves move.
    std::optional<Sky> sky;    ///< With none, the background is black.
    bool transparent = false;  ///< Pictures get an alpha channel, and no sky.
    bool eclipses = true;      ///< Off where bodies are drawn larger than they are.
    float totality = 0;        ///< Toward 1 the nearest star is hidden, and its corona stands out.
    bool wireframe = false;
    bool flat = false;  ///< Low-poly: each triangle has one color and one normal.
    std::vector<DrawnBody> bodies;
    std::vector<DrawnRock> rocks;
    std::vector<DrawnGlow> glows;
    std::vector<DrawnExplosion> explosions;
    std::vector<DrawnPath> paths;
    std::vector<DrawnMarker> markers;
    std::vector<DrawnLabel> labels;
};

/// The lights that are nearest to a place and not at it, four at most and at least one.
std::vector<Light> lights_near(const View& view, const Vec3& position);

/// Of the ground or the sea, in radii.
double surface_radius(const Shape& shape, const Vec3& direction);

/// Below this altitude in radii, a planet with a fine ground is drawn in meters around the camera.
inline constexpr double close_altitude = 0.2;

/// Above the ground or sea right below, in the body's radii, and always above 0.
double altitude_over(const DrawnBody& body, const Vec3& point);

}  // namespace nebula
