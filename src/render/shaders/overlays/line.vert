#include "camera.glsl"

layout(location = 0) in vec4 place;  // Pixels from the center, stored depth, pixels off the line.
layout(location = 1) in vec3 own_color;

out vec2 depth_across;
flat out vec3 color;

void main() {
    depth_across = place.zw;
    color = own_color;
    gl_Position = vec4(place.xy * 2.0 / picture_size, 0.0, 1.0);
}
