#include "frame.glsl"
#include "surface.glsl"
#include "tile_maps.glsl"
#include "tile_window.glsl"

in vec4 on_tile;
in vec3 slant_z;
#if FLAT || STAR
in vec3 offset;
flat in float facet_height;
#endif
#if TILE_GLOW
in float sun_height;
#endif

uniform sampler2D cover_map;
uniform mat3 face_axes;
uniform float sea_level;
uniform int rank;
uniform vec3 tint;
uniform float brilliance;  // Of a star.

layout(location = 0) out uvec4 words;
#if GLOWS
layout(location = 1) out vec4 glow;
#endif

// How much of the pixel the mesh's edges cover. Each cell is cut along its diagonal.
float wires(vec2 cell) {
    vec3 lines = vec3(cell, cell.x - cell.y);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / max(fwidth(lines), 1e-6);
    return saturate(0.85 - min(pixels.x, min(pixels.y, pixels.z)));
}

void main() {
    vec4 relief = read_tile(relief_map, on_tile.xy);
    // The lean is level, which gives its third part.
    Surface surface = Surface(floatBitsToUint(slant_z.z), read_tile(color_map, on_tile.xy), face_axes * vec3(relief.xy, -dot(relief.xy, slant_z.xy)),
                              relief.z * height_unit + (datum - sea_level), max(relief.w, 0.0), uint(rank), 0.0);
#if CLOSE
    // Where the texels are large, a shore is drawn sharp between them.
    float blur = min(150.0 * length(fwidth(on_tile.xy)), 1.0);
    surface.first = packed_covering(Covering(read_tile(cover_map, on_tile.xy), saturate(0.5 - (relief.w + 0.5) / blur), 1.0, GROUND));
#endif
#if FLAT
    surface.lean = normalize(cross(dFdx(offset), dFdy(offset))) - normalize(anchor + offset);
    surface.above_sea = facet_height - sea_level;
#endif

#if STAR
    // Toward the limb one sees higher, cooler gas, which is dimmer and deeper in color.
    float facing = dot(normalize(anchor + offset), -normalize(anchor_seen + rotation * offset) * rotation);
    float shown = 0.25 + 0.75 * max(facing, 0.0);
    glow = vec4(tint * pow(decoded(surface.paint.rgb) + 1e-6, vec3(1.8 - 0.8 * shown)) * (brilliance * shown), 1.0);
#elif TILE_GLOW
    glow = vec4(tint * tile_light(on_tile.xy, sun_height), 1.0);
#elif GLOWS
    glow = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#if WIREFRAME
    // Dark by day, and faintly lit by night.
    float wire = wires(on_tile.zw);
    surface.paint.rgb *= 1.0 - wire;
    surface.frozen = max(surface.frozen, wire);
    glow.rgb = mix(glow.rgb, vec3(0.02), wire);
#endif
    words = packed_surface(surface);
    gl_FragDepth = near * gl_FragCoord.w;
    keep_to_window(on_tile.xy);
}
