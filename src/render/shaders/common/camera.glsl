#include "common.glsl"

// The view has x to the right and y up, and looks along -z.
uniform vec2 picture_size;
uniform float focal_length;  // In pixels.
uniform vec2 jitter;
uniform float near;  // The depth buffer holds this over the depth, which is exact at any scale.
uniform float sharpness;

vec4 projected(vec3 seen) {
    vec2 pixels = seen.xy * focal_length + jitter * seen.z;
    return vec4(pixels * 2.0 / picture_size, -0.5 * seen.z - 1.5 * near, -seen.z);
}

vec3 ray_through(vec2 pixel) { return normalize(vec3((pixel - 0.5 * picture_size) / focal_length, -1.0)); }

// From 0 to 1, spread evenly over neighboring pixels and over a pixel's samples.
float pixel_dice(vec2 pixel) { return fract(dot(pixel, vec2(0.754878, 0.569840)) + dot(jitter, vec2(1.0, 4.0))); }
