#include "camera.glsl"

uniform sampler2D color_map;
uniform sampler2D relief_map;
uniform sampler2D glow_map;
uniform float face_share;  // Of a tile's texture, inside its gutter.
uniform float datum;
uniform float height_unit;

vec4 read_tile(sampler2D map, vec2 on_tile) {
    vec2 place = 0.5 + (on_tile - 0.5) * face_share;
#if FINE
    return texture(map, place, -sharpness);
#else
    return texture(map, place);
#endif
}

// Of lava, or of towns, whose lamps come on as the sun sets. `sun_height` is a sine.
vec3 tile_light(vec2 on_tile, float sun_height) {
    vec3 glow = decoded(read_tile(glow_map, on_tile).rgb);
    return TILE_GLOW == 1 ? glow * (1.5 + 5.0 * glow.g)
                          : glow * mix(vec3(2.6, 1.35, 0.45), vec3(2.6, 2.0, 1.2), glow.g) * (1.0 - smoothstep(-0.1, 0.0, sun_height));
}
