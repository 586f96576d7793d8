#include "quad.glsl"
#include "scatter_instance.glsl"
#include "scatter_view.glsl"

layout(location = 0) in vec4 offset_size;  // From its block's middle.
layout(location = 1) in vec4 look;         // Its color, turn, shape and rank.

uniform vec3 block_middle;

out vec2 uv;
flat out vec4 right_depth;  // Its half depth, in meters.
flat out vec3 back;

void main() {
    vec4 base_size = vec4(block_middle + offset_size.xyz, offset_size.w);
    mat3 axes = standing_axes(base_size.xyz, look.y);
    float share = pictured(base_size);
    float size = shown_size(base_size, look.w) * float(share > 0.0);
    vec3 middle = base_size.xyz + axes[2] * (size * view_middle());
    back = CAST == 1 ? vec3(0.0, 0.0, 1.0) * cascade_axes : -normalize(middle);
    vec3 seen_from = back * axes;
    // Their ranks spread the moments at which they take the next picture.
    float row = clamp(floor(asin(clamp(seen_from.z, 0.0, 1.0)) / VIEW_STEP + 0.3 + 0.4 * look.w), 0.0, 3.0);
    float side = mod(floor(atan(seen_from.y, seen_from.x + 1e-9) / (0.5 * PI) + 0.5), 4.0);
    vec3 reach = view_reach(row) * size;
    right_depth = vec4(normalize(cross(axes[2], back) + 1e-4 * axes[1]), reach.z);
    vec2 corner = quad_corner();
    uv = (vec2(4.0 * look.z + side, row) + 0.5 + 0.5 * corner) / vec2(12.0, 4.0);
    color_share = vec4(unpacked_color(look.x), -share);
    gl_Position = scatter_position(middle + right_depth.xyz * (corner.x * reach.x) + cross(back, right_depth.xyz) * (corner.y * reach.y));
}
