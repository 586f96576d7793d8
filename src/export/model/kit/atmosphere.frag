#version 300 es
// Stylized air: a glow whose color goes by how thick the air is and how high the sun stands.
// Draw its back faces last, with no depth test, blending ONE, ONE_MINUS_SRC_ALPHA. It takes the
// ground for a sphere, so it needs no depth texture, and the eye may be inside it.
precision highp float;

in vec3 on_shell;

uniform vec3 eye;     // In the planet's frame and radii.
uniform vec3 to_sun;  // A unit vector.

// From "atmosphere" in parameters.json.
uniform float shell_radius;
uniform float air_floor;
uniform sampler2D air_colors;  // Half the light, in sRGB. Across: the sun's height. Down: opacity.
uniform float sharpness;       // The density goes as this power of the way left to the top.
uniform float thickness;       // Extinction for each unit of length at the floor.
uniform float ground_veil;     // The share of it that counts in front of the ground.

out vec4 pixel;

vec3 decoded(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// Leave this out where the engine blends in linear light.
vec3 encoded(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
    // Distances along the ray count from where it passes closest to the center.
    vec3 direction = normalize(on_shell - eye);
    float start = dot(eye, direction);
    vec3 closest = eye - start * direction;
    float miss = dot(closest, closest);
    float top = sqrt(max(shell_radius * shell_radius - miss, 0.0));
    bool hits_ground = miss < air_floor * air_floor && start < 0.0;
    float from = max(start, -top);
    float to = max(hits_ground ? -sqrt(air_floor * air_floor - miss) : top, from);

    // A Gauss rule in the square root of the way from the lowest place, on each side of it.
    float lowest = clamp(0.0, from, to);
    vec4 sides = vec4(from, from, to, to) - lowest;
    vec4 along = lowest + sides * vec4(0.0447, 0.622, 0.0447, 0.622);
    vec4 left = (shell_radius - sqrt(miss + along * along)) / (shell_radius - air_floor);
    vec4 depths = pow(clamp(left, 1e-4, 1.0), vec4(sharpness)) * abs(sides) * vec4(0.2113, 0.7887, 0.2113, 0.7887) * (thickness / air_floor);
    float depth = dot(depths, vec4(1.0));
    float opacity = 1.0 - exp(-depth * (hits_ground ? ground_veil : 1.0));

    float cosine = dot(normalize(closest + direction * dot(depths, along) / max(depth, 1e-9)), to_sun);
    vec2 on_table = vec2(0.5 + 0.5 * sign(cosine) * sqrt(abs(cosine)), opacity);
    vec3 light = 2.0 * decoded(textureLod(air_colors, on_table, 0.0).rgb) * opacity;
    // Over ground that is already in sRGB, the two are blended as a screen would.
    vec3 shown = encoded(1.0 - exp(-1.45 * light));
    pixel = vec4(hits_ground ? shown * mix(0.55, 1.0, opacity) : shown, opacity);
}
