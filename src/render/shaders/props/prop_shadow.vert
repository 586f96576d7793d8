#include "prop_vertex.glsl"
#include "shadow_warp.glsl"

out vec2 on_tile;

// A shadow cannot fade, so it shrinks.
void main() {
    on_tile = vec2(0.5);
    gl_Position = vec4(in_shadow_map(base_size.xyz + from_base() * look.w), 1.0);
}
