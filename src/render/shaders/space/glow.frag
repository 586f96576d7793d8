in vec2 offset;
flat in vec3 color;

out vec4 light;

void main() {
    float rest = max(1.0 - dot(offset, offset), 0.0);
    light = vec4(color * (rest * rest * rest * rest), 0.0);
}
