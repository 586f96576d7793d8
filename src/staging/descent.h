#pragma once

#include "render/view.h"

namespace nebula {

/// A camera part of the way down from `high` to `low`, which stands on the body. Its height shrinks
/// by the same factor in equal times, so that every scale gets its turn. It keeps clear of the
/// ground.
Camera camera_on_descent(const Camera& high, const Camera& low, const DrawnBody& body,
                         double share);

/// Of someone who stands on a body, in its radii. Without a fine ground, a large planet has no
/// detail to show from lower down.
double eye_altitude(const DrawnBody& body);

/// Straight above a camera, far enough out to see the whole body, with the same heading.
Camera camera_above(const Camera& low, const DrawnBody& body);

}  // namespace nebula
