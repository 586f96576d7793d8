#include "air.glsl"
#include "noise.glsl"

#if CLOUDS
uniform vec3 cloud_color;

// Billows finer than the map: the slope and value of their thickness.
vec4 billows(vec3 place, float footprint) {
    vec4 sum = vec4(0.0);
#if CLOUD_DETAIL
    mat3 turn = mat3(1.0);
    float size = 0.009;
    float strength = 1.0;
    // Or the noise's repeats would show as a grid.
    place += 0.4 * size * noise(place.yzx / (5.3 * size)).xyz;
    for (int octave = 0; octave < 5 + 2 * CLOSE; ++octave) {
        vec4 billow = noise(turn * place / size);
        sum += strength * (CLOSE == 1 ? smoothstep(1.5, 4.0, size / footprint) : smoothstep(3.0, 10.0, size / footprint)) * vec4(billow.xyz * turn, billow.w);
        turn = OCTAVE_TURN * turn;
        size /= 2.3;
        strength *= CLOSE == 1 ? 0.95 : 0.64;
    }
    sum *= 1.0 - smoothstep(0.3, 1.0, footprint * float(textureSize(cloud_map, 0).x));
#endif
    return sum;
}

bool is_under_clouds() { return INSIDE == 1 && dot(eye, eye) < square(cloud_radius); }

// Where on the ray the clouds are.
float cloud_crossing(Ray ray) { return half_chord(ray, cloud_radius) * (is_under_clouds() ? 1.0 : -1.0); }

// `slope` is that of its billows.
vec3 cloud_light(Ray ray, float s, float cover, float thickness, vec3 slope, float footprint) {
    bool from_below = is_under_clouds();
    vec3 place = along(ray, s);
    vec3 up = place / cloud_radius;
    vec3 sum = fill(abs(s) / cloud_radius);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        float cosine = dot(up, to_light);
        float relief = -0.07 * dot(slope, in_clouds(to_light - up * cosine));
#if FINE
        // Cloud with more of it toward the light lies in that one's shade, which gives it depth.
        relief -= 0.22 * (cloud_cover(place + 0.006 * to_light, footprint) - cover);
#endif
        float lit = ((from_below ? 0.45 : 0.17) + (from_below ? 0.55 : 0.95) * max(cosine, 0.0)) * (1.0 + relief * (2.5 - 1.5 * max(cosine, 0.0)));
#if !AIR
        lit *= smoothstep(-0.05, 0.2, cosine);
#endif
        // From below, thick cloud is dark and thin cloud is lit through, most of all near the sun.
        float toward_sun = square(square(max(dot(ray.direction, to_light), 0.0)));
        if (from_below) lit *= mix(1.0 + 2.5 * toward_sun * toward_sun, 0.5, thickness * thickness);
#if AIR
        // Their undersides hang lower, in redder light.
        float lit_at = from_below ? mix(air_floor, cloud_radius, 0.25) : cloud_radius;
#else
        float lit_at = cloud_radius;
#endif
        sum += from_space(place, i) * (through_air(lit_at, cosine) * max(lit, 0.0) + (from_below ? 0.8 : 1.3) * skylight(lit_at, cosine));
    }
    return cloud_color * sum;
}

// It thins out at the limb, where the shell would stand off the ground, and near the eye and the mountains.
float cloud_fade(Ray ray, float s) {
    float facing = abs(s) / cloud_radius;
    return (is_under_clouds() ? 1.0 : smoothstep(0.0, AIR == 1 ? 0.12 : 0.25, facing)) *
           (INSIDE == 1 ? saturate(500.0 * (s - ray.start) / cloud_softness) : 1.0) * saturate(700.0 * ((ray.end - s) * facing + 2.0 * cloud_thickness * float(!is_under_clouds())) / cloud_softness);
}

// The cloud's premultiplied light and opacity, and in `s` where the ray meets it.
vec4 cloud_on(Ray ray, out float s) {
    s = cloud_crossing(ray);
    vec3 place = along(ray, s);
    float footprint = (s - ray.start) / focal_length * inversesqrt(max(abs(s) / cloud_radius, 0.02)) * exp2(-sharpness);
    float cover = cloud_cover(place, footprint);
    vec4 billow = billows(in_clouds(place), footprint);
    float thickness = saturate(cover + billow.w * 0.42 * cover * (1.05 - cover));
    // Squared, since blending in linear light makes a thin veil look thick.
    float opacity = thickness * thickness * cloud_fade(ray, s);
    return opacity > 0.0 ? vec4(cloud_light(ray, s, cover, thickness, billow.xyz, footprint), 1.0) * opacity : vec4(0.0);
}
#endif
