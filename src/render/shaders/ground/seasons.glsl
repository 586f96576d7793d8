#include "noise.glsl"

#if SEASONS
uniform sampler3D season_map;
uniform float season;
uniform vec2 cooling;  // Degrees: at the sea's level, and for each radius above it.
uniform vec3 snow_color;

// The warmth that snow feels at this time of year, and how much of it can fall.
vec2 season_at(vec3 up, float above_sea) {
    vec2 place = vec2(atan(up.y, up.x + 1e-9) / (2.0 * PI), asin(clamp(up.z, -1.0, 1.0)) / PI) + 0.5;
    vec2 weather = textureLod(season_map, vec3(place, season), 0.0).rg;
    float warmth = weather.x - max(cooling.x + cooling.y * above_sea, 0.0);
    warmth += 0.8 * noise(up * 9.0).w + 0.5 * noise(OCTAVE_TURN * up * 41.0).w + 0.3 * noise(up * 173.0).w;
    return vec2(warmth, weather.y);
}

// Lays this season's snow and sea ice over the paint, which has only what lasts all year.
void add_season(inout vec3 paint, inout vec3 lean, inout float frozen, vec3 up, float above_sea) {
    vec2 weather = season_at(up, above_sea);
    float warmth = weather.x;
    // Woods show dark through it, and it slides off cliffs.
    float snow = (1.0 - smoothstep(-4.0, -0.5, warmth + 9.0 * dot(lean, lean))) * weather.y * (0.6 + 0.4 * smoothstep(0.15, 0.4, paint.r));
    float ice = 1.0 - smoothstep(-9.0, -8.0, warmth);
    float at_sea = float(above_sea < 0.0);
    // Props count as frozen, and stay as they are.
    float cover = mix(snow, ice, at_sea) * (1.0 - frozen);
    paint = mix(paint, snow_color * (1.0 - 0.1 * at_sea * smoothstep(-17.0, -8.0, warmth)), mix(cover, step(0.001, cover), at_sea));
    lean *= 1.0 - cover * at_sea;
    frozen += cover * at_sea;
}
#endif
