in vec3 place;

uniform vec3 color;

out vec4 light;

void main() {
    gl_FragDepth = depth_of(place);
    vec3 n = normalize(place);
    float facing = dot(n, toward_eye(place));
    float thickness = texture(cloud_map, n, -0.5).r;
    vec3 sum = fill(facing);
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_directions[i];
        // Cloud with more of it toward the light lies in that one's shade, which gives it depth.
        float shaded = texture(cloud_map, n + 0.008 * to_light, -0.5).r - thickness;
        float lit = max(dot(n, to_light) + 0.06, 0.0) * (0.78 - 0.25 * shaded);
        sum += light_at(place, i) * lit * through_rings(place, to_light);
    }
    // Squared, since blending in linear light makes a thin veil look thick. It fades at the limb,
    // where the shell would stand off the ground.
    float opacity = thickness * thickness * smoothstep(0.05, 0.3, facing);
    light = vec4(color * sum, 1.0) * opacity;
}
