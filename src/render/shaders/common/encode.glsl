#include "common.glsl"

uniform float opaque;

// To sRGB, dithered so that dark skies show no bands. A glow over nothing gets as much alpha as it
// needs to be seen.
vec4 encoded(vec4 light) {
    vec3 root = sqrt(light.rgb);
    vec3 fourth = sqrt(root);
    vec3 color = mix(12.92 * light.rgb, 0.662002 * root + 0.684122 * fourth - 0.323584 * sqrt(fourth) - 0.022541 * light.rgb,
                     greaterThan(light.rgb, vec3(0.0031308)));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840))) - 0.5;
    color += dither * 0.98 / 255.0;
    return vec4(color, max(max(light.a, opaque), largest(color)));
}
