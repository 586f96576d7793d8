#include "common.glsl"

in vec2 offset;
flat in vec2 depth_radius;
flat in vec4 color;  // And the shape, numbered as EventKind, or -1 for a ring.

uniform sampler2D scene_depth;
uniform vec2 picture_size;
uniform float half_width;

out vec4 pixel;

float triangle(vec2 p, float size) { return max(0.866 * abs(p.x) + 0.5 * p.y, -p.y) - 0.5 * size; }

// The distance to the shape's edge, in pixels; negative inside.
float shape_at(vec2 p, float size, int shape) {
    vec2 folded = abs(p);
    switch (shape) {
        case 0: return max(0.707 * abs(folded.x - folded.y) - 1.3 * half_width, length(p) - 1.1 * size);
        case 1: return triangle(-p, size);
        case 2: return abs(triangle(p, 0.9 * size)) - 0.8 * half_width;
        case 3: return abs(0.707 * (folded.x + folded.y - size)) - 0.8 * half_width;
        case 4: return abs(length(p) - 0.7 * size) - 0.8 * half_width;
        case 5: return 0.707 * (folded.x + folded.y - 1.2 * size);
        default: return abs(length(p) - size) - half_width;
    }
}

// A dark rim keeps it legible on anything. An impact lies on the ground, so a little depth is let off.
void main() {
    if (texture(scene_depth, gl_FragCoord.xy / picture_size).r > 1.02 * depth_radius.x) discard;
    float away = shape_at(offset, depth_radius.y, int(color.w));
    float ink = saturate(0.5 - away);
    pixel = vec4(color.rgb * ink, max(ink, 0.7 * saturate(1.7 - away)));
}
