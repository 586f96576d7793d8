#include "clouds.glsl"

#if CLOUD_STEPS
// Of cloud at a place where the field has this slope. `buried` is how much more of it lies toward the light.
vec3 deep_cloud_light(vec3 place, vec3 slope, float buried, float thinness, vec3 direction) {
    float radius = length(place);
    float height = saturate((radius - cloud_radius) / cloud_thickness);
    vec3 sum = fill(1.0);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        float cosine = dot(place, to_light) / radius;
        float facing = -dot(normalize(slope), to_light);
        float lit = (0.37 + 0.27 * facing) * exp(-1.7 * buried) + (0.06 + 0.19 * max(cosine, 0.0)) / (1.0 + 0.7 * buried);
        float rim = square(square(square(max(dot(direction, to_light), 0.0)))) * thinness;
        sum += from_space(place, i) * (through_air(radius, cosine) * (lit + 1.5 * rim) + skylight(radius, cosine) * (1.7 + 0.8 * height));
    }
    return cloud_color * sum;
}

// The density rises from 0 to 1 while the field rises by this much.
const float CLOUD_EDGE = 0.55;

// Along a step over which the field changes evenly. It leaves far less grain than one sample would.
float mean_density(float from, float to) {
    vec2 ends = vec2(from, to + 1e-3 * float(abs(to - from) < 1e-3) * 2.0) / CLOUD_EDGE;
    vec2 within = clamp(ends, 0.0, 1.0);
    vec2 sums = within * within * within / 3.0 + max(ends - 1.0, 0.0);
    return (sums.y - sums.x) / (ends.y - ends.x);
}

// As cloud_on(). Steps are long where the field says that cloud is far, and short within it.
vec4 marched_cloud(Ray ray, out float mean) {
    float top = half_chord(ray, cloud_radius + cloud_thickness);
    float bottom = half_chord(ray, cloud_radius);
    float s = max(ray.start, -top);
    float end = min(ray.end, top);
    if (abs(s) < bottom) s = bottom;
    float dice = pixel_dice(gl_FragCoord.xy);
    float pixel = 1.0 / focal_length;
    float opacity = 0.0;
    float last = -1.0;
    float stride = 0.0;
    mean = 0.0;
    for (int step = 0; step < CLOUD_STEPS && s - stride < end && opacity < 0.97; ++step) {
        float footprint = (s - ray.start) * pixel;
        float field = cloud_field(along(ray, s), footprint, 4).w;
        float added = (1.0 - opacity) * (1.0 - exp(-40.0 * mean_density(last, field) * min(stride, end - s + stride) / cloud_thickness));
        mean += added * (s - ray.start - stride * (field > last ? saturate(field / (field - last) - 0.5 * CLOUD_EDGE / max(field - last, 0.5)) : 0.5));
        opacity += added;
        last = field;
        float least = cloud_thickness * (0.03 + 0.004 * float(step)) + 2.0 * footprint;
        stride = max(least, min(0.03 - field * 0.17, 1.0) * cloud_thickness * (1.0 + 0.08 * float(step))) * (0.96 + 0.08 * dice);
        s += stride;
        if (abs(s) < bottom) s = bottom;
    }
    mean = ray.start + mean / max(opacity, 1e-6);
    vec4 sum = vec4(0.0);
    if (opacity > 1e-3) {
        vec3 place = along(ray, mean);
        float footprint = (mean - ray.start) * pixel;
        vec4 field = cloud_field(place, footprint, 5);
        float buried = 0.7 * max(cloud_field(place + 0.1 * cloud_thickness * light_directions[0], footprint, 3).w + 0.1, 0.0) +
                       0.8 * max(cloud_field(place + 0.35 * cloud_thickness * light_directions[0], footprint, 2).w + 0.2, 0.0);
        sum = vec4(deep_cloud_light(place, field.xyz, buried, 1.0 - 0.8 * opacity, ray.direction), 1.0) * min(opacity / 0.97, 1.0) * min(cloud_opacity / 0.95, 1.0);
    }
    return sum;
}

// One slice of the same field.
vec4 sliced_cloud(Ray ray, out float s) {
    float radius = cloud_radius + 0.25 * cloud_thickness;
    s = half_chord(ray, radius) * (dot(eye, eye) < radius * radius ? 1.0 : -1.0);
    vec4 sum = vec4(0.0);
    if (s > ray.start && s < ray.end && s != 0.0) {
        vec4 field = cloud_field(along(ray, s), (s - ray.start) / focal_length, 3);
        sum = vec4(deep_cloud_light(along(ray, s), field.xyz, max(field.w, 0.0) * (s > 0.0 ? 1.2 : 0.0), exp(-4.0 * max(field.w, 0.0)), ray.direction), 1.0) *
              smoothstep(0.0, 0.35, field.w) * cloud_opacity * saturate((s - ray.start) / cloud_thickness);
    }
    return sum;
}

vec4 deep_cloud_on(Ray ray, out float s) {
    vec4 deep = CLOUD_STEPS > 1 ? marched_cloud(ray, s) : sliced_cloud(ray, s);
    if (closeness < 1.0) {
        float shell_at;
        vec4 shell = cloud_on(ray, shell_at) * (1.0 - closeness);
        s = shell.a > deep.a * closeness ? shell_at : s;
        deep = deep * closeness + shell;
    }
    return deep;
}
#endif
