#include "camera.glsl"
#include "quad.glsl"

layout(location = 0) in vec4 place;  // Pixels from the center, stored depth, and radius.
layout(location = 1) in vec4 look;

out vec2 offset;
flat out vec2 depth_radius;
flat out vec4 color;

void main() {
    offset = quad_corner() * (place.w * 1.3 + 2.0);
    depth_radius = place.zw;
    color = look;
    gl_Position = vec4((place.xy + offset) * 2.0 / picture_size, 0.0, 1.0);
}
