// Molten rock in a fresh crater. In the body's own frame and radii.
#include "noise.glsl"
#include "scene.glsl"

uniform vec3 middle;
uniform float size;   // To the rim.
uniform float heat;
uniform float reach;  // Of the ground.

out vec4 light;

void main() {
    Surface surface;
    Ray ray = pixel_ray(surface);
    vec3 place = along(ray, min(ray.end, 4.0 * reach));
    float on_ground = dot(place, place) < square(1.01 * reach) ? 1.0 : 0.0;
    vec3 offset = (normalize(place) - middle) / size;
    vec3 at = offset * max(1.0, 1.7 * size) + 7.0 * middle;
    vec4 coarse = noise(at * 1.6);
    vec4 fine = noise(OCTAVE_TURN * at * 4.3 + 0.08 * coarse.xyz);
    vec4 finest = noise(at.zxy * 11.0 + 0.05 * fine.xyz);
    float out_there = length(offset) + 0.04 * coarse.w + 0.02 * fine.w;

    // A crust closes over the lake from its shore, and the cracks in it glow the longest.
    float cracks = max(1.0 - smoothstep(0.0, 0.3, abs(fine.w + 0.2 * finest.w)), 0.7 * (1.0 - smoothstep(0.0, 0.25, abs(finest.w))));
    float lake = 1.0 - smoothstep(0.55, 0.95, out_there);
    float open = smoothstep(0.0, 0.5, heat - 0.3 - 0.6 * out_there + 0.1 * coarse.w);
    float splashes = (1.0 - smoothstep(0.9, 1.45, out_there)) * smoothstep(0.5, 1.4, finest.w + 0.5 * fine.w) * heat;
    float glow = sqrt(heat) * max(lake * mix(0.16 + 0.3 * cracks, 0.55 + 0.05 * fine.w + 0.1 * cracks, open), 0.42 * splashes);
    // It also hides what lay there, be that sea or cloud.
    light = on_ground * vec4(incandescence(glow) * vec3(1.0, 0.7, 0.6), 0.9 * lake * smoothstep(0.0, 0.1, heat));
}
