// The shadows of a close body. Places are in meters from the eye.
#include "frame.glsl"

#if CLOSE
uniform mat3 cascade_axes;  // To the light's frame, whose z points at the light.
uniform vec4 cascade;       // The one being drawn: its middle, and one over its half width and half depth.

vec3 in_cascade(vec3 lit, vec4 box) { return vec3((lit.xy - box.xy) * box.z, lit.z * box.w); }

// What is too far toward the light is flattened against the box's end.
vec4 cast_position(vec3 place) {
    vec3 at = in_cascade(cascade_axes * place, cascade);
    return vec4(at.xy, min(at.z, 0.999), 1.0);
}

#if defined(SHADOWS)
#if SHADOWS
uniform sampler2DShadow shadow_map;
uniform vec4 cascades[4];

// `margin` is in texels.
float past_cascades(vec3 place, vec3 margin) {
    vec3 lit = cascade_axes * place;
    float dice = pixel_dice(gl_FragCoord.xy);
    vec4 box = cascades[3];
    vec2 corner = vec2(0.5);
    for (int i = 2; i >= 0; --i) {
        vec2 apart = abs(in_cascade(lit, cascades[i]).xy);
        bool inside = max(apart.x, apart.y) < 0.98 - 0.12 * dice;
        box = inside ? cascades[i] : box;
        corner = inside ? 0.5 * vec2(i % 2, i / 2) : corner;
    }
    float texel = 1.0 / float(textureSize(shadow_map, 0).x);
    vec3 at = in_cascade(lit + cascade_axes * margin * (4.0 * texel / box.z), box);
    float known = 1.0 - smoothstep(0.85, 0.98, max(abs(at.x), abs(at.y)) * corner.x * corner.y * 4.0);
    at = vec3(corner + 0.25 + 0.25 * at.xy, 0.5 + 0.5 * max(at.z, -0.999));
    vec3 step = vec3(cos(PI * dice), sin(PI * dice), 0.0) * (0.9 * texel);
    return mix(1.0, 0.5 * (textureLod(shadow_map, at + step, 0.0) + textureLod(shadow_map, at - step, 0.0)), known);
}
#endif
#endif
#endif
