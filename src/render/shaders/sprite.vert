layout(location = 0) in vec4 place;  // Pixels from the center, log2 of the depth, radius.
layout(location = 1) in vec4 tint;   // Premultiplied.

uniform vec2 picture_size;

out vec2 offset;
flat out float radius;  // Negative for a corona around a disc of that size.
flat out vec4 color;

void main() {
    radius = place.w;
    color = tint;
    offset = quad_corner(gl_VertexID) * (radius < 0.0 ? -8.0 * radius : radius + 1.0);
    gl_Position = vec4((place.xy + offset) * 2.0 / picture_size, stored_depth(place.z) * 2.0 - 1.0, 1.0);
}
