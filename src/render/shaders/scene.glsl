#include "frame.glsl"

uniform sampler2D scene_depth;
uniform sampler2D scene_surface;
uniform float rank;  // Of the body being drawn.

// Places on a ray count from where it passes the origin, not from the eye, so they are as exact
// from a million radii as from one.
struct Ray {
    vec3 closest;
    vec3 direction;
    float start;  // The eye.
    float end;    // What it hits, or FAR.
};

// What the ray hits. The texture has: the end, the height above the sea, the rank, and the ice.
struct Surface {
    bool is_own;
    float above_sea;
    float frozen;
};

const float FAR = 1e30;

vec3 along(Ray ray, float s) { return ray.closest + s * ray.direction; }

// Half of the ray's chord through a sphere, or 0.
float half_chord(Ray ray, float radius) { return sqrt(max(radius * radius - dot(ray.closest, ray.closest), 0.0)); }

Ray pixel_ray(out Surface surface) {
    vec3 direction = ray_through(gl_FragCoord.xy + jitter);
    vec4 stored = texelFetch(scene_surface, ivec2(gl_FragCoord.xy), 0);
    float nearness = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    surface = Surface(stored.z == rank, stored.y, stored.w);
    float start = -dot(center, direction);
    float end = nearness > 0.0 ? min(start - near / (nearness * direction.z), 0.5 * FAR) : FAR;
    return Ray(cross(direction, cross(direction, center)) * rotation, direction * rotation, start,
               surface.is_own ? stored.x : end);
}
