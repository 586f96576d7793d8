in vec2 offset;
flat in vec2 depth_radius;
flat in vec4 color;

out vec4 light;

void main() {
    light = color * (1.0 - smoothstep(depth_radius.y - 0.8, depth_radius.y + 0.8, length(offset)));
    gl_FragDepth = depth_radius.x;
}
