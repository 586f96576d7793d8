#pragma once

#include "almanac/events/sky_event.h"
#include "render/view.h"
#include "staging/visit.h"

/// Standing on one body and looking at another.
namespace nebula {

/// What to look at, from where, and through which lens.
struct Outlook {
    std::size_t faced = 0;  ///< The body's id.
    Vec3 from{0, 0, 1};     ///< In the frame of the body that is stood on.
    double field_of_view = 30;
    double altitude =
        0;  ///< In radii: a walker's eyes, or just enough more to see over hills and trees.
};

/// `ground` and `faced` are ids in the view. Without a place, it is where the body stands well up.
Outlook outlook_on(const View& view, std::size_t ground, std::size_t faced,
                   const std::optional<Vec3>& place);

/// The same for an event, in a view of its time.
Outlook outlook_on(const View& view, std::size_t ground, const SkyEvent& event,
                   const std::optional<Vec3>& place);

/// The heading and pitch that have the body in the picture, and the horizon too if there is room.
Visit facing(const View& view, const DrawnBody& ground, const Outlook& outlook);

/// The share of the nearest star's disc that no body hides from the camera.
double unhidden_light(const View& view, const DrawnBody& ground);

}  // namespace nebula
