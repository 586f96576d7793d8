#include "cascade.glsl"
#include "prop_vertex.glsl"
#include "shadow_warp.glsl"

out vec2 on_tile;

// A shadow cannot fade, so it shrinks.
void main() {
    on_tile = vec2(0.5);
#if CLOSE
    gl_Position = cast_position((base_size.xyz - anchor + anchor_seen * rotation + from_base() * look.w) * meters);
#else
    gl_Position = vec4(in_shadow_map(base_size.xyz + from_base() * look.w), 1.0);
#endif
}
