layout(location = 0) in vec3 own_place;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec3 own_tangent;
layout(location = 3) in vec2 atlas_place;

out vec3 place;
out vec3 normal;
out vec3 tangent;
out vec2 uv;

void main() {
    place = own_place;
    normal = own_normal;
    tangent = own_tangent;
    uv = atlas_place;
    gl_Position = projected(place);
}
