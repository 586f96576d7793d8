// Lights a close body's ground, plants, stones and water, with detail down to the pixel.
#include "close_water.glsl"
#include "seasons.glsl"

#if CLOSE
uniform float eye_height;  // In meters above the radius.
uniform float strata;      // From one ledge to the next, or 0.

// A liberty: an eye sees more in the shade than a camera does.
const float SKY_GAIN = 1.5;

// How much of each material a pixel has. They add up to 1.
struct Materials {
    float canopy;
    float grass;
    float sand;
    float snow;
    float rock;
    float soil;
};

struct Grain {
    vec3 bump;
    float shade;   // Around 0.
    float warmth;  // The same.
    float value;   // Of the plain noise, for ragged edges.
};

// The few sizes of noise between the pixel's and the tiles' own detail. Each bends the next, so
// that none is seen to repeat.
Grain grain_of(Materials m, float footprint) {
    const int COUNT = FINE == 1 ? 5 : 3;
    float finest = rung_of((FINE == 1 ? 2.2 : 5.0) * footprint);
    Grain sum = Grain(vec3(0.0), 0.0, 0.0, 0.0);
    vec3 bend = vec3(0.0);
    for (int i = COUNT - 1; i >= 0; --i) {
        vec4 rung = rungs[int(finest) + i];
        float size = rung.w;
        float weight = i == 0 ? 1.0 - fract(finest) : i == COUNT - 1 ? fract(finest) : 1.0;
        vec4 n = rung_noise(rung, bend);
        bend = 0.75 * bend + 0.3 * weight * n.zxy;
        // The tiles have all that is far larger than a pixel, except right underfoot and on cliffs.
        float missing = weight * max(1.0 - smoothstep(0.4, 2.0, size), 1.0 - smoothstep(6.0, 40.0, size / footprint));
        float pebble = smoothstep(0.7, 1.2, n.w) * (1.0 - smoothstep(0.1, 0.3, size));
        float crack = 1.0 - smoothstep(0.0, 0.22, abs(n.w));
        float crown = weight * smoothstep(2.0, 7.0, size) * (1.0 - smoothstep(25.0, 120.0, size));
        float craggy = weight * m.rock * (1.0 - smoothstep(60.0, 300.0, size));
        sum.bump -= n.xyz * (missing * (m.soil * (0.07 + 0.3 * pebble) + 0.09 * m.grass + 0.03 * m.snow + 0.015 * m.sand) +
                             0.2 * craggy * clamp(4.0 * n.w, -1.0, 1.0) + 0.3 * m.canopy * crown);
        sum.shade += missing * (n.w * (0.025 * m.soil + 0.06 * m.grass + 0.012 * m.sand) + 0.1 * m.soil * pebble) +
                     craggy * (0.045 * n.w - 0.17 * crack + 0.025) + 0.09 * m.canopy * crown * n.w;
        sum.warmth += weight * n.x * (0.02 * m.grass + 0.005 * m.rock + 0.003 * m.soil);
        sum.value += 0.5 * missing * n.w;
    }
    return sum;
}

// Beds of lighter and darker stone, of several thicknesses.
vec2 bedding(float height, float footprint, float wander) {
    vec2 sum = vec2(0.0);
    for (float bed = 0.6 * strata, i = 0.0; i < 3.0; bed /= 4.7, ++i) {
        float level = height / bed + 0.12 * wander;
        vec4 below = random(uvec3(int(floor(level)), int(i), 5));
        vec4 above = random(uvec3(int(floor(level)) + 1, int(i), 5));
        float edge = smoothstep(1.0 - min(0.12 + 2.0 * footprint / bed, 1.0), 1.0, fract(level));
        sum += (mix(below.xy, above.xy, edge) - 0.5) * (1.0 - smoothstep(0.2, 0.6, footprint / bed));
    }
    return sum;
}

// The wind's ripples, which are as far apart as the third rung's waves.
vec3 ripples(vec3 up, float footprint) {
    vec4 sway = rung_noise(rungs[5], vec3(0.0));
    const vec3 across = vec3(3.0, 2.0, 1.0) / 7.0;  // Whole waves in the noise's period.
    float phase = dot(rungs[2].xyz + from_eye / rungs[2].w, across) + 0.9 * sway.w + 0.25 * rung_noise(rungs[4], vec3(0.0)).w;
    return across * (0.4 * sin(2.0 * PI * phase + 0.6 * sin(2.0 * PI * phase)) * (1.0 - smoothstep(0.02, 0.07, footprint)) * smoothstep(-1.5, 0.5, sway.x));
}

Materials materials_of(Covering covering, float level) {
    vec4 cover = covering.cover;
    // Nearer, the trees themselves are drawn, and this is the floor under them.
    float canopy = cover.x * smoothstep(300.0, 1200.0, own_distance);
    float bare = saturate(1.0 - max(cover.x, cover.y) - cover.z - cover.w);
    float rock = bare * (1.0 - smoothstep(0.8, 0.92, level));
    Materials ground = Materials(canopy, max(cover.x, cover.y) - canopy, cover.z, cover.w, rock, bare - rock);
    if (covering.kind != GROUND) ground = Materials(0.0, 0.0, 0.0, 0.0, float(covering.kind == STONE), 0.0);
    return ground;
}

Veil lit_close_surface(Ray ray, Surface surface) {
    Covering covering = unpacked_covering(surface.first);
    vec3 place = eye + from_eye / meters;
    vec3 up = normalize(place);
    vec3 to_eye = -ray.direction;
    vec3 n = normalize(up + surface.lean);
    bool is_ground = covering.kind == GROUND;
    float leafy = float(covering.kind == FOLIAGE);
    float footprint = own_distance / focal_length * exp2(-0.5 * sharpness);
    float stretched = footprint * inversesqrt(max(abs(dot(n, to_eye)), 0.04));

    Materials m = materials_of(covering, dot(n, up));
    Grain grain = grain_of(m, stretched);
    vec3 paint = surface.paint.rgb;
    float under_trees = covering.cover.x - m.canopy;
    paint = mix(paint, luminance(paint) * vec3(1.32, 1.08, 0.7), under_trees * saturate(0.6 + 0.3 * grain.value));
    paint *= 1.0 + grain.shade + grain.warmth * vec3(1.0, 0.0, -1.0);
    vec3 smooth_n = n;
#if FINE
    float rise = dot(from_eye, normalize(eye));
    vec2 beds = bedding(eye_height + rise + (own_distance * own_distance - rise * rise) / (2.0 * meters), footprint, grain.value);
    paint *= 1.0 + (strata > 0.0 && is_ground ? m.rock * (0.2 * beds.x + beds.y * vec3(0.07, 0.0, -0.08)) : vec3(0.0));
    grain.bump += m.sand * ripples(up, stretched);
#endif
    n = normalize(n + grain.bump - n * dot(grain.bump, n));
#if SEASONS
    vec2 weather = season_at(up, surface.above_sea);
    float at_sea = float(surface.above_sea < 0.0);
    float ice = (1.0 - smoothstep(-9.0, -8.0, weather.x)) * max(at_sea, covering.water);
    float lying = min(-2.2 - weather.x, 3.0) - 14.0 * (1.0 - dot(n, up)) - 0.5 * grain.value - 6.0 * (1.0 - weather.y) - 5.0 * leafy * (1.2 - covering.openness);
    float snow = max(smoothstep(-0.3, 0.3, lying) * (1.0 - 0.7 * m.canopy - 0.4 * leafy) * (1.0 - max(at_sea, covering.water)), ice) * float(covering.kind != PROP);
    paint = mix(paint, snow_color, snow);
    n = normalize(mix(n, mix(smooth_n, up, ice), snow * float(is_ground) * 0.8));
    surface.frozen = max(surface.frozen, ice);
    covering.water *= 1.0 - ice;
#endif
    // Sand is dark where the last wave has been.
    float above_sea = surface.above_sea * meters;
    paint *= 1.0 - 0.22 * float(is_ground && WATER == 1) * (1.0 - smoothstep(0.05, 0.22, above_sea + 0.02 * grain.value)) * (1.0 - surface.frozen);
    n = normalize(mix(n, up, covering.water));

    vec3 albedo = decoded(clamp(paint, 0.0, 1.0));
    float level = 0.5 + 0.5 * dot(n, up);
    float openness = covering.openness * (1.0 - 0.45 * under_trees);
    vec3 margin = is_ground ? 0.8 * up - 2.0 * light_directions[0] : 0.8 * n + 2.0 * light_directions[0];
    Daylight days[LIGHTS];
    vec3 sum = albedo * fill(dot(n, to_eye)) * openness;
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        days[i] = daylight(place, footprint / meters, margin, i);
        float facing = dot(n, to_light);
        // Leaves and blades face every way, and light comes through them.
        float soft = max(leafy, 0.5 * m.grass);
        float lit = mix(max(facing, 0.0), saturate(0.24 + 0.66 * facing), soft);
        float backlit = leafy * square(square(max(-dot(to_eye, to_light), 0.0)));
        float unshaded = SHADOWS == 1 ? mix(1.0, openness, 0.55) : openness;
        sum += albedo * days[i].direct * unshaded * (lit * (1.0 - 0.5 * surface.metalness) + backlit * vec3(0.75, 0.85, 0.3));
        sum += albedo * days[i].sky * (SKY_GAIN * mix(level, 0.85, leafy) * openness);
        // The sunlit ground around lights slopes, and all that stands on it.
        vec3 sunlight = from_space(place, i) * through_air(length(place), dot(up, to_light)) * max(dot(up, to_light), 0.0);
        sum += albedo * (0.8 * albedo + 0.06) * sunlight * openness * (0.9 - 0.75 * level * level);
#if FINE
        sum += days[i].direct * highlight(n, to_eye, to_light, surface.paint.a) * float(surface.above_sea >= 0.0) * (1.0 - covering.water) *
               (1.0 - 0.9 * max(m.grass, m.canopy) - 0.6 * leafy) * mix(vec3(1.0), 20.0 * albedo, surface.metalness);
#endif
    }
    return over(close_water_over(ray, surface, covering.water, footprint, days), Veil(sum, vec3(1.0)));
}
#endif
