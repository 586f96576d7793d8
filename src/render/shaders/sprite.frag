in vec2 offset;
flat in float radius;
flat in vec4 color;

out vec4 light;

void main() {
    if (radius >= 0.0) {
        light = color * (1.0 - smoothstep(radius - 0.7, radius + 0.7, length(offset)));
        return;
    }
    float radii = max(length(offset) / -radius, 1.0);
    float corona = 1.1 * exp(-7.0 * (radii - 1.0)) + 0.22 / (radii * radii * radii);
    light = color * corona * (1.0 - smoothstep(2.0, 8.0, radii));
}
