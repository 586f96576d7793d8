#include "frame.glsl"
#include "surface.glsl"

uniform vec3 stem_color;
uniform float solid;
uniform int rank;

flat in vec4 color_share;
flat in vec4 vertical_height;  // Up, and its base above the sea in radii.

bool is_left_out() {
    float dice = pixel_dice(gl_FragCoord.xy);
    return color_share.w >= 0.0 ? dice >= color_share.w : dice < 1.0 + color_share.w;
}

#if !CAST
layout(location = 0) out uvec4 words;
#if GLOWS
layout(location = 1) out vec4 glow;
#endif

void put_pixel(vec3 normal, float shade, float tinted, float openness) {
    uint kind = solid > 0.0 ? STONE : tinted > 0.2 ? FOLIAGE : PROP;
    words = packed_surface(Surface(packed_covering(Covering(vec4(0.0), 0.0, openness, kind)),
                                   vec4(mix(stem_color, color_share.rgb, tinted) * shade, kind == FOLIAGE ? 0.7 : 0.95), normal - vertical_height.xyz, vertical_height.w, 1.0, uint(rank), 0.0));
#if GLOWS
    glow = vec4(0.0, 0.0, 0.0, 1.0);
#endif
}
#endif
