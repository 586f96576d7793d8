// What is solid at a pixel, packed in four words. It is lit later, once for each pixel: small
// triangles make a driver shade several times as many pixels as they cover.
#include "common.glsl"

struct Surface {
    float view_z;     // From the body's center, along the view's z, in radii.
    vec4 paint;       // sRGB, and roughness.
    vec3 lean;        // The normal is the direction of up plus this.
    float above_sea;
    float frozen;     // How far the sea leaves it alone.
    uint rank;        // Of its body, from 1; 0 for what is lit already, or nothing.
};

uvec4 packed_surface(Surface s) {
    ivec3 lean = ivec3(s.lean * (255.0 / max(0.5 * largest(abs(s.lean)), 1.0)) + 512.5);
    return uvec4(floatBitsToUint(s.view_z), packUnorm4x8(s.paint), lean.x | lean.y << 10 | lean.z << 20,
                 floatBitsToUint(s.above_sea) & ~0x3fffu | s.rank << 5 | uint(int(s.frozen * 31.0 + 0.5)));
}

Surface unpacked_surface(uvec4 words) {
    ivec3 lean = ivec3(words.zzz >> uvec3(0, 10, 20) & 1023u) - 512;
    return Surface(uintBitsToFloat(words.x), unpackUnorm4x8(words.y), vec3(lean) / 255.0,
                   uintBitsToFloat(words.w & ~0x3fffu), float(int(words.w & 31u)) / 31.0, words.w >> 5 & 511u);
}
