// What is solid at a pixel, packed in four words. It is lit later, once for each pixel: small
// triangles make a driver shade several times as many pixels as they cover.
#include "common.glsl"

const uint GROUND = 0u, FOLIAGE = 1u, STONE = 2u, PROP = 3u;

// What more a close body's pixel has. Its place then comes from the depth.
struct Covering {
    vec4 cover;  // Trees, plants, sand and snow.
    float water;
    float openness;  // To the sky.
    uint kind;
};

uint packed_covering(Covering c) {
    uvec4 cover = uvec4(ivec4(c.cover * 31.0 + 0.5)) << uvec4(0, 5, 10, 15);
    return cover.x | cover.y | cover.z | cover.w | uint(int(c.water * 31.0 + 0.5)) << 20 | uint(int(c.openness * 31.0 + 0.5)) << 25 | c.kind << 30;
}

Covering unpacked_covering(uint word) {
    vec2 more = vec2(ivec2(uvec2(word) >> uvec2(20, 25) & 31u)) / 31.0;
    return Covering(vec4(ivec4(uvec4(word) >> uvec4(0, 5, 10, 15) & 31u)) / 31.0, more.x, more.y, word >> 30);
}

struct Surface {
    uint first;       // A close body's Covering. Otherwise the bits of the view's z from the body's center, in radii.
    vec4 paint;       // sRGB, and roughness.
    vec3 lean;        // The normal is the direction of up plus this.
    float above_sea;
    float frozen;     // How far the sea leaves it alone.
    uint rank;        // Of its body, from 1; 0 for what is lit already, or nothing.
    float metalness;  // Only props have any, and they are always frozen, so the two share their bits.
};

uvec4 packed_surface(Surface s) {
    ivec3 lean = ivec3(s.lean * (255.0 / max(0.5 * largest(abs(s.lean)), 1.0)) + 512.5);
    bool metal = s.metalness > 0.0;
    return uvec4(s.first, packUnorm4x8(s.paint), lean.x | lean.y << 10 | lean.z << 20 | int(metal) << 30,
                 floatBitsToUint(s.above_sea) & ~0x3fffu | s.rank << 5 | uint(int((metal ? s.metalness : s.frozen) * 31.0 + 0.5)));
}

Surface unpacked_surface(uvec4 words) {
    ivec3 lean = ivec3(words.zzz >> uvec3(0, 10, 20) & 1023u) - 512;
    float shared_bits = float(int(words.w & 31u)) / 31.0;
    float metal = float(int(words.z >> 30));
    return Surface(words.x, unpackUnorm4x8(words.y), vec3(lean) / 255.0,
                   uintBitsToFloat(words.w & ~0x3fffu), max(shared_bits, metal), words.w >> 5 & 511u, shared_bits * metal);
}
