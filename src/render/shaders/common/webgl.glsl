// In a browser every shader starts with this, which adds what GLSL ES 3.00 lacks.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
precision highp sampler3D;
precision highp samplerCube;
precision highp usampler2D;

#define packUnorm4x8 packed_bytes
uint packed_bytes(vec4 values) {
    uvec4 bytes = uvec4(ivec4(clamp(values, 0.0, 1.0) * 255.0 + 0.5)) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

#define unpackUnorm4x8 unpacked_bytes
vec4 unpacked_bytes(uint word) { return vec4(ivec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u)) / 255.0; }

// For a texture that is clamped to its edges.
#define textureGather gathered
vec4 gathered(sampler2D map, vec2 place, int channel) {
    ivec2 size = textureSize(map, 0);
    ivec2 corner = ivec2(floor(place * vec2(size) - 0.5));
    ivec2 low = max(corner, 0);
    ivec2 high = min(corner + 1, size - 1);
    return vec4(texelFetch(map, ivec2(low.x, high.y), 0)[channel], texelFetch(map, high, 0)[channel],
                texelFetch(map, ivec2(high.x, low.y), 0)[channel], texelFetch(map, low, 0)[channel]);
}
