#include "encode.glsl"

uniform sampler2D scene;
uniform sampler2D bloom;
uniform float exposure;
uniform float weight;

out vec4 pixel;

// The response of film, whose grains each darken by chance: 1 - e^-x, with a toe for contrast.
// Strong light bleeds into the other channels, so that it burns out to white. Middle gray stays about as it is.
vec3 tone_mapped(vec3 light) {
    light += 0.035 * max(largest(light) - 1.0, 0.0);
    vec3 exposed = 1.0 - exp(-1.45 * light);
    return exposed * (exposed + 0.09) / (exposed + 0.215) * 1.115;
}

void main() {
    vec4 light = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    vec3 spill = texture(bloom, gl_FragCoord.xy / vec2(textureSize(scene, 0))).rgb;
    pixel = vec4(tone_mapped(max(light.rgb * exposure + 0.07 * spill, 0.0)), light.a) * weight;
#if ENCODED
    pixel = encoded(pixel);
#endif
}
