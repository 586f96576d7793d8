layout(location = 0) in vec4 point_openness;
layout(location = 1) in vec4 normal_tinted;
layout(location = 2) in vec4 uv_sprig_shade;

out vec4 normal_openness;
out vec4 uv_shade_tinted;
flat out float sprig;

// `axes` lead from the model's frame to the one that it is lit in.
void pass_vertex(mat3 axes) {
    normal_openness = vec4(axes * normal_tinted.xyz, point_openness.w);
    uv_shade_tinted = vec4(uv_sprig_shade.xyw, normal_tinted.w);
    sprig = uv_sprig_shade.z;
}
