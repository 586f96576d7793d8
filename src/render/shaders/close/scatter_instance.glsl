// Where a scattered prop stands, and whether it is drawn as a mesh or as a picture.
#include "cascade.glsl"

// The distances, for each meter of its size, at which it becomes a picture and at which it is gone;
// and the farthest that any is drawn.
uniform vec3 ranges;

flat out vec4 color_share;  // The share of its pixels that are drawn: the first, or if negative the last.

flat out vec4 vertical_height;

uniform float sea_level;

// From 0 where it is a mesh to 1 where it is a picture.
float pictured(vec4 base_size) { return smoothstep(0.85, 1.1, length(base_size.xyz) / (base_size.w * ranges.x + 1e-6)); }

// Far off, one after another shrinks into the ground's own color.
float shown_size(vec4 base_size, float rank) {
    float gone = min(base_size.w * ranges.y, ranges.z) * (1.0 - 0.58 * rank);
    return base_size.w * (1.0 - smoothstep(0.8, 1.0, length(base_size.xyz) / gone));
}

// As Scattered::axes(). It also passes on the vertical.
mat3 standing_axes(vec3 base, float turn) {
    vec3 up = normalize(eye + base / meters);
    vertical_height = vec4(up, max(length(eye + base / meters) - 1.0 - sea_level, 1.0 / meters));
    vec3 east = normalize(vec3(-up.y, up.x + 1e-12, 0.0));
    vec3 x = east * cos(turn) + cross(up, east) * sin(turn);
    return mat3(x, cross(up, x), up);
}

vec3 unpacked_color(float color) { return vec3((ivec3(color) >> ivec3(16, 8, 0)) & 255) / 255.0; }

vec4 scatter_position(vec3 place) { return CAST == 1 ? cast_position(place) : projected(rotation * place / meters); }
