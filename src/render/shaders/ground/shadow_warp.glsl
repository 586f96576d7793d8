uniform mat3 shadow_axes;
uniform vec3 shadow_focus;

// Texels are even out to x from the focus and then grow with the distance. y is the logarithm that
// brings the planet's edge to 1, and z the reach toward the light.
uniform vec3 shadow_warp;

// From -1 to 1, with z toward the light.
vec3 in_shadow_map(vec3 place) {
    vec3 lit = shadow_axes * (place - shadow_focus);
    float apart = length(lit.xy) + 1e-9;
    float x = apart / shadow_warp.x;
    float warped = (x < 0.01 ? x - 0.5 * x * x : log(1.0 + x)) / shadow_warp.y;
    return vec3(lit.xy * (warped / apart), lit.z / shadow_warp.z);
}
