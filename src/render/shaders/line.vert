layout(location = 0) in vec3 start;  // Pixels from the center, and log2 of the depth.
layout(location = 1) in vec3 end;

uniform vec2 picture_size;
uniform float half_width;

out vec2 place;  // Along the segment from its start, and across it, in pixels.
flat out vec3 segment;  // Its length, and log2 of the depth at both ends.

void main() {
    float span = distance(start.xy, end.xy);
    vec2 along = span > 1e-4 ? (end.xy - start.xy) / span : vec2(1.0, 0.0);
    vec2 corner = quad_corner(gl_VertexID);
    place = corner * (half_width + 1.5) + vec2(corner.x > 0.0 ? span : 0.0, 0.0);
    segment = vec3(span, start.z, end.z);
    vec2 pixel = start.xy + along * place.x + vec2(-along.y, along.x) * place.y;
    gl_Position = vec4(pixel * 2.0 / picture_size, 0.0, 1.0);
}
