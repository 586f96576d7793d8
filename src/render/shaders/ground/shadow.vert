#include "shadow_warp.glsl"
#include "tile_vertex.glsl"

uniform vec3 eye;

out vec2 on_tile;

void main() {
    on_tile = places.xy;
    gl_Position = vec4(in_shadow_map(tile_vertex(eye)), 1.0);
}
