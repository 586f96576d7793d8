#include "cascade.glsl"
#include "scatter_pixel.glsl"

uniform sampler2D looks;
uniform sampler2D normals;

in vec2 uv;
flat in vec4 right_depth;
flat in vec3 back;

void main() {
    vec4 look = texture(looks, uv, -sharpness);
    vec4 normal_depth = texture(normals, uv, -sharpness) / max(look.a, 0.01) * 2.0 - 1.0;
    float nearer = clamp(normal_depth.w, -1.0, 1.0) * right_depth.w;
#if CAST
    gl_FragDepth = gl_FragCoord.z + 0.5 * (nearer - 0.25 * right_depth.w) * cascade.w;
#else
    vec3 parts = min(look.rgb / max(look.a, 0.01), 1.0);
    vec3 normal = mat3(right_depth.xyz, cross(back, right_depth.xyz), back) * normal_depth.xyz;
    put_pixel(normalize(normal), 2.0 * parts.r, parts.g, parts.b);
    gl_FragDepth = near / max(1.0 / gl_FragCoord.w - nearer / meters * (rotation * back).z, near);
#endif
    if (look.a < 0.2 + 0.4 * pixel_dice(gl_FragCoord.yx) || is_left_out()) discard;
}
