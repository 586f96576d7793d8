#include "lifelike_vertex.glsl"
#include "scatter_view.glsl"

uniform vec2 view;  // Its side and its height.

void main() {
    vec3 right = vec3(-sin(0.5 * PI * view.x), cos(0.5 * PI * view.x), 0.0);
    vec3 back = vec3(vec2(right.y, -right.x) * cos(view.y * VIEW_STEP), sin(view.y * VIEW_STEP));
    mat3 axes = transpose(mat3(right, cross(back, right), back));
    pass_vertex(axes);
    gl_Position = vec4(axes * (point_openness.xyz - vec3(0.0, 0.0, view_middle())) / view_reach(view.y), 1.0);
}
