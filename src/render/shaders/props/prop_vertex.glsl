layout(location = 0) in vec4 point_shade;
layout(location = 1) in vec4 normal_swatch;
layout(location = 2) in vec4 own_uvs;
layout(location = 3) in vec4 base_size;
layout(location = 4) in vec4 quaternion;
layout(location = 5) in vec4 look;  // Its two columns, its set of swatches, and its opacity.

vec3 turned(vec3 v) { return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v); }

vec3 from_base() { return base_size.w * turned(point_shade.xyz); }
