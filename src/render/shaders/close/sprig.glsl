#include "camera.glsl"

uniform sampler2DArray sprigs;

in vec4 normal_openness;
in vec4 uv_shade_tinted;
flat in float sprig;

struct Leaf {
    vec3 normal;
    float shade;
    float tinted;
    float opacity;
};

Leaf leaf_here() {
    vec4 texel = texture(sprigs, vec3(uv_shade_tinted.xy, sprig), -sharpness);
    vec3 n = normalize(normal_openness.xyz);
    return Leaf(normalize(n + (texel.b - 0.5) * 1.5 * cross(n, vec3(0.48, 0.6, 0.64))), 2.0 * texel.r * uv_shade_tinted.z, texel.g * uv_shade_tinted.w, texel.a);
}
