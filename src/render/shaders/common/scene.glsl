#include "frame.glsl"
#include "surface.glsl"

uniform sampler2D scene_depth;
uniform usampler2D scene_surface;
uniform int rank;  // Of the body being drawn.

// Places on a ray count from where it passes the origin, not from the eye, so they are as exact
// from a million radii as from one.
struct Ray {
    vec3 closest;
    vec3 direction;
    float start;  // The eye.
    float end;    // What it hits, or FAR.
};

const float FAR = 1e30;

vec3 along(Ray ray, float s) { return ray.closest + s * ray.direction; }

// Half of the ray's chord through a sphere, or 0.
float half_chord(Ray ray, float radius) { return sqrt(max(radius * radius - dot(ray.closest, ray.closest), 0.0)); }

Surface surface_at(ivec2 pixel) { return unpacked_surface(texelFetch(scene_surface, pixel, 0)); }
bool is_own(Surface surface) { return int(surface.rank) == rank; }

// Whether what a pixel shows is within a sphere around the origin. Quick ground leaves no rank, and
// is known by this.
bool hits_within(float nearness, vec2 pixel, float radius) {
    vec3 hit = vec3((pixel - 0.5 * picture_size) / focal_length, -1.0) * near - center * nearness;
    return dot(hit, hit) < square(radius * nearness);
}

#ifndef UNSHADED
Ray pixel_ray(out Surface surface) {
    vec3 direction = ray_through(gl_FragCoord.xy + jitter);
    vec3 closest = cross(direction, cross(direction, center));
    float start = -dot(center, direction);
    float nearness = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    surface = surface_at(ivec2(gl_FragCoord.xy));
#if CLOSE
    own_distance = -near * meters / (max(nearness, 1e-20) * direction.z);
    from_eye = direction * rotation * own_distance;
#endif
    float end = CLOSE == 0 && is_own(surface) ? (uintBitsToFloat(surface.first) - closest.z) / direction.z
                : nearness > 0.0 ? min(start - near / (nearness * direction.z), 0.5 * FAR)
                                 : FAR;
    return Ray(closest * rotation, direction * rotation, start, end);
}
#endif
