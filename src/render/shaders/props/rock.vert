#include "camera.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) in vec4 sphere;      // In the view.
layout(location = 2) in vec4 color_seed;
layout(location = 3) in vec4 light_turns;  // The way to the light, and how far it has tumbled.
layout(location = 4) in vec4 light_heat;
layout(location = 5) in vec4 form;  // Its roundness.

uniform mat3 world_to_view;

out vec3 place;  // In the rock's own frame and radii.
flat out vec4 color_heat;
flat out vec3 to_light;
flat out vec3 light_color;
flat out vec3 to_eye;
flat out float roundness;

mat3 turned(vec3 axis, float angle) {
    mat3 across = mat3(0.0, axis.z, -axis.y, -axis.z, 0.0, axis.x, axis.y, -axis.x, 0.0);
    return mat3(1.0) + sin(angle) * across + (1.0 - cos(angle)) * across * across;
}

// A ball, stretched, with pieces struck off along random planes.
void main() {
    uint seed = uint(color_seed.w);
    float radius = 1.0;
    for (uint cut = 0u; cut < 14u; ++cut) {
        vec4 plane = random(uvec3(seed, cut, 1u));
        radius = min(radius, (0.6 + 0.3 * plane.w) / max(dot(direction, normalize(plane.xyz - 0.5)), 1e-3));
    }
    vec4 build = random(uvec3(seed, 0u, 2u));
    vec4 spin = random(uvec3(seed, 0u, 3u));
    place = direction * radius * vec3(1.0, 0.7 + 0.3 * build.x, 0.55 + 0.35 * build.y);
    roundness = form.x;
    place = mix(place, direction, roundness);
    // Speeds are whole sixteenths, so the count of turns may wrap at 16.
    float angle = 2.0 * PI * (build.z + light_turns.w * floor(3.0 + 14.0 * spin.w) / 16.0);
    mat3 rotation = world_to_view * turned(normalize(spin.xyz - 0.5), angle);
    color_heat = vec4(color_seed.rgb * (0.6 + 0.6 * build.w), light_heat.w);
    to_light = light_turns.xyz * rotation;
    light_color = light_heat.rgb;
    to_eye = -normalize(sphere.xyz) * rotation;
    gl_Position = projected(sphere.xyz + sphere.w * (rotation * place));
}
