// The corners of a four-vertex strip, from -1 to 1.
vec2 quad_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }
