#pragma once

#include "editing/session.h"

namespace nebula {

/// Between the picture's pixels and the directions on the selected body, as the camera is now.
class GlobeSurface {
public:
    /// `scale` is the picture's pixels to one of the layout's.
    GlobeSurface(const Session& session, double scale);

    /// Nothing off the body.
    std::optional<Aim> aim(const Vec2& pixel) const;

    /// As in an Aim, for the ground under the camera.
    double pixel_size() const;

    /// Nothing for those that are on its far side.
    std::vector<std::optional<Vec2>> pixels_at(std::span<const Vec3> directions) const;

private:
    Camera camera_;
    double scale_;
    std::optional<DrawnBody> body_;
    Vec3 eye_{0};  ///< In the body's frame and radii.
};

}  // namespace nebula
