#include "common.glsl"

layout(location = 0) in vec4 point;   // Direction and height.
layout(location = 1) in vec4 places;  // On the tile, and on its grid.
layout(location = 2) in vec4 extras;  // The coarse height, 1 on a skirt's hem, and two parts of `aside`.

uniform float sea_level;
uniform float skirt_depth;
uniform float morph_range;

// A tile takes on its parent's shape before it gives way to it. The sea's floor is raised to the
// surface, about where refraction shows it.
float morphed_height(float away) {
    return mix(max(point.w, sea_level), max(extras.x, sea_level), FLAT == 1 ? 0.0 : smoothstep(0.72, 0.98, away / morph_range));
}

vec3 tile_vertex(vec3 eye_place) {
    float height = morphed_height(distance(point.xyz * (1.0 + max(point.w, sea_level)), eye_place));
    return point.xyz * (1.0 + height - extras.y * skirt_depth);
}

#if CLOSE
layout(location = 3) in float aside_z;

uniform vec4 tile_middle;    // Its direction, and a height near it.
uniform vec3 tile_from_eye;  // Of that place.

// In radii. Only small numbers are added, so that none of their digits are lost.
vec3 tile_vertex_from_eye() {
    vec3 aside = vec3(extras.zw, aside_z);
    vec3 level = tile_from_eye + aside + aside * tile_middle.w;
    float height = morphed_height(length(level + point.xyz * (max(point.w, sea_level) - tile_middle.w)));
    return level + point.xyz * (height - tile_middle.w - extras.y * skirt_depth);
}
#endif
