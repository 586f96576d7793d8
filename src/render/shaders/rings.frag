in vec3 place;

out vec4 light;

void main() {
    gl_FragDepth = depth_of(place);
    vec4 matter = ring_matter(place.xy);
    vec3 to_eye = toward_eye(place);
    vec3 sum = fill(1.0);
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_directions[i];
        // Rings are heaps of particles, so they stay bright in low light; from their unlit side
        // one sees only what gets through.
        float lit = (0.4 + 0.5 * abs(to_light.z)) * (to_light.z * to_eye.z >= 0.0 ? 1.0 : 1.0 - 0.8 * matter.a);
        sum += light_at(place, i) * lit * past_sphere(-place, 1.0, to_light);
    }
    light = vec4(matter.rgb * sum, matter.a);
}
