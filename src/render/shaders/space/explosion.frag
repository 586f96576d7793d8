// In radii of what blew up, with the shock ring in the plane z = 0.
#include "noise.glsl"
#include "scene.glsl"

uniform float age;
uniform float phase;
uniform vec3 to_light;
uniform vec3 light_color;

out vec4 light;

// Billows that swell with the ball, and cool from the outside in until they are smoke.
vec4 fireball(Ray ray) {
    float size = 0.9 + 2.3 * (1.0 - pow(1.0 - age, 5.0));
    float chord = half_chord(ray, 1.35 * size);
    float from = max(-chord, ray.start);
    float stride = (min(chord, ray.end) - from) / float(STEPS);
    float offset = random(uvec3(ivec3(gl_FragCoord.xy, int(jitter.x * 64.0) + 64))).x;
    float thinning = square(1.0 - smoothstep(0.25, 1.0, age));
    float fire = 1.0 * exp(-1.9 * age) + 0.8 * exp(-20.0 * age);
    vec4 sum = vec4(0.0);
    for (int step = 0; step < STEPS && stride > 0.0 && sum.a < 0.99; ++step) {
        vec3 place = along(ray, from + (float(step) + offset) * stride) / size;
        float radius = length(place);
        vec3 rolled = place * (1.0 - 0.25 * age) + phase;
        vec4 coarse = noise(rolled * 0.9);
        vec4 medium = noise(OCTAVE_TURN * rolled * 2.2 + 0.06 * coarse.xyz);
        vec4 fine = noise(rolled.zxy * 5.3 + 0.08 * medium.xyz);
        float lumps = 0.15 * abs(coarse.w) + 0.085 * abs(medium.w) + 0.04 * abs(fine.w);
        float inside = 0.64 + lumps - radius;
        float density = smoothstep(0.0, 0.07, inside) * (1.0 - smoothstep(1.2, 1.35, radius)) * 22.0 * thinning;
        // The billows' crowns cool first, and fire shows in the folds between them.
        float heat = fire * (0.55 + 2.2 * inside + 0.22 * exp(-3.0 * abs(medium.w)) + 0.1 * fine.w - 3.2 * (radius - 0.7) * saturate(6.0 * age));
        float lit = saturate(0.35 + 0.6 * dot(place, to_light) - 0.12 * dot(medium.xyz * OCTAVE_TURN, to_light) * -sign(medium.w));
        vec3 glow = incandescence(min(heat, 1.3)) + vec3(0.075, 0.062, 0.055) * light_color * lit;
        sum += (1.0 - sum.a) * (1.0 - exp(-density * stride / size)) * vec4(glow, 1.0);
    }
    return sum;
}

vec3 shock_ring(vec3 place, float slant) {
    float front = 0.9 + 8.5 * (1.0 - square(1.0 - age));
    float radius = length(place.xy);
    vec3 outward = place / radius;
    float streaks = 0.6 * noise(outward * 3.0 + phase).w + 0.5 * noise(outward * 13.0 + vec3(0.0, 0.0, 0.6 * radius)).w +
                    0.3 * noise(place * (9.0 / front)).w;
    float behind = 1.0 - radius / front + 0.005 * streaks;
    float edge = exp(-square(behind / 0.007));
    float wake = smoothstep(0.0, 0.01, behind) * exp(-max(behind, 0.0) / (0.06 * exp(0.4 * streaks)));
    vec3 glow = edge * vec3(0.7, 0.9, 1.4) * exp(0.5 * streaks) + wake * mix(vec3(0.25, 0.5, 1.2), vec3(1.0, 0.3, 0.1), saturate(5.0 * behind));
    return glow * (smoothstep(0.0, 0.03, age) * pow(1.0 - age, 3.0) * min(inversesqrt(slant), 2.5));
}

void main() {
    Surface surface;
    Ray ray = pixel_ray(surface);
    float miss = length(ray.closest);
    if (miss > 10.0 || ray.end < -10.0) discard;
    light = fireball(ray);

    float s = -ray.closest.z / ray.direction.z;
    if (s > ray.start && s < ray.end) light.rgb += shock_ring(along(ray, s), abs(ray.direction.z)) * (s < 0.0 ? 1.0 : 1.0 - light.a);

    float flash = 30.0 * exp(-45.0 * age) + 0.4 * exp(-7.0 * age) * (1.0 - age);
    float glare = square(1.0 / (1.0 + miss * miss * 0.8)) * (1.0 - smoothstep(3.0, 10.0, miss));
    light.rgb += mix(vec3(1.0, 0.92, 0.8), vec3(1.0, 0.35, 0.1), saturate(8.0 * age)) *
                 (flash * glare * smoothstep(-3.0, 1.0, ray.end) * float(ray.start < 1.0));
}
