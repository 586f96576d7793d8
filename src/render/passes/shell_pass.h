#pragma once

#include "render/passes/body_frame.h"

namespace nebula {

/// Whether its ground, sea, clouds and air can be drawn in one pass, with the light worked out at
/// the vertices. That takes `low`, one light, fine triangles, no props and a view from outside the
/// air.
bool can_be_quick(const BodyFrame& body);

/// As BodyFrame::use(), for a program that also draws the body's sea, clouds and air.
gl::Program& use_with_shells(const BodyFrame& body, std::string_view vertex_file,
                             std::string_view fragment_file, gl::Switches switches);

/// Lights a body's ground, and lays its sea, air, clouds, rings and corona over the scene. They
/// have no meshes: each pixel's ray is met with spheres and a plane, and ends at the scene's depth.
void draw_shells(const BodyFrame& body);

}  // namespace nebula
