layout(location = 0) in vec4 point;   // Direction and height.
layout(location = 1) in vec4 places;  // On the tile, and on its grid.
layout(location = 2) in vec2 extras;  // The coarse height, and 1 on a skirt's hem.

uniform float sea_level;
uniform float skirt_depth;
uniform float morph_range;

// A tile takes on its parent's shape before it gives way to it. The sea's floor is raised to the
// surface, about where refraction shows it.
vec3 tile_vertex(vec3 eye_place) {
    float height = max(point.w, sea_level);
#if !FLAT
    float coarseness = smoothstep(0.72, 0.98, distance(point.xyz * (1.0 + height), eye_place) / morph_range);
    height = mix(height, max(extras.x, sea_level), coarseness);
#endif
    return point.xyz * (1.0 + height - extras.y * skirt_depth);
}
