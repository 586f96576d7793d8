#include "lighting.glsl"
#include "scene.glsl"

uniform float side;  // -1 for the half in front of the planet, 1 for the half behind.

out vec4 light;

void main() {
    Surface surface;
    Ray ray = pixel_ray(surface);
    float s = -ray.closest.z / ray.direction.z;
    vec3 place = along(ray, s);
    float radius = length(place.xy);
    float blur = clamp(length(vec2(dFdx(radius), dFdy(radius))) * exp2(-sharpness), 1e-6, 1.0);
    if (!(s > ray.start && s < ray.end && s * side >= 0.0 && radius < ring_radii.y + blur)) discard;

    vec4 matter = ring_matter(place.xy, blur);
    vec3 sum = fill(1.0);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        // Rings are heaps of particles, so they stay bright in low light; from their unlit side
        // one sees only what gets through.
        float lit = (0.3 + 0.45 * abs(to_light.z)) * (to_light.z * ray.direction.z <= 0.0 ? 1.0 : 1.0 - 0.8 * matter.a);
        // The planet's day side lights them a little.
        float planetshine = 0.03 * (0.6 + 0.5 * dot(place, to_light) / radius) / (radius * radius);
        sum += past_bodies(place, i) * (lit * past_sphere(-place, 1.0, to_light) + planetshine);
    }
    // They have no thickness, so from their own plane they are gone.
    light = vec4(matter.rgb * sum, matter.a) * smoothstep(1e-5, 1e-4, abs(eye.z) / length(eye));
}
