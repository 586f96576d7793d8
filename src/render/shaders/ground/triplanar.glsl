// The tiles have each material at its own size. Nearer, where that would blur, this adds the same
// textures again at a quarter of the size, a sixteenth and so on.
#include "common.glsl"

#if MATERIALS
uniform sampler2DArray detail_maps;
uniform vec4 material_heights[MATERIALS];  // Where each fades in, and where it fades out.
uniform vec4 material_slopes[MATERIALS];
uniform vec3 material_looks[MATERIALS];  // Size, bumpiness and opacity.
uniform vec2 land_range;                 // Its lowest height, and how far it rises.
uniform float triplanar_sharpness;

struct Detail {
    vec3 bump;
    vec2 shade;  // Brightness and warmth, around 0.
};

float within(vec4 band, float x) { return smoothstep(band.x, band.y, x) * (1.0 - smoothstep(band.z, band.w, x)); }

void add_projections(inout Detail sum, vec3 place, vec3 shares, float layer, float level, vec2 strength) {
    vec4 x = textureLod(detail_maps, vec3(place.yz, layer), level) * 2.0 - 1.0;
    vec4 y = textureLod(detail_maps, vec3(place.xz, layer), level) * 2.0 - 1.0;
    vec4 z = textureLod(detail_maps, vec3(place.xy, layer), level) * 2.0 - 1.0;
    sum.bump += strength.y * (shares.x * vec3(0.0, x.gb) + shares.y * vec3(y.g, 0.0, y.b) + shares.z * vec3(z.gb, 0.0));
    sum.shade += strength.x * (shares.x * x.ra + shares.y * y.ra + shares.z * z.ra);
}

// Two sizes at a time: the coarser fades out as the finer fades in.
void add_material(inout Detail sum, vec2 material, vec3 place, vec3 shares, float footprint) {
    vec3 look = material_looks[int(material.x)];
    float octave = clamp(0.5 * log2(look.x / (256.0 * 0.6 * footprint)), 0.0, 5.999);
    float finer = fract(octave);
    float tiles = exp2(2.0 * floor(octave)) / look.x;
    float level = log2(footprint * tiles * 256.0) - 0.5;
    vec2 strength = material.y * vec2(1.0, look.y);
    add_projections(sum, place * tiles, shares, material.x, level, strength * sqrt(1.0 - finer) * step(1.0, octave));
    add_projections(sum, place * (4.0 * tiles), shares, material.x, level + 2.0, strength * sqrt(finer) * min(octave, 1.0));
}

void add_detail(inout vec3 color, inout vec3 normal, vec3 place, float height, float footprint, float strength) {
    float share = (height - land_range.x) / land_range.y;
    float slope = degrees(acos(min(dot(normal, normalize(place)), 1.0)));
    // The two strongest, as (number, weight). Less the third's weight, none jumps when they swap.
    vec2 first = vec2(0.0);
    vec2 second = vec2(0.0);
    float third = 0.0;
    float showing = strength;
    for (int i = MATERIALS - 1; i >= 0; --i) {
        float cover = material_looks[i].z * within(material_heights[i], share) * within(material_slopes[i], slope);
        vec2 next = vec2(i, cover * showing);
        showing *= 1.0 - cover;
        third = max(third, min(next.y, second.y));
        second = next.y > first.y ? first : next.y > second.y ? next : second;
        first = next.y > first.y ? next : first;
    }
    vec3 shares = pow(abs(normal) / largest(abs(normal)) + 1e-4, vec3(triplanar_sharpness));
    shares /= shares.x + shares.y + shares.z;
    Detail sum = Detail(vec3(0.0), vec2(0.0));
    add_material(sum, first - vec2(0.0, third), place, shares, footprint);
    add_material(sum, second - vec2(0.0, third), place, shares, footprint);
    color *= max(1.0 + sum.shade.x + sum.shade.y * vec3(0.5, 0.0, -0.5), 0.0);
    normal = normalize(normal + sum.bump - normal * dot(sum.bump, normal));
}
#endif
