#include "camera.glsl"
#include "noise.glsl"

in vec3 place;
flat in vec4 color_heat;
flat in vec3 to_light;
flat in vec3 light_color;
flat in vec3 to_eye;
flat in float roundness;

uniform float fill_light;

layout(location = 0) out uvec4 words;
layout(location = 1) out vec4 light;

void main() {
    vec3 facet = normalize(cross(dFdx(place), dFdy(place)));
    float footprint = length(fwidth(place));
    vec3 at = place + 40.0 * color_heat.g;
    vec4 grain = noise(at * 1.7) + 0.7 * noise(at.yzx * 5.0).zxyw * (1.0 - smoothstep(0.04, 0.15, footprint)) +
                 0.5 * noise(at * 14.0) * (1.0 - smoothstep(0.015, 0.05, footprint));
    vec3 n = normalize(mix(facet, normalize(place), roundness) + 0.45 * normalize(place) + (0.14 - 0.1 * roundness) * grain.xyz);
    vec3 albedo = color_heat.rgb * (0.8 + 0.08 * grain.w);
    vec3 arriving = light_color * max(dot(n, to_light), 0.0) + (fill_light + 0.01) * (0.5 + 0.5 * dot(n, to_eye));
    light = vec4(albedo * arriving + incandescence(color_heat.w * (0.6 + 0.22 * grain.w)), 1.0);
    words = uvec4(0);
    gl_FragDepth = near * gl_FragCoord.w;
}
