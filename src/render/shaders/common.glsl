const float PI = 3.14159265;

// The depth buffer holds the logarithm of the depth, which serves a moon and a whole system alike.
// It spans 2^-32 to 2^96.
float stored_depth(float log_depth) {
    return clamp((log_depth + 32.0) / 128.0, 0.0, 0.9999);
}

// The corners of a four-vertex strip, from -1 to 1.
vec2 quad_corner(int vertex) { return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0; }
