#include "camera.glsl"

// The frame of what is being drawn: for a planet its own axes, in its radii.
uniform mat3 rotation;  // From there to the view.
uniform vec3 center;    // Its origin, in the view.
uniform vec3 eye;

// A place near the eye and the same in the view, so that near ground keeps its digits.
uniform vec3 anchor;
uniform vec3 anchor_seen;

vec3 seen(vec3 place) { return anchor_seen + rotation * (place - anchor); }

#if CLOSE
uniform float meters;  // In a radius.

// In meters, for what the pixel shows. pixel_ray() sets them.
float own_distance;
vec3 from_eye;
#endif
