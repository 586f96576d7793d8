#include "camera.glsl"

uniform sampler2D color_map;
uniform sampler2D relief_map;
uniform sampler2D glow_map;
uniform float face_share;  // Of a tile's texture, inside its gutter.
uniform float datum;

vec4 read_tile(sampler2D map, vec2 on_tile) {
    vec2 place = 0.5 + (on_tile - 0.5) * face_share;
#if FINE
    return texture(map, place, -sharpness);
#else
    return texture(map, place);
#endif
}

vec3 lava_light(vec2 on_tile) {
    vec3 lava = decoded(read_tile(glow_map, on_tile).rgb);
    return lava * (1.5 + 5.0 * lava.g);
}
