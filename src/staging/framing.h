#pragma once

#include <optional>
#include <span>

#include "almanac/events/sky_event.h"
#include "core/math/places.h"
#include "render/view.h"

/// Placing the camera so that one sees something. Each function keeps the camera's lens and size.
namespace nebula {

/// What the user wants of the camera. Whatever is left out is chosen to suit the rest.
struct Shot {
    /// From the subject toward the camera: in a body's own frame, or for a system the world's.
    std::optional<Vec3> from;
    std::optional<double> phase;  ///< Degrees between the light and the camera, from the subject.
    std::optional<double> distance;  ///< From a body's center in its radii, or in a system's units.
    std::optional<double> altitude;  ///< Above the ground or sea, in radii.
    std::optional<double> pitch;     ///< Degrees above the level; -90 looks straight down.
    std::optional<double> heading;   ///< Degrees east of north.
    bool faces_light = false;        ///< In place of a heading.
    bool scenic =
        false;  ///< It stands at a fine view, near `from` if that is given. See scenic_options().
    std::optional<std::string>
        visit;  ///< A landmark or a feature to look at. See scenic_options().

    std::optional<std::size_t> faced;  ///< A body to look at from the ground.
    std::optional<SkyEvent> event;     ///< Likewise, with its own best place.

    /// Near the ground it looks at the horizon, through a wider lens.
    bool is_low() const { return altitude && *altitude < 0.25; }
};

/// Where to stand so that a light falls from the upper left, `phase` degrees away.
Vec3 viewpoint_for(const Vec3& to_light, double phase);

/// The other way around: where to put the light.
Vec3 light_for(const Vec3& viewpoint, double phase);

inline constexpr double usual_phase = 60;

/// Looks at a body, which by default fills most of the picture. `turn` carries the camera eastward
/// around its pole, in degrees. Throws InputError if the camera would be under the ground.
void frame_body(Camera& camera, const DrawnBody& body, const Vec3& to_light, const Shot& shot,
                double turn = 0);

struct Extent {
    Vec3 center{0};
    double radius = 0;
};

/// Looks at all of these, by default down at a slant and as closely as they allow. Returns the
/// point that it looks at.
Vec3 frame_all(Camera& camera, std::span<const Extent> extents, const Shot& shot = {});

/// A turn about +Z, in degrees.
glm::dmat3 about_pole(double angle);

}  // namespace nebula
