#include "common.glsl"

uniform sampler2D scene_surface;
uniform float rank;
uniform float width;
uniform vec3 color;

out vec4 pixel;

bool is_body(vec2 at) {
    return texelFetch(scene_surface, clamp(ivec2(at), ivec2(0), textureSize(scene_surface, 0) - 1), 0).z == rank;
}

// The more of a circle around the pixel lies on the body, the nearer the body is.
void main() {
    if (is_body(gl_FragCoord.xy)) discard;
    float hits = 0.0;
    for (int i = 0; i < 16; ++i) {
        float angle = float(i) * PI / 8.0;
        hits += float(is_body(gl_FragCoord.xy + (width + 0.7) * vec2(cos(angle), sin(angle))));
    }
    pixel = vec4(color, 1.0) * saturate(hits / 5.0);
}
