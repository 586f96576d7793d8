#include "frame.glsl"
#include "quad.glsl"

uniform vec2 radii;
uniform int segments;

// A ring of quads that covers what lies between the outlines of two spheres around the origin.
void main() {
    vec2 corner = 0.5 + 0.5 * quad_corner();
    float step = 2.0 * PI / float(segments);
    float angle = float((gl_InstanceID + int(corner.x)) % segments) * step;
    float sine = mix(radii.x, radii.y, corner.y) / length(center);
    float slope = sine * inversesqrt(1.0 - sine * sine) / mix(1.0, cos(0.5 * step), corner.y);
    vec3 axis = normalize(center);
    vec3 across = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    gl_Position = projected(axis + slope * (cos(angle) * across + sin(angle) * cross(axis, across)));
    gl_Position.z = 0.0;
}
