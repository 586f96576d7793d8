#pragma once

#include <span>

#include "render/view.h"

/// Placing the camera so that one sees something. Each function keeps the camera's lens and size.
namespace nebula {

/// Looks at a sphere so that it fills most of the picture, lit from the upper left by a light in
/// the direction `to_light`.
void frame_sphere(Camera& camera, const Vec3& center, double radius, const Vec3& to_light);

struct Extent {
    Vec3 center{0};
    double radius = 0;
};

/// Looks down at a slant on all of these, as closely as they allow.
void frame_all(Camera& camera, std::span<const Extent> extents);

}  // namespace nebula
