#include "sky.glsl"

out vec4 light;

// Stars have soft edges of their own, so the ray is not jittered.
void main() { light = vec4(sky_light(ray_through(gl_FragCoord.xy)), 0.0); }
