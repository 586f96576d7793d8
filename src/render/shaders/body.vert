layout(location = 0) in vec3 unit_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec3 own_tangent;
layout(location = 3) in vec2 atlas_place;

uniform mat3 rotation;  // From the planet's frame to the camera's.
uniform vec3 center;    // In units of the body's distance, as is the radius.
uniform float radius;
uniform vec2 lens;

out vec3 position;
out vec3 outward;
out vec3 normal;
out vec3 tangent;
out vec2 uv;

void main() {
    outward = rotation * unit_position;
    position = center + radius * outward;
    normal = rotation * own_normal;
    tangent = rotation * own_tangent;
    uv = atlas_place;
    // This z only clips what is behind the camera; the fragment shader writes the depth.
    gl_Position = vec4(position.xy * lens, -position.z - 1e-4, -position.z);
}
