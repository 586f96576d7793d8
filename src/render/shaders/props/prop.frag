#include "frame.glsl"
#include "surface.glsl"

in vec3 offset;
in vec3 normal;
in vec3 color;
flat in vec4 values;
flat in float reflectance;

uniform int rank;
uniform vec3 tint;

layout(location = 0) out uvec4 words;
layout(location = 1) out vec4 glow;

#if MAPS
in vec4 uvs;
flat in vec2 layers;
uniform sampler2DArray maps;

// The tangents come from how the UVs change across the screen, so models need none.
vec3 bumped(vec3 n) {
    vec3 across = cross(dFdy(offset), n);
    vec3 upward = cross(n, dFdx(offset));
    mat2x3 tangents = outerProduct(across, dFdx(uvs.xy)) + outerProduct(upward, dFdy(uvs.xy));
    float size = sqrt(max(dot(tangents[0], tangents[0]), dot(tangents[1], tangents[1]))) + 1e-30;
    vec3 bump = texture(maps, vec3(uvs.xy, layers.x)).xyz * 2.0 - 1.0;
    return normalize(n * bump.z + tangents * bump.xy / size);
}
#endif

void main() {
    vec3 place = anchor + offset;
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 paint = color;
#if MAPS
    n = bumped(n);
    paint *= texture(maps, vec3(uvs.zw, layers.y)).rgb;
#endif
    glow = vec4(tint * decoded(paint) * (7.0 * values.y), 1.0);
    // What glows only at night is dark glass by day.
    paint = mix(vec3(0.17, 0.25, 0.33), paint, reflectance);
    uint first = CLOSE == 1 ? packed_covering(Covering(vec4(0.0), 0.0, 1.0, PROP)) : floatBitsToUint((rotation * place).z);
    words = packed_surface(Surface(first, vec4(paint, values.x), n - normalize(place), 0.0, 1.0, uint(rank), values.z));
    gl_FragDepth = near * gl_FragCoord.w;
    // It fades by leaving out a share of its pixels.
    if (fract(dot(gl_FragCoord.xy + 17.0 * jitter, vec2(0.754878, 0.569840))) >= values.w) discard;
}
