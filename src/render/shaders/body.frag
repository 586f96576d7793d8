in vec3 position;
in vec3 outward;
in vec3 normal;
in vec3 tangent;
in vec2 uv;

uniform sampler2D color_map;
uniform sampler2D normal_map;
uniform sampler2D roughness_map;
uniform sampler2D glow_map;
uniform float brilliance;  // Of a star.
uniform int light_count;
uniform vec3 light_directions[4];
uniform vec3 light_colors[4];
uniform float fill_light;
uniform int glow;  // 0 lit, 1 a star, 2 a black hole.
uniform float log_unit;

out vec4 light;

// A bias toward finer mipmaps: plain filtering blurs ground that is seen at a slant.
const float SHARPER = -0.7;

// GGX with Smith's masking and Schlick's Fresnel term, for a surface that is not metal.
float highlight(vec3 n, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 halfway = normalize(to_eye + to_light);
    float alpha = max(roughness * roughness, 0.01);
    float spread = pow(max(dot(n, halfway), 0.0), 2.0) * (alpha * alpha - 1.0) + 1.0;
    float nl = max(dot(n, to_light), 0.0);
    float nv = max(dot(n, to_eye), 0.0);
    float visibility = 0.5 / max(mix(2.0 * nl * nv, nl + nv, alpha), 0.05);
    float fresnel = 0.025 + 0.975 * pow(clamp(1.0 - dot(halfway, to_eye), 0.0, 1.0), 5.0);
    return alpha * alpha / (spread * spread) * visibility * fresnel;
}

void main() {
    gl_FragDepth = stored_depth(log2(-position.z) + log_unit);
    vec3 albedo = texture(color_map, uv, SHARPER).rgb;
    vec3 to_eye = normalize(-position);
    vec3 n = normalize(normal);
    if (glow != 0) {
        float limb_darkening = 0.35 + 0.65 * max(dot(n, to_eye), 0.0);
        light = vec4(glow == 1 ? albedo * brilliance * limb_darkening : vec3(0.0), 1.0);
        return;
    }
    vec3 t = normalize(tangent);
    n = normalize(mat3(t, cross(n, t), n) * (texture(normal_map, uv, SHARPER).xyz * 2.0 - 1.0));
    vec2 finish = texture(roughness_map, uv).rg;  // Occlusion and roughness.

    vec3 sum = 1.5 * texture(glow_map, uv, SHARPER).rgb;
    sum += albedo * finish.r * fill_light * vec3(0.8, 1.0, 1.4) * (0.5 + 0.5 * dot(n, to_eye));
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_directions[i];
        // The globe shades slopes that face the light from beyond the terminator.
        float day = smoothstep(-0.12, 0.06, dot(normalize(outward), to_light));
        vec3 arriving = light_colors[i] * max(dot(n, to_light), 0.0) * day;
        sum += arriving * (albedo + highlight(n, to_eye, to_light, finish.g));
    }
    light = vec4(sum, 1.0);
}
