#pragma once

#include <span>

#include "editing/view/walker.h"
#include "staging/framing.h"

namespace nebula {

/// The editor's camera. It circles a point or a body, flies free, or walks. It never enters the
/// ground. Bodies are known by their ids in the views that it is given.
class Navigator {
public:
    const Camera& camera() const { return camera_; }
    /// Whether the keys and the mouse steer it, as they also do while it walks.
    bool is_flying() const { return flying_; }
    const std::optional<Walker>& walker() const { return walker_; }

    /// It stands still and looks at something in the sky.
    bool is_watching() const { return walker_ && walker_->gaze() != Walker::Gaze::walking; }

    bool is_under_way() const { return flying_ && thrust_ != Vec3(0); }

    /// Whether it is still on its way to where it was sent.
    bool is_gliding() const { return glide_ < 1 || (walker_ && walker_->is_landing()); }

    void resize(std::size_t width, std::size_t height);

    /// Where it is while it circles.
    struct Pose {
        Vec3 target{0};  ///< Relative to the followed body.
        double distance = 1;
        double longitude = -90;
        double latitude = 40;
    };
    const Pose& pose() const { return pose_; }
    void go_to(const Pose& pose, bool at_once);
    /// Goes along with a frame that has turned about the followed body.
    void carry(const glm::dmat3& turn);

    enum class From { slant, top };

    /// Looks down on all of these. Unless `at_once`, it glides there.
    void survey(std::span<const Extent> extents, bool at_once, From from = From::slant);

    /// Circles a body from its lit side, `room` times as far as would fill the picture. A point is
    /// seen from `fallback` away.
    void approach(const DrawnBody& body, const Vec3& to_light, double fallback, double room,
                  bool at_once);

    void fly();

    /// Flies down to a direction in the body's frame, and walks there for as long as that body is
    /// followed.
    void land(const DrawnBody& body, const Vec3& place, const Vec3& to_light);
    void land(const DrawnBody& body, const Visit& visit, const Vec3& to_light);

    /// For a walker that is already at the visit's place. See Walker::watch().
    void watch(const DrawnBody& body, const Visit& visit, double field_of_view) {
        walker_->watch(body, visit, field_of_view);
    }

    /// Glides to a place relative to the followed body, and looks straight down from there.
    void hover_at(const Vec3& offset);

    // In pixels, with y downward, and in notches of the wheel.
    void turn(const Vec2& pixels);
    void pan(const Vec2& pixels);
    void zoom(double notches);

    /// In flight: right, up and back in the camera's axes, each from -1 to 1; and a roll to the
    /// left.
    void steer(const Vec3& thrust, double roll) {
        thrust_ = thrust;
        roll_ = roll;
    }

    /// In flight, it covers this many times its height above the nearest ground in a second.
    double pace() const { return pace_; }

    /// Moves it on by so many seconds. `followed` is the body that it circles, if any. Returns
    /// whether the picture changed.
    bool update(std::span<const DrawnBody> bodies, const DrawnBody* followed, double seconds);

private:
    /// Ground that rises pushes it out only for as long as it is there.
    double clear_distance() const;
    void stop_walking();
    void circle(std::span<const DrawnBody> bodies, const DrawnBody* followed, double seconds);
    void move(std::span<const DrawnBody> bodies, double seconds);
    void stay_above(const DrawnBody& body);

    static constexpr double usual_field_of_view = 40;
    Camera camera_{.field_of_view = usual_field_of_view};
    Pose pose_;
    double floor_ = 0;      ///< The distance at which zooming would meet the ground.
    double least_ = 0.002;  ///< How near it may come to that, as a share of it.
    double scale_ = 1;      ///< Of the last survey.

    Camera departure_;
    double glide_ = 1;

    std::optional<Walker> walker_;
    bool flying_ = false;
    Vec3 thrust_{0};
    double roll_ = 0;
    double pace_ = 1;
    std::optional<DrawnBody> companion_;  ///< The body that carried it along in the last update.
};

}  // namespace nebula
