#include "lifelike_vertex.glsl"
#include "scatter_instance.glsl"

layout(location = 3) in vec4 base_size;  // From the eye.
layout(location = 4) in vec4 look;       // Its color, turn, shape and rank.

void main() {
    mat3 axes = standing_axes(base_size.xyz, look.y);
    pass_vertex(axes);
    color_share = vec4(unpacked_color(look.x), 1.0 - pictured(base_size));
    gl_Position = scatter_position(base_size.xyz + axes * point_openness.xyz * shown_size(base_size, look.w));
}
