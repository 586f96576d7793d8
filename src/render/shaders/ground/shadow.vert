#include "cascade.glsl"
#include "shadow_warp.glsl"
#include "tile_vertex.glsl"

out vec2 on_tile;

void main() {
    on_tile = places.xy;
#if CLOSE
    gl_Position = cast_position(tile_vertex_from_eye() * meters);
#else
    gl_Position = vec4(in_shadow_map(tile_vertex(eye)), 1.0);
#endif
}
