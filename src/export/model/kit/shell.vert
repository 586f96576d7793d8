#version 300 es
// For ocean.frag and atmosphere.frag. Draw a sphere of radius 1 around the planet's center.
// Lengths are in the planet's radii, on the axes of its model: +Y is north.

in vec3 position;

uniform mat4 planet_to_clip;
uniform float shell_radius;

out vec3 on_shell;

void main() {
    // A little too large, so that its flat triangles cover the true sphere.
    on_shell = position * shell_radius * 1.0003;
    gl_Position = planet_to_clip * vec4(on_shell, 1.0);
}
