#include "scene.glsl"

uniform float width;
uniform vec3 color;

out vec4 pixel;

bool is_body(vec2 at) {
    return is_own(unpacked_surface(textureLod(scene_surface, at / picture_size, 0.0)));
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
