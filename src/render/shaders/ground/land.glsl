#include "triplanar.glsl"
#include "water.glsl"
#include "seasons.glsl"
#include "close_ground.glsl"

uniform float sea_level;  // Or, with no sea, what heights count from.
uniform float bounce;

// Lights the body's own ground and sea. What comes through is whatever glows there.
Veil lit_surface(Ray ray, Surface surface) {
    vec3 place = along(ray, ray.end);
    vec3 up = normalize(place);
    vec3 to_eye = -ray.direction;
#if CLOSE
    Veil lit = CLEAR;
    if (is_own(surface)) lit = lit_close_surface(ray, surface);
    return lit;
#else
#if SEASONS
    add_season(surface.paint.rgb, surface.lean, surface.frozen, up, surface.above_sea);
#endif
    vec3 n = normalize(up + surface.lean);
    float footprint = (ray.end - ray.start) / focal_length;
#if MATERIALS
    float strength = (1.0 - smoothstep(0.7, 1.5, ray.end - ray.start)) * (1.0 - surface.frozen);
    add_detail(surface.paint.rgb, n, place, surface.above_sea + sea_level,
               footprint * inversesqrt(max(dot(up, to_eye), 0.1)), strength);
#endif
    vec3 albedo = decoded(surface.paint.rgb);
    float level = 0.5 + 0.5 * dot(n, up);
    // The shadow map has the far sides of things. Ground is thick, and is tested well behind itself so
    // that no light leaks; a prop, which counts as frozen, may be as thin as a roof.
    vec3 shadow_margin = mix(0.8 * up - 3.0 * light_directions[0], 1.2 * n + light_directions[0], surface.frozen);
    Daylight days[LIGHTS];
    vec3 sum = albedo * fill(dot(n, to_eye));
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        days[i] = daylight(place, footprint, shadow_margin, i);
        // Metal mirrors the land and sky around it, for which some of its diffuse light stands in.
        sum += albedo * (days[i].direct * max(dot(n, to_light), 0.0) * (1.0 - 0.5 * surface.metalness) + days[i].sky * level);
#if FINE
        // Slopes also get a little light from the sunlit ground around them.
        sum += albedo * (0.6 * albedo + 0.15) * past_bodies(place, i) * (max(dot(up, to_light), 0.0) * bounce * (1.0 - level * level));
        sum += days[i].direct * highlight(n, to_eye, to_light, surface.paint.a) * float(surface.above_sea >= 0.0) *
               mix(vec3(1.0), 20.0 * albedo, surface.metalness);
#endif
    }
    Veil lit = Veil(sum, vec3(1.0));
#if WATER
    lit = over(water_over(ray, surface, days), lit);
#endif
    return veil_if(is_own(surface), lit);
#endif
}
