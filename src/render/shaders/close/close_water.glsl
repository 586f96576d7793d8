// The sea, lakes and rivers of a close body.
#include "grain.glsl"
#include "water.glsl"

#if CLOSE
// The surface's slope, and a pattern for foam. Waves too small to see become roughness.
vec4 close_waves(float longest, float footprint, inout float roughness) {
    const int COUNT = FINE == 1 ? 4 : 2;
    int first = int(rung_of(longest) + 0.5);
    vec4 sum = vec4(0.0);
    float unseen = 1.0;
    for (int i = 0; i < COUNT; ++i) {
        vec4 rung = rungs[max(first - i, 0)];
        float shown = smoothstep(1.5, 5.0, rung.w / footprint);
        sum += shown * rung_noise(rung, 0.15 * sum.zxy + wave_clock * vec3(0.3, 0.2, 0.35) * float(i + 2));
        unseen -= 0.17 * shown;
    }
    roughness *= unseen;
    return sum * vec4(vec3(0.08 * wave_slope), 0.5);
}

// Lines of breakers that run in over the shallows, and the lace that they leave. `depth` is in meters.
float surf(float depth, float churn, float footprint) {
#if WATER
    float shore = depth * per_depth * per_foam_reach / meters;
    float along = rung_noise(rungs[8], vec3(0.0)).w;
    float wave = fract(2.6 * sqrt(shore) + wave_clock + 0.14 * along + 0.03 * churn);
    float breaker = smoothstep(0.0, 0.04, wave) * square(square(1.0 - wave)) * smoothstep(-1.2, 0.6, along) * (1.0 - smoothstep(1.0, 2.6, shore));
    float foam = max(1.3 * breaker, 0.9 - smoothstep(0.0, 0.05, shore));
    return mix(smoothstep(0.25, 0.75, foam + 0.2 * churn * min(4.0 * foam, 1.0)), 0.5 * foam, smoothstep(2.0, 12.0, footprint)) * 0.9 *
           (1.0 - smoothstep(30.0, 200.0, footprint));
#else
    return 0.0;
#endif
}

// `inland` is the pixel's share of lake or river, whose own color is in the paint.
Veil close_water_over(Ray ray, Surface surface, float inland, float footprint, Daylight days[LIGHTS]) {
    Veil veil = CLEAR;
    bool at_sea = WATER == 1 && surface.above_sea < 0.0;
    if (inland > 0.0 || at_sea) {
        vec3 place = eye + from_eye / meters;
        vec3 up = normalize(place);
        vec3 to_eye = -ray.direction;
        float facing = max(dot(up, to_eye), 0.01);
        float roughness = at_sea ? 0.36 : 0.2;
        vec4 wave = close_waves(wave_size * meters * (at_sea ? 1.0 : 0.2), footprint * inversesqrt(facing), roughness) * (at_sea ? 1.0 : 0.4);
        vec3 n = normalize(up - wave.xyz + up * dot(wave.xyz, up));
        vec3 diffuse = fill(facing);
        vec3 glint = vec3(0.0);
        vec3 sky = vec3(0.0);
        for (int i = 0; i < LIGHTS; ++i) {
            diffuse += days[i].direct * max(dot(0.5 * (n + up), light_directions[i]), 0.0) + days[i].sky;
            glint += days[i].direct * highlight(n, to_eye, light_directions[i], roughness);
            sky += days[i].sky;
        }
        float fresnel = sea_fresnel(dot(n, to_eye), roughness + 0.15);
        vec3 mirrored = reflect(ray.direction, n);
        mirrored = normalize(mirrored + up * (max(-2.0 * dot(mirrored, up), 0.0) + 0.06 + 0.5 * roughness * roughness));
        vec3 shine = fresnel * reflected_sky(place, mirrored, 2.0 * sky) + min(glint, 30.0);
        veil = Veil(shine * inland, vec3(1.0 - fresnel * inland));
#if WATER
        if (at_sea) veil = sea_veil(surface.above_sea, surface.frozen, up.z, diffuse, shine, 1.0 - fresnel, surf(-surface.above_sea * meters, wave.w, footprint));
#endif
    }
    return veil;
}
#endif
