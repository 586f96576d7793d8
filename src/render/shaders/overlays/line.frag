in vec2 depth_across;
flat in vec3 color;

uniform sampler2D scene_depth;
uniform vec2 picture_size;
uniform float half_width;

out vec4 pixel;

void main() {
    if (texture(scene_depth, gl_FragCoord.xy / picture_size).r > depth_across.x) discard;
    // The root makes up for blending in sRGB, which would give the line a ropy look.
    float cover = clamp(half_width + 0.5 - abs(depth_across.y), 0.0, 1.0);
    pixel = vec4(color, 1.0) * (0.78 * mix(cover, sqrt(cover), 0.6));
}
