uniform sampler2DMS scene;
uniform int samples;

out vec4 pixel;

// Straight up to 0.6, then a shoulder that nears white.
vec3 tone_map(vec3 light) {
    vec3 over = max(light - 0.6, 0.0);
    return min(light, 0.6) + 0.4 * (1.0 - exp(-over / 0.4));
}

vec3 to_srgb(vec3 c) { return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }

void main() {
    // Flipped, since images start at the top.
    ivec2 at = ivec2(gl_FragCoord.x, float(textureSize(scene).y) - gl_FragCoord.y);
    // Each sample is tone-mapped before they are averaged, or bright edges would stay jagged.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; ++i) sum += tone_map(max(texelFetch(scene, at, i).rgb, 0.0));
    pixel = vec4(to_srgb(sum / float(samples)), 1.0);
}
