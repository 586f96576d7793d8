// A close body is a planet with a fine ground that the camera is low over.
#ifndef CLOSE
#define CLOSE 0
#endif

const float PI = 3.14159265;

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }

// Within half a percent of the sRGB curve, with no pow().
vec3 decoded(vec3 c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); }

// Four numbers from 0 to 1.
vec4 random(uvec3 key) {
    uint h = key.x * 0x9e3779b1u ^ key.y * 0x85ebca77u ^ key.z * 0xc2b2ae3du;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    h = (h ^ h >> 13) * 0x297a2d39u;
    h ^= h >> 16;
    return vec4(ivec4(uvec4(h) * uvec4(1u, 0x7feb352du, 0x846ca68bu, 0x9e3779b1u) >> 8)) / 16777216.0;
}

// The light of something hot, from dull red at 0.2 to white at 1.
vec3 incandescence(float heat) {
    float h = max(heat, 0.0);
    return h * h * vec3(7.0, 5.0 * h, 3.0 * h * h * h);
}
