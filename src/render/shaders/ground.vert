#include "frame.glsl"
#include "tile_vertex.glsl"

out vec3 offset;  // From the anchor.
out vec4 on_tile;
flat out float facet_height;

void main() {
    vec3 place = tile_vertex(eye);
    offset = place - anchor;
    on_tile = places;
    facet_height = extras.x;
    gl_Position = projected(seen(place));
}
