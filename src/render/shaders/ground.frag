#include "lighting.glsl"
#include "tile_window.glsl"
#include "triplanar.glsl"

in vec3 offset;
in vec4 on_tile;
flat in float facet_height;

uniform sampler2D color_map;
uniform sampler2D relief_map;
uniform sampler2D glow_map;
uniform float face_share;  // Of a tile's texture, inside its gutter.
uniform mat3 face_axes;
uniform float datum;
uniform float sea_level;
uniform float rank;
uniform float brilliance;  // Of a star.

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 surface;

// How much of the pixel the mesh's edges cover. Each cell is cut along its diagonal.
float wires(vec2 cell) {
    vec3 lines = vec3(cell, cell.x - cell.y);
    vec3 pixels = abs(fract(lines + 0.5) - 0.5) / max(fwidth(lines), 1e-6);
    return saturate(0.85 - min(pixels.x, min(pixels.y, pixels.z)));
}

void main() {
    vec3 place = anchor + offset;
    vec3 up = normalize(place);
    vec3 in_view = anchor_seen + rotation * offset;
    vec3 to_eye = -normalize(in_view) * rotation;
    float footprint = -in_view.z / focal_length;
    vec2 uv = 0.5 + (on_tile.xy - 0.5) * face_share;
    vec4 paint = texture(color_map, uv, -sharpness);
    vec4 relief = texture(relief_map, uv, -sharpness);
#if FLAT
    vec3 n = normalize(cross(dFdx(offset), dFdy(offset)));
    float above_sea = facet_height - sea_level;
#else
    // The lean is level, which gives its third part.
    vec3 on_face = up * face_axes;
    vec3 n = normalize(up + face_axes * vec3(relief.xy, -dot(relief.xy, on_face.xy) / on_face.z));
    float above_sea = relief.z + (datum - sea_level);
#endif
#if MATERIALS
    float slant = inversesqrt(max(dot(up, to_eye), 0.1));
    float nearness = 1.0 - smoothstep(0.7, 1.5, -in_view.z);
    add_detail(paint.rgb, n, place, relief.z + datum, footprint * slant, nearness * (1.0 - relief.w));
#endif
    vec3 albedo = decoded(paint.rgb);

#if STAR
    // Toward the limb one sees higher, cooler gas.
    vec3 darkening = pow(vec3(max(dot(up, to_eye), 0.0) * 0.9 + 0.1), vec3(0.55, 0.8, 1.05));
    vec3 sum = tint * albedo * brilliance * darkening;
#else
    vec3 sum = albedo * fill(dot(n, to_eye));
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = light_directions[i];
        Daylight day = daylight(place, footprint, i);
        // Slopes also get a little light from the sunlit ground around them.
        float level = 0.5 + 0.5 * dot(n, up);
        vec3 bounce = light_colors[i] * albedo * (max(dot(up, to_light), 0.0) * 0.5 * (1.0 - level * level));
        sum += albedo * (day.direct * max(dot(n, to_light), 0.0) + day.sky * level + bounce);
#if FINE
        sum += day.direct * highlight(n, to_eye, to_light, paint.a) * float(above_sea > 0.0);
#endif
    }
#endif
#if LAVA
    vec3 glow = decoded(texture(glow_map, uv, -sharpness).rgb);
    sum += tint * glow * (1.3 + 4.0 * glow.g);
#endif
    light = vec4(sum, 1.0);
    surface = vec4(-dot(place, to_eye), above_sea, rank, relief.w);
#if WIREFRAME
    // The sea leaves alone what counts as frozen.
    float wire = wires(on_tile.zw);
    light.rgb = mix(sum, luminance(sum) > 0.05 ? 0.08 * sum : sum + 0.04, wire);
    surface.w = max(surface.w, wire);
#endif
    gl_FragDepth = near * gl_FragCoord.w;
    keep_to_window(on_tile.xy);
}
