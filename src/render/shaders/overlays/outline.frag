#include "scene.glsl"

uniform float width;
uniform vec3 color;
uniform float reach;

out vec4 pixel;

bool is_body(vec2 at) { return hits_within(textureLod(scene_depth, at / picture_size, 0.0).r, at, reach); }

// The more of a circle around the pixel lies on the body, the nearer the body is.
void main() {
    float miss = length(cross(ray_through(gl_FragCoord.xy), center));
    if (miss > reach + (width + 2.0) * length(center) / focal_length) discard;
    if (is_body(gl_FragCoord.xy)) discard;
    float hits = 0.0;
    for (int i = 0; i < 16; ++i) {
        float angle = float(i) * PI / 8.0;
        hits += float(is_body(gl_FragCoord.xy + (width + 0.7) * vec2(cos(angle), sin(angle))));
    }
    pixel = vec4(color, 1.0) * saturate(hits / 5.0);
}
