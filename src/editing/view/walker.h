#pragma once

#include "render/view.h"
#include "staging/visit.h"

namespace nebula {

/// How low a camera may go over a body, in its radii: a walker's eyes where its ground bears that.
double least_altitude(const DrawnBody& body);

/// A camera that flies down to a body, and then stands on it and turns with it. All that it keeps
/// is in the body's own frame and radii.
class Walker {
public:
    /// `place` is the direction to land in. `to_light` is the light as it is now, in the world.
    Walker(const Camera& from, const DrawnBody& body, const Vec3& place, const Vec3& to_light);

    /// Ends the landing at this height, looking this way.
    void arrive_as(const DrawnBody& body, const Visit& visit);

    /// It tracks something in the sky until it is turned, and has a lens that zooms until it walks.
    enum class Gaze { walking, watching, tracking };
    Gaze gaze() const { return gaze_; }
    /// Is there at once, and tracks.
    void watch(const DrawnBody& body, const Visit& visit, double field_of_view);
    void zoom(double factor);
    double field_of_view() const { return field_of_view_; }

    bool is_landing() const { return landed_ < 1; }

    /// In radians, to the right and down.
    void look(const Vec2& angles);

    /// `thrust` is right, up and back. Going up leaves the ground, and speeds grow with the height.
    void update(const DrawnBody& body, const Vec3& thrust, double pace, double seconds);

    /// Keeps the camera's size.
    Camera camera(const DrawnBody& body, const Camera& sized) const;

    /// For a planet with no star: it moves to an afternoon sun during the landing. In the world.
    Vec3 stand_in_light(const DrawnBody& body) const;

    /// From 0 in orbit to 1 on the ground.
    double landed() const { return landed_; }

    struct Reading {
        Vec2 place{0};        ///< Longitude and latitude.
        double height = 0;    ///< Of the ground above the sea, or with none the radius. In radii.
        double altitude = 0;  ///< Of the eyes above the ground.
        double heading = 0;   ///< Degrees east of north, from 0 to 360.
        double hour = 0;      ///< From 0 to 24, with the light highest at 12.
    };
    Reading reading(const DrawnBody& body, const Vec3& to_light) const;

private:
    static constexpr double walking_field_of_view = 55;

    Gaze gaze_ = Gaze::walking;
    double field_of_view_ = walking_field_of_view;
    Camera departure_;
    Vec3 first_light_;
    Vec3 last_light_{0, 0, 1};
    double landed_ = 0;
    Vec3 up_;
    Vec3 ahead_{1, 0, 0};  ///< Level. A heading would spin at the poles.
    double pitch_ = 0;
    double lift_ = 1;  ///< The altitude, in eye heights.
};

}  // namespace nebula
