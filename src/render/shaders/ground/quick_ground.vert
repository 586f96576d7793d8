#define VARYING out
#define UNSHADED
#include "clouds.glsl"
#include "quick_ground.glsl"
#include "tile_vertex.glsl"
#include "water.glsl"

uniform mat3 face_axes;

void main() {
    vec3 here = tile_vertex(eye);
    vec3 up = point.xyz;
    vec3 on_face = up * face_axes;
    vec2 slant = on_face.xy / on_face.z;
    vec3 direction = normalize(here - eye);
    float end = dot(here, direction);
    Ray ray = Ray(here - end * direction, direction, dot(eye, direction), end);
    vec3 to_light = light_directions[0] * face_axes;
    vec3 to_eye = -direction * face_axes;
    Daylight day = daylight(here, 0.0, vec3(0.0), 0);

    tile_slant = vec4(places.xy, slant);
    sun_lean = vec3(to_light.xy - slant * to_light.z, dot(up, light_directions[0]));
    eye_lean = vec3(to_eye.xy - slant * to_eye.z, -dot(up, direction));
    direct = day.direct;
#if WATER || CLOUDS || OCCLUDERS || RINGS || SEASONS
    place = here;
#endif
#if WATER
    float fresnel = sea_fresnel(eye_lean.z, sea_roughness);
    vec3 glint = day.direct * highlight(up, -direction, light_directions[0], sea_roughness);
    mirrored = vec4(fresnel * day.sky + min(glint, 30.0), 1.0 - fresnel);
#endif
#if CLOUDS
    float cloud_at = cloud_crossing(ray);
#else
    float cloud_at = 0.0;
#endif
    Veil before_cloud;
    Veil veil = air_along(ray, cloud_at, 0.0, before_cloud);
#if AIR
    sky = day.sky;
    air = vec4(veil.light, veil.through.r);
#endif
#if CLOUDS
    cloud = vec4(before_cloud.light + before_cloud.through * cloud_light(ray, cloud_at, 1.0, 1.0, vec3(0.0), 0.0),
                 cloud_fade(ray, cloud_at));
    cloud_place = in_clouds(along(ray, cloud_at));
#endif
    gl_Position = projected(seen(here));
}
