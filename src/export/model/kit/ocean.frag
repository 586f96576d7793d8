#version 300 es
// The sea: color by depth, the floor in the shallows, foam, waves, Fresnel and the sun's glint.
// Draw its front faces after the ground, with a depth test, blending ONE, ONE_MINUS_SRC_ALPHA.
// Textures are read as plain numbers, with v = 0 at the top row.
precision highp float;

in vec3 on_shell;

uniform vec3 eye;     // In the planet's frame and radii.
uniform vec3 to_sun;  // A unit vector.
uniform float time;   // In seconds.

// From "ocean" in parameters.json. Colors are linear.
uniform float shell_radius;
uniform sampler2D sea_map;       // Equirectangular. Red: 0.2 + 0.8 sqrt(depth), 1 at the deepest. Green: ice.
uniform sampler2D water_colors;  // sRGB. Across: sqrt(depth). Down: from north to south.
uniform vec3 floor_color;
uniform float sea_roughness;
uniform float clarity;
uniform float foam;
uniform vec3 foam_color;
uniform float waves;
uniform float wave_size;
uniform float wave_speed;

out vec4 pixel;

const float PI = 3.14159265;

vec3 decoded(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// Leave this out where the engine blends in linear light.
vec3 encoded(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The surface's slope, and a pattern for foam. Waves too small to see become roughness.
vec4 waves_at(vec3 place, float footprint, inout float roughness) {
    const mat3 TURN = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) / 3.0;
    vec4 sum = vec4(0.0);
    vec3 heading = normalize(vec3(0.8, 0.3, 0.5));
    float size = 4.0 * wave_size;
    float seen = 0.0;
    for (int i = 0; i < 12; ++i) {
        float shown = smoothstep(2.0, 6.0, size / footprint);
        // Each train is bent by those before it, and long waves swing more slowly.
        float phase = 2.0 * PI * dot(heading, place) / size + 1.3 * sum.w - time * wave_speed * 2.0 * sqrt(wave_size / size);
        sum += shown * vec4(heading * cos(phase), sin(phase));
        seen += shown / 12.0;
        heading = normalize(TURN * heading.yzx + vec3(0.31, -0.17, 0.05));
        size /= 1.3;
    }
    roughness *= 1.0 - 0.55 * seen;
    return sum * vec4(vec3(0.1 * waves), 0.4);
}

void main() {
    vec3 up = normalize(on_shell);
    vec3 to_eye = normalize(eye - up * shell_radius);
    vec2 on_map = vec2(0.5 + atan(-up.z, up.x) / (2.0 * PI), acos(up.y) / PI);
    vec2 sea = textureLod(sea_map, on_map, 0.0).rg;
    float root = (sea.r - 0.2) / 0.8;
    float wet = clamp(0.5 + root / max(fwidth(root), 1e-4), 0.0, 1.0) * (1.0 - sea.g);
    float depth = root * max(root, 0.0);

    float roughness = sea_roughness;
    vec4 wave = waves_at(up, length(fwidth(up)), roughness);
    vec3 normal = normalize(up - wave.xyz + up * dot(wave.xyz, up));
    float sunlight = max(dot(0.5 * (normal + up), to_sun), 0.0);
    float daylight = smoothstep(-0.05, 0.1, dot(up, to_sun));

    // The floor takes on the water's hue before it fades.
    vec3 water = decoded(textureLod(water_colors, vec2(root, 0.5 - 0.5 * up.y), 0.0).rgb);
    float clearness = exp(-2.0 * depth / max(clarity, 1e-6));
    vec3 hue = water / max(max(water.r, max(water.g, water.b)), 1e-3);
    vec3 color = mix(water, 0.85 * floor_color * mix(hue, vec3(1.0), clearness * clearness), clearness);

    float shore = depth / max(0.02 * foam, 1e-9);
    float surf = sin(9.0 * shore + 0.5 * PI * time * wave_speed + wave.w);
    float froth = 1.0 - smoothstep(0.3, 0.55, shore + 0.12 * wave.w * min(shore * 4.0, 1.0)) +
                  0.8 * smoothstep(0.3, 0.9, surf + 0.3 * wave.w) * (1.0 - smoothstep(0.5, 1.5, shore));
    froth = min(froth, 1.0) * mix(0.9, 0.3, smoothstep(0.1, 0.6, fwidth(shore)));

    // GGX, and Schlick's Fresnel term.
    float fresnel = 0.02 + (0.98 - roughness) * pow(1.0 - max(dot(normal, to_eye), 0.0), 5.0);
    vec3 halfway = normalize(to_eye + to_sun);
    float width = pow(max(roughness, 0.05), 4.0);
    float spread = pow(max(dot(normal, halfway), 0.0), 2.0) * (width - 1.0) + 1.0;
    float mirrored = 0.02 + 0.98 * pow(1.0 - max(dot(halfway, to_eye), 0.0), 5.0);
    float glint = mirrored * width / (4.0 * spread * spread * max(dot(normal, to_eye), 0.2));

    vec3 light = (1.0 - fresnel) * color * (sunlight + 0.03) + daylight * (fresnel * vec3(0.25, 0.4, 0.65) + glint);
    light = mix(light, 0.8 * foam_color * (sunlight + 0.03), froth);
    pixel = vec4(encoded(min(light, 1.0)), 1.0) * wet;
}
