#include "air.glsl"
#include "noise.glsl"

uniform float wave_slope;
uniform float wave_size;
uniform float wave_clock;

vec3 reflected_sky(vec3 place, vec3 direction, vec3 sky) {
#if AIR && INSIDE && FINE
    Veil unused;
    float start = dot(place, direction);
    return air_along(Ray(place - start * direction, direction, start, FAR), 0.0, 0.5 * float(AIR_STEPS), unused).light;
#else
    return sky;
#endif
}

// At a low angle one sees mostly the sides of waves that lean toward the eye.
float sea_fresnel(float facing, float roughness) {
    float grazing = 1.0 - max(facing, 0.0);
    return 0.02 + (0.98 - roughness) * square(square(grazing)) * grazing;
}

#if WATER
uniform sampler2D water_map;
uniform float sea_radius;
uniform float per_depth;  // One over the greatest.
uniform float sea_roughness;
uniform float murkiness;
uniform float per_foam_reach;
uniform vec3 foam_color;

// The surface's slope, and a pattern for foam. Waves too small to see become roughness.
vec4 waves_at(vec3 place, float footprint, inout float roughness) {
    vec4 sum = vec4(0.0);
#if WAVES
    const int OCTAVES = FINE == 1 ? 4 : 1;
    mat3 turn = mat3(1.0);
    float size = wave_size;
    float seen_share = 0.0;
    for (int octave = 0; octave < OCTAVES; ++octave) {
        float shown = smoothstep(2.0, 6.0, size / footprint);
        vec4 wave = noise(turn * place / size + wave_clock * vec3(0.3, 0.2, 0.35) * float(octave + 2));
        sum += shown * vec4(wave.xyz * turn, wave.w);
        seen_share += shown / 4.0;
        turn = OCTAVE_TURN * turn;
        size /= 2.7;
    }
    roughness *= 1.0 - 0.55 * seen_share;
#endif
    return sum * vec4(vec3(0.09 * wave_slope), 0.5);
}

// How much of the sea is foam. `churn` is the waves' pattern.
float shore_foam(float above_sea, float churn) {
    float shore = max(-above_sea, 0.0) * per_depth * per_foam_reach;
    float foam = 1.0 - smoothstep(0.3, 0.55, shore + 0.12 * churn * min(shore * 4.0, 1.0));
#if WAVES
    float surf = sin(9.0 * shore + 2.0 * PI * wave_clock + churn);
    foam += 0.8 * smoothstep(0.3, 0.9, surf + 0.3 * churn) * (1.0 - smoothstep(0.5, 1.5, shore));
#endif
    return saturate(foam) * (WAVES == 1 ? 0.9 : 0.35);
}

// Over a floor. `north` is the latitude's sine, `diffuse` the light on level water, and `entering`
// the share that is not mirrored.
Veil sea_veil(float above_sea, float frozen, float north, vec3 diffuse, vec3 mirrored, float entering, float foam) {
    float depth = max(-above_sea, 0.0) * per_depth;
    vec2 on_map = clamp(vec2(sqrt(depth), 0.5 + 0.5 * north), 0.0, 0.9999) * vec2(textureSize(water_map, 0));
    vec3 color = decoded(texelFetch(water_map, ivec2(on_map), 0).rgb);
    // The floor takes on the water's hue before it fades.
    float clearness = exp(-depth * murkiness);
    vec3 floor_shows = 0.85 * clearness * mix(color / max(largest(color), 1e-3), vec3(1.0), clearness * clearness);
    float wet = float(above_sea < 0.0) * (1.0 - frozen);
    vec3 light = mix(entering * color * diffuse * (1.0 - clearness) + mirrored, foam_color * diffuse * 0.8, foam);
    return veil_if(wet > 0.0, Veil(light * wet, mix(vec3(1.0), floor_shows * entering * (1.0 - foam), wet)));
}

// Over the floor whose depth the scene holds.
Veil water_over(Ray ray, Surface surface, Daylight days[LIGHTS]) {
    vec3 up = normalize(along(ray, ray.end));
    vec3 place = up * sea_radius;
    vec3 to_eye = -ray.direction;
    float facing = max(dot(up, to_eye), 0.02);
    float footprint = (ray.end - ray.start) / focal_length;

    float roughness = sea_roughness;
    vec4 wave = waves_at(place, footprint * inversesqrt(facing), roughness);
    vec3 n = WAVES == 1 ? normalize(up - wave.xyz + up * dot(wave.xyz, up)) : up;
    vec3 diffuse = fill(facing);
    vec3 glint = vec3(0.0);
    vec3 sky = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        Daylight day = days[i];
        diffuse += day.direct * max(dot(0.5 * (n + up), light_directions[i]), 0.0) + day.sky;
        glint += day.direct * highlight(n, to_eye, light_directions[i], roughness);
        sky += day.sky;
    }
    float fresnel = sea_fresnel(dot(n, to_eye), roughness);
    vec3 mirrored = reflect(ray.direction, n);
    mirrored = normalize(mirrored + up * (max(-2.0 * dot(mirrored, up), 0.0) + 0.25 * roughness * roughness));
    return sea_veil(surface.above_sea, surface.frozen, up.z, diffuse,
                    fresnel * reflected_sky(place, mirrored, sky) + min(glint, 30.0), 1.0 - fresnel, shore_foam(surface.above_sea, wave.w));
}
#endif
