// Ground, sea, cloud and air in one pass, for software drivers.
#define VARYING in
#include "quick_ground.glsl"
#include "tile_maps.glsl"
#include "water.glsl"
#include "seasons.glsl"

uniform float sea_level;

out vec4 light;

void main() {
    vec4 relief = read_tile(relief_map, tile_slant.xy);
    float above_sea = relief.z * height_unit + (datum - sea_level);
    relief.w = max(relief.w, 0.0);
    vec3 paint = read_tile(color_map, tile_slant.xy).rgb;
#if SEASONS
    vec3 slope = vec3(relief.xy, 0.0);
    add_season(paint, slope, relief.w, normalize(place), above_sea);
    relief.xy = slope.xy;
#endif
    vec3 albedo = decoded(paint);
    float level = inversesqrt(1.0 + dot(relief.xy, relief.xy) + square(dot(relief.xy, tile_slant.zw)));
    vec3 lean = vec3(relief.xy, 1.0) * level;
#if OCCLUDERS || RINGS
    float unshaded = from_space(place, 0).g / max(light_colors[0].g, 1e-9);
#else
    float unshaded = 1.0;
#endif
#if !AIR
    vec3 sky = vec3(0.0);
    vec4 air = vec4(0.0, 0.0, 0.0, 1.0);
#endif
    vec3 sum = albedo * (fill(dot(lean, eye_lean)) + unshaded * (direct * max(dot(lean, sun_lean), 0.0) + sky * (0.5 + 0.5 * level)));
#if TILE_GLOW
    sum += tint * tile_light(tile_slant.xy, sun_lean.z);
#endif
#if WATER
    vec3 diffuse = fill(eye_lean.z) + unshaded * (direct * max(sun_lean.z, 0.0) + sky);
    Veil sea = sea_veil(above_sea, relief.w, place.z / sea_radius, diffuse, unshaded * mirrored.rgb, mirrored.a, shore_foam(above_sea, 0.0));
    sum = sea.light + sea.through * sum;
#endif
    sum = unshaded * air.rgb + air.a * sum;
#if CLOUDS
    sum = mix(sum, mix(fill(eye_lean.z), cloud.rgb, unshaded), cloud.a * square(textureLod(cloud_map, cloud_place, 0.0).r));
#endif
    light = vec4(sum, 1.0);
    gl_FragDepth = near * gl_FragCoord.w;
}
