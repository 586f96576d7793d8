// The light that reaches a place on or around a planet. UNSHADED leaves out the shadows of other
// bodies and of rings.
#include "cascade.glsl"
#include "frame.glsl"
#include "noise.glsl"
#include "shadow_warp.glsl"

uniform float fill_light;
uniform vec3 tint;
uniform vec3 light_directions[LIGHTS];
uniform vec3 light_colors[LIGHTS];
uniform float light_size;  // The first light's angular radius. Only it is eclipsed.

vec3 fill(float facing) { return tint * fill_light * vec3(0.75, 1.0, 1.45) * (0.45 + 0.55 * facing); }

// The share of the first light's disc that a sphere leaves showing.
float past_sphere(vec3 to_sphere, float radius, vec3 to_light) {
    float size = asin(min(radius / length(to_sphere), 1.0));
    float apart = atan(length(cross(to_sphere, to_light)), dot(to_sphere, to_light));
    float most = min(square(size / light_size), 1.0);
    return 1.0 - most * (1.0 - smoothstep(abs(size - light_size), size + light_size, apart));
}

#if OCCLUDERS
uniform vec4 occluders[OCCLUDERS];
uniform vec3 occluder_airs[OCCLUDERS];  // 1 for one whose air bends the light of its sunsets into its shadow.

// Far brighter than it is, as an eye finds it. It is faintest in the middle of the shadow.
vec3 bent_light(vec3 to_sphere, float radius, vec3 to_light) {
    float out_from_axis = saturate(length(cross(to_sphere, to_light)) / radius);
    return mix(vec3(0.08, 0.012, 0.004), vec3(0.30, 0.09, 0.03), out_from_axis * out_from_axis);
}
#endif

vec3 past_bodies(vec3 place, int light) {
    vec3 arriving = light_colors[light];
#if OCCLUDERS && !defined(UNSHADED)
    for (int i = 0; light == 0 && i < OCCLUDERS; ++i) {
        vec3 to_sphere = occluders[i].xyz - place;
        vec3 least = occluder_airs[i] * bent_light(to_sphere, occluders[i].w, light_directions[0]);
#if AIR
        least += vec3(0.004, 0.006, 0.011);  // From the air outside the shadow.
#endif
        float showing = past_sphere(to_sphere, occluders[i].w, light_directions[0]);
        // Beside that, an eye hardly notices the penumbra.
        arriving *= mix(least, vec3(1.0), mix(showing, sqrt(showing), occluder_airs[i].x));
    }
#endif
    return arriving;
}

#if RINGS
uniform sampler2D ring_map;
uniform vec2 ring_radii;

// `blur` is the width to average over, in radii.
vec4 ring_matter(vec2 place, float blur) {
    float width = ring_radii.y - ring_radii.x;
    float share = (length(place) - ring_radii.x) / width;
    float inside = saturate(min(share, 1.0 - share) * width / blur + 0.5);
    return textureLod(ring_map, vec2(share, 0.5), log2(4096.0 * blur / width)) * inside;
}
#endif

// Past other bodies and the rings.
vec3 from_space(vec3 place, int light) {
    vec3 arriving = past_bodies(place, light);
#if RINGS && !defined(UNSHADED)
    vec3 to_light = light_directions[light];
    float travel = -place.z / (abs(to_light.z) < 1e-5 ? 1e-5 : to_light.z);
    float blur = abs(travel) * min(light_size, 0.006) + length(center) / focal_length;
    arriving *= 1.0 - ring_matter(place.xy + travel * to_light.xy, blur).a * float(travel > 0.0);
#endif
    return arriving;
}

#if AIR
uniform float air_floor;
uniform float air_height;  // In radii of that floor.
uniform sampler2D sunlight_table;  // Its alpha is the skylight's luminance.
uniform sampler2D skylight_table;
uniform vec3 sky_hue;  // Of the skylight by day, with a luminance of 1.

vec4 look_up(sampler2D table, float sun_cosine, float up) {
    const vec2 size = vec2(512.0, 96.0);  // As in lookup_textures.cpp.
    vec2 place = vec2(0.5 + 0.5 * sign(sun_cosine) * sqrt(abs(sun_cosine)), up);
    // Filtering is slow in software, and the tables are large enough to do without.
#if FINE
    return textureLod(table, (place * (size - 1.0) + 0.5) / size, 0.0);
#else
    return texelFetch(table, ivec2(clamp(place, 0.0, 1.0) * (size - 1.0) + 0.5), 0);
#endif
}

float table_height(float radius) { return sqrt(saturate((radius / air_floor - 1.0) / air_height)); }

vec3 through_air(float radius, float sun_cosine) { return look_up(sunlight_table, sun_cosine, table_height(radius)).rgb; }
vec3 skylight(float radius, float sun_cosine) {
    return FINE == 1 ? look_up(skylight_table, sun_cosine, table_height(radius)).rgb
                     : look_up(sunlight_table, sun_cosine, table_height(radius)).a * sky_hue;
}
#else
// With no air, sunlight fades at the terminator; later where a shadow map darkens the night side,
// so that peaks stay lit.
vec3 through_air(float radius, float sun_cosine) {
    return vec3(SHADOWS == 1 && LIGHTS == 1 ? smoothstep(-0.6, -0.4, sun_cosine) : smoothstep(-0.12, 0.06, sun_cosine));
}
vec3 skylight(float radius, float sun_cosine) { return vec3(0.0); }
#endif

#if CLOUDS
uniform samplerCube cloud_map;
uniform float cloud_radius;
uniform float cloud_thickness;
uniform vec2 cloud_turn;  // The cosine and sine of how far they have drifted.
uniform float cloud_softness;  // Less than 1 for the low clouds of a large planet.

vec3 in_clouds(vec3 place) { return vec3(mat2(cloud_turn.x, -cloud_turn.y, cloud_turn.yx) * place.xy, place.z); }

// `blur` is in radii.
float cloud_cover(vec3 place, float blur) {
    return textureLod(cloud_map, in_clouds(place), FINE == 1 ? log2(0.6 * blur * float(textureSize(cloud_map, 0).x)) : 0.0).r;
}
#endif

#include "cloud_field.glsl"

#if SHADOWS && CLOSE
float past_ground(vec3 place, vec3 margin) { return past_cascades(from_eye, margin); }
#elif SHADOWS
uniform sampler2DShadow shadow_map;

// `margin` is in texels.
float past_ground(vec3 place, vec3 margin) {
    float texel = 2.0 / float(textureSize(shadow_map, 0).x);
    float apart = length((shadow_axes * (place - shadow_focus)).xy);
    float reach = texel * shadow_warp.y * (shadow_warp.x + apart);
    vec3 at = in_shadow_map(place + reach * margin) * 0.5 + 0.5;
    vec3 step = vec3(0.3, 0.15, 0.0) * texel;
    vec3 side = vec3(-step.y, step.x, 0.0);
    return 0.25 * (textureLod(shadow_map, at + step, 0.0) + textureLod(shadow_map, at - step, 0.0) +
                   textureLod(shadow_map, at + side, 0.0) + textureLod(shadow_map, at - side, 0.0));
}
#endif

struct Daylight {
    vec3 direct;
    vec3 sky;  // On level ground.
};

// Down on the ground or the sea. `footprint` is the size of a pixel there.
Daylight daylight(vec3 place, float footprint, vec3 shadow_margin, int light) {
    float radius = length(place);
    vec3 to_light = light_directions[light];
    float cosine = dot(place, to_light) / radius;
    vec3 arriving = from_space(place, light);
    Daylight day = Daylight(arriving * through_air(radius, cosine), 1.3 * arriving * skylight(radius, cosine));
#if CLOUDS && FINE
    float room = square(cloud_radius) - radius * radius;
    float ahead = cosine * radius;
    vec3 crossing = place + to_light * (sqrt(max(ahead * ahead + room, 0.0)) - ahead);
    float shade = 0.7 * square(cloud_cover(crossing, footprint)) * smoothstep(0.0, 0.004 * cloud_softness, room);
#if CLOUD_STEPS
    shade = mix(shade, cloud_shadow(place, to_light, footprint), closeness);
    // Some of what the clouds stop comes down all around.
    day.sky += day.direct * ((0.03 + 0.07 * shade) * closeness * cloud_cover(place, 8.0 * cloud_thickness) * max(cosine, 0.0));
#endif
    day.direct *= 1.0 - shade;
#endif
#if SHADOWS
    if (light == 0) day.direct *= past_ground(place, shadow_margin);
#endif
    return day;
}

// GGX with Smith's masking and Schlick's Fresnel term, times the cosine, for what is not metal.
float highlight(vec3 n, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 halfway = normalize(to_eye + to_light);
    float alpha = max(roughness * roughness, 0.01);
    float spread = square(max(dot(n, halfway), 0.0)) * (alpha * alpha - 1.0) + 1.0;
    float nl = max(dot(n, to_light), 0.0);
    float nv = max(dot(n, to_eye), 0.0);
    float visibility = 0.5 / max(mix(2.0 * nl * nv, nl + nv, alpha), 0.02);
    float grazing = saturate(1.0 - dot(halfway, to_eye));
    return square(alpha / spread) * visibility * (0.022 + 0.978 * square(square(grazing)) * grazing) * nl;
}
