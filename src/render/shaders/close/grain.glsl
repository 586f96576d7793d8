// Noise on a close body at any size from a centimeter up, exact wherever the eye is.
#include "frame.glsl"
#include "noise.glsl"

#if CLOSE
const int RUNG_COUNT = 16;
const float RUNG_RATIO = 3.1;
uniform vec4 rungs[RUNG_COUNT];  // Where the eye is in each size of noise, and that size in meters.

float rung_of(float size) { return clamp(log(size / rungs[0].w) / log(RUNG_RATIO), 0.0, float(RUNG_COUNT) - 5.001); }

// At the pixel's place, moved by `shift` waves.
vec4 rung_noise(vec4 rung, vec3 shift) { return noise(rung.xyz + from_eye / rung.w + shift); }
#endif
