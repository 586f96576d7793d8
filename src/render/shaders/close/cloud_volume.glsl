#include "clouds.glsl"

#if CLOUD_STEPS
// Of cloud at a place where the field is so. The way out toward the sun is guessed from its slope.
vec3 deep_cloud_light(vec3 place, vec4 field, vec3 direction) {
    float radius = length(place);
    float height = saturate((radius - cloud_radius) / cloud_thickness);
    vec3 sum = fill(1.0);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        float cosine = dot(place, to_light) / radius;
        float facing = -dot(normalize(field.xyz), to_light);
        float buried = max(field.w, 0.0) * 1.6 + 1.1 * (1.0 - smoothstep(0.03, 0.3, height));
        float lit = (0.42 + 0.4 * facing) * exp(-0.9 * buried) + 0.24 * (0.3 + max(cosine, 0.0)) / (1.0 + 0.45 * buried);
        float rim = square(square(square(max(dot(direction, to_light), 0.0)))) * exp(-6.0 * max(field.w, 0.0));
        sum += from_space(place, i) * (through_air(radius, cosine) * (lit + 1.2 * rim) + skylight(radius, cosine) * (0.9 + 0.9 * height));
    }
    return cloud_color * sum;
}

// As cloud_on(). Steps are long where the field says that cloud is far, and short within it.
vec4 marched_cloud(Ray ray, out float mean) {
    float top = half_chord(ray, cloud_radius + cloud_thickness);
    float bottom = half_chord(ray, cloud_radius);
    float s = max(ray.start, -top);
    float end = min(ray.end, top);
    if (abs(s) < bottom) s = bottom;
    float dice = pixel_dice(gl_FragCoord.xy);
    float pixel = exp2(-sharpness) / focal_length;
    vec4 sum = vec4(0.0);
    vec4 met = vec4(0.0);
    mean = 0.0;
    s += dice * 0.05 * cloud_thickness;
    for (int step = 0; step < CLOUD_STEPS && s < end && sum.a < 0.98; ++step) {
        float footprint = (s - ray.start) * pixel;
        vec4 field = cloud_field(along(ray, s), footprint, 5);
        float least = cloud_thickness * (0.022 + 0.003 * float(step)) + 1.5 * footprint;
        float stride = max(least, min(-field.w * 0.2, 1.0) * cloud_thickness * (1.0 + 0.06 * float(step))) * (0.8 + 0.4 * dice);
        float density = smoothstep(0.0, 0.3, field.w);
        float added = (1.0 - sum.a) * (1.0 - exp(-28.0 * density * min(stride, end - s) / cloud_thickness));
        met += added * field;
        mean += added * (s - ray.start);
        sum.a += added;
        s += stride;
        if (abs(s) < bottom) s = bottom;
    }
    mean = ray.start + mean / max(sum.a, 1e-6);
    if (sum.a < 1e-4) return vec4(0.0);
    return vec4(deep_cloud_light(along(ray, mean), met / sum.a, ray.direction), 1.0) * min(sum.a / 0.98, 1.0) * min(cloud_opacity / 0.95, 1.0);
}

// One slice of the same field.
vec4 sliced_cloud(Ray ray, out float s) {
    float radius = cloud_radius + 0.25 * cloud_thickness;
    s = half_chord(ray, radius) * (dot(eye, eye) < radius * radius ? 1.0 : -1.0);
    vec4 sum = vec4(0.0);
    for (bool seen = s > ray.start && s < ray.end && s != 0.0; seen; seen = false) {
        vec4 field = cloud_field(along(ray, s), (s - ray.start) / focal_length, 3);
        sum = vec4(deep_cloud_light(along(ray, s), vec4(field.xyz, field.w * (s > 0.0 ? 1.0 : 0.1)), ray.direction), 1.0) *
              smoothstep(0.0, 0.35, field.w) * cloud_opacity * saturate((s - ray.start) / cloud_thickness);
    }
    return sum;
}

vec4 deep_cloud_on(Ray ray, out float s) {
    vec4 deep = CLOUD_STEPS > 1 ? marched_cloud(ray, s) : sliced_cloud(ray, s);
    for (bool blended = closeness < 1.0; blended; blended = false) {
        float shell_at;
        vec4 shell = cloud_on(ray, shell_at) * (1.0 - closeness);
        s = shell.a > deep.a * closeness ? shell_at : s;
        deep = deep * closeness + shell;
    }
    return deep;
}
#endif
