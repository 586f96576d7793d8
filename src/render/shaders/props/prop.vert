#include "frame.glsl"
#include "prop_vertex.glsl"

uniform sampler2D swatch_colors;
uniform sampler2D swatch_values;
uniform sampler2D map_layers;
uniform vec3 to_light;
uniform float own_color_smoothness;

out vec3 offset;  // From the anchor.
out vec3 normal;
out vec3 color;
flat out vec4 values;  // Roughness, glow, metalness and opacity.
flat out float reflectance;
#if MAPS
out vec4 uvs;
flat out vec2 layers;
#endif

vec4 swatch(sampler2D table, float column) {
    ivec2 size = textureSize(table, 0);
    return texelFetch(table, ivec2(column * float(size.x), normal_swatch.w + look.z * float(size.y / 2)), 0);
}

void main() {
    bool painted = point_shade.w < 0.0;  // It is then a color, and not a shade of the swatch.
    vec4 own = painted ? vec4(own_color_smoothness, 0.0, 0.0, 0.0) : swatch(swatch_values, look.y);
    // Lamps come on one house after another as the sun sets.
    float night = 1.0 - smoothstep(-0.03, 0.03, dot(normalize(base_size.xyz), to_light) - 0.14 * look.x);
    offset = (base_size.xyz - anchor) + from_base();
    normal = turned(normal_swatch.xyz);
    color = painted ? vec3((ivec3(-1.0 - point_shade.w) >> ivec3(16, 8, 0)) & 255) / 255.0
                    : min(swatch(swatch_colors, look.x).rgb * point_shade.w, 1.0);
    values = vec4(1.0 - own.r, own.g * mix(1.0, night, own.a), own.b, look.w);
    reflectance = 1.0 - own.a;
#if MAPS
    uvs = own_uvs;
    layers = painted ? vec2(0.0, 1.0) : swatch(map_layers, 0.0).xy;
#endif
    gl_Position = projected(anchor_seen + rotation * offset);
}
