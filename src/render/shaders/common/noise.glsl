uniform sampler3D noise_volume;

// Smooth noise with waves about 1 long: its slope, and then its value, each with a deviation of 1.
// It repeats after 7.
vec4 noise(vec3 place) { return textureLod(noise_volume, place / 7.0, 0.0) * 6.0 - 3.0; }

// Turns each octave against the last, so that their repeats do not line up.
const mat3 OCTAVE_TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) / 3.0;
