#include "quad.glsl"

// At the depth of the sky.
void main() { gl_Position = vec4(quad_corner(), -1.0, 1.0); }
