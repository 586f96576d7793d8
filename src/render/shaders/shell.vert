layout(location = 0) in vec3 unit_place;

uniform float size;  // In radii.

out vec3 place;

void main() {
    place = unit_place * size;
    gl_Position = projected(place);
}
