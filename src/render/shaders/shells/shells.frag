#include "cloud_volume.glsl"
#include "land.glsl"

uniform float reach;
uniform float solid_reach;

#if DUAL_BLENDING
layout(location = 0, index = 0) out vec4 light;
layout(location = 0, index = 1) out vec4 through;
#else
uniform sampler2D behind;
out vec4 light;
vec4 through;
#endif

void main() {
#if QUICK
    // The ground has its sea, cloud and air already.
    if (hits_within(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r, gl_FragCoord.xy, solid_reach)) discard;
#endif
    Surface surface;
    Ray ray = pixel_ray(surface);
    float chord = half_chord(ray, reach);
    if (!is_own(surface) && (chord <= max(ray.start, 0.0) || ray.end < -chord)) discard;

    float cloud_at = 0.0;
#if CLOUD_STEPS
    vec4 cloud = deep_cloud_on(ray, cloud_at);
#elif CLOUDS
    vec4 cloud = cloud_on(ray, cloud_at);
#endif
    Veil before_cloud;
    Veil sum = air_along(ray, cloud_at, float(AIR_STEPS), before_cloud);
#if !QUICK
    sum = over(sum, lit_surface(ray, surface));
#endif
#if CLOUDS
    sum.light = mix(sum.light, before_cloud.light, cloud.a) + before_cloud.through * cloud.rgb;
    sum.through *= 1.0 - cloud.a;
#endif
    float coverage = is_own(surface) ? 1.0 : 1.0 - luminance(sum.through);
    light = vec4(sum.light, coverage);
    // Stars are drawn far brighter than they are, so a lit sky has to put them out.
    through = vec4(sum.through * (ray.end == FAR ? square(1.0 / (1.0 + 90.0 * luminance(sum.light))) : 1.0), 1.0 - coverage);
#if !DUAL_BLENDING
    light += through * texelFetch(behind, ivec2(gl_FragCoord.xy), 0);
#endif
}
