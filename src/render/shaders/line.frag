in vec2 place;
flat in vec3 segment;

uniform float half_width;
uniform vec3 color;

out vec4 light;

void main() {
    float along = clamp(place.x, 0.0, segment.x);
    // On screen it is one over the depth that changes evenly.
    float share = along / max(segment.x, 1e-4);
    gl_FragDepth = stored_depth(segment.y - log2(mix(1.0, exp2(segment.y - segment.z), share)));
    float away = distance(place, vec2(along, 0.0));
    light = vec4(color * (1.0 - smoothstep(half_width - 0.75, half_width + 0.75, away)), 1.0);
}
