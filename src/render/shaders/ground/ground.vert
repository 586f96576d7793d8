#include "frame.glsl"
#include "tile_vertex.glsl"

uniform mat3 face_axes;

out vec4 on_tile;
out vec3 slant_z;  // The direction over its part along the face's normal, and the view's z.
#if FLAT || STAR
out vec3 offset;  // From the anchor.
flat out float facet_height;
#endif
#if TILE_GLOW
uniform vec3 to_light;
out float sun_height;
#endif

void main() {
    vec3 place = tile_vertex(eye);
    vec3 on_face = point.xyz * face_axes;
    on_tile = places;
    slant_z = vec3(on_face.xy / on_face.z, (rotation * place).z);
#if FLAT || STAR
    offset = place - anchor;
    facet_height = extras.x;
#endif
#if TILE_GLOW
    sun_height = dot(point.xyz, to_light);
#endif
#if CLOSE
    gl_Position = projected(rotation * tile_vertex_from_eye());
#else
    gl_Position = projected(seen(place));
#endif
}
