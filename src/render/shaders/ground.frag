in vec3 place;
in vec3 normal;
in vec3 tangent;
in vec2 uv;

uniform sampler2D color_map;
uniform sampler2D normal_map;
uniform sampler2D roughness_map;
uniform sampler2D glow_map;
uniform int glow;          // 0 lit, 1 a star, 2 a black hole.
uniform float brilliance;  // Of a star.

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
    gl_FragDepth = depth_of(place);
    vec3 albedo = texture(color_map, uv, SHARPER).rgb;
    vec3 to_eye = toward_eye(place);
    vec3 n = normalize(normal);
    if (glow != 0) {
        float limb_darkening = 0.35 + 0.65 * max(dot(n, to_eye), 0.0);
        light = vec4(glow == 1 ? albedo * brilliance * limb_darkening : vec3(0.0), 1.0);
        return;
    }
    vec3 t = normalize(tangent);
    n = normalize(mat3(t, cross(n, t), n) * (texture(normal_map, uv, SHARPER).xyz * 2.0 - 1.0));
    vec2 finish = texture(roughness_map, uv).rg;  // Occlusion and roughness.

    vec3 sum = 1.5 * texture(glow_map, uv, SHARPER).rgb + albedo * finish.r * fill(dot(n, to_eye));
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_directions[i];
        // The globe shades slopes that face the light from beyond the terminator.
        float day = smoothstep(-0.12, 0.06, dot(normalize(place), to_light));
        float shade = day * through_rings(place, to_light) * through_clouds(place, to_light);
        vec3 arriving = light_at(place, i) * max(dot(n, to_light), 0.0) * shade;
        sum += arriving * (albedo + highlight(n, to_eye, to_light, finish.g));
    }
    light = vec4(sum, 1.0);
}
