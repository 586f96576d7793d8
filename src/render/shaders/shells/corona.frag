#include "noise.glsl"
#include "scene.glsl"

uniform vec3 color;
uniform float reach;
uniform float phase;
uniform float totality;

out vec4 light;

void main() {
    Surface surface;
    Ray ray = pixel_ray(surface);
    float radius = ray.start < 0.0 ? length(ray.closest) : length(eye);
    if (ray.end < 0.0 || is_own(surface) || radius > reach) discard;
    float height = max(radius - 1.0, 0.0);
    vec3 outward = normalize(ray.closest);
    // Streamers run straight out, and flames curl over the limb.
    float streamers = 0.6 * noise(outward * 1.1 + phase).w + 0.3 * noise(OCTAVE_TURN * outward * 3.7 + phase + 0.2 * height).w +
                      0.12 * noise(outward * 11.0 + 0.4 * height).w;
    vec3 curl = noise(ray.closest * 5.0 + phase).xyz;
    float flames = exp(0.55 * noise(outward * 9.0 + 0.25 * curl).w + 0.3 * curl.x);
    vec3 deep = color * color / max(largest(color), 1e-3);
    vec3 sum = deep * 0.9 * exp(-height / (0.014 * flames)) +
               color * (0.42 * exp(-height / (0.085 * exp(0.4 * streamers))) +
                        0.075 * exp(0.45 * streamers * saturate(3.0 * height)) / (radius * radius * radius * radius));
    // With the disc hidden, an eye finds it white, and follows the streamers far out.
    float plumes = exp(0.5 * noise(outward * 1.3 + phase).w + 0.22 * noise(outward * 4.0 + phase).w + 0.1 * noise(outward * 15.0).w);
    vec3 pearl = mix(color / max(largest(color), 1e-3), vec3(0.9, 0.95, 1.0), 0.8);
    sum = mix(sum, deep * vec3(2.0, 0.6, 0.7) * exp(-height / (0.02 * flames)) + pearl * (0.9 * exp(-height / (0.13 * plumes)) + 0.13 * exp(-height / (0.55 * plumes))), totality);
    light = vec4(sum * (1.0 - smoothstep(0.3 * reach, reach, radius)), 0.0);
}
