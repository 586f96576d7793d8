// The light that air adds along a ray, and what it lets through.
#include "lighting.glsl"
#include "scene.glsl"

struct Veil {
    vec3 light;
    vec3 through;
};

const Veil CLEAR = Veil(vec3(0.0), vec3(1.0));

// WebGL has no ?: for structs.
Veil veil_if(bool is_there, Veil veil) { return Veil(is_there ? veil.light : CLEAR.light, is_there ? veil.through : CLEAR.through); }

Veil over(Veil front, Veil back) { return Veil(front.light + front.through * back.light, front.through * back.through); }

#if AIR
// A liberty: to an eye down in it, the sky is brighter than a camera finds it.
float sky_gain() { return CLOSE == 1 ? 1.0 + 0.75 * (1.0 - smoothstep(0.05, 0.6, (length(eye) / air_floor - 1.0) / air_height)) : 1.0; }

// A coarse mesh lies far under the air's floor, and would be lost in all the air on the way there.
vec2 stretch_in_air(Ray ray) {
    float top = half_chord(ray, air_floor * (1.0 + air_height));
    float bottom = -half_chord(ray, air_floor * (1.0 - 0.15 * air_height));
    float from = max(ray.start, -top);
    return vec2(from, max(min(ray.end, bottom < 0.0 && bottom > from ? bottom : top), from));
}
#endif

#if AIR && AIR_STEPS
uniform vec3 gas_scattering;  // For each radius of the air's floor, where it is densest.
uniform vec3 haze_scattering;
uniform float haze_extinction;
uniform vec3 ozone_absorption;

// As AirMedium::densities().
vec3 air_densities(float radius) {
    float level = max(radius / air_floor - 1.0, 0.0) * 6.0 / air_height;
    float thinning = exp(-level);
    return vec3(max(thinning - 0.0024788, 0.0), thinning * thinning, max(1.0 - 0.5 * abs(level - 3.0), 0.0));
}

// Rayleigh's and Henyey and Greenstein's phase functions, times pi. The haze has a narrow lobe
// for the glow around the sun, and a wide one.
vec2 phases(float cosine) {
    vec2 g = vec2(0.85, 0.3);
    vec2 bend = 1.0 + g * g - 2.0 * g * cosine;
    return vec2(0.1875 * (1.0 + cosine * cosine), dot((1.0 - g * g) * inversesqrt(bend) / bend, vec2(0.055, 0.195)));
}

// The whole stretch, and in `before` the part up to `mark`. Steps crowd around the lowest place,
// where nearly all the air is. A short way needs fewer; a last, partial step keeps that smooth.
Veil air_along(Ray ray, float mark, float most_steps, out Veil before) {
    float from = stretch_in_air(ray).x;
    float to = stretch_in_air(ray).y;
    float lowest = clamp(0.0, from, to);
    vec2 roots = vec2(-sqrt(lowest - from), sqrt(to - lowest));
    float steps = most_steps * mix(0.4, 1.0, saturate((to - from) / (8.0 * air_height)));
    vec3 lights[LIGHTS];
    vec3 sky_hues[LIGHTS];
    vec2 phase[LIGHTS];
    for (int i = 0; i < LIGHTS; ++i) {
        lights[i] = from_space(along(ray, lowest), i);
        // Skylight's hue changes slowly, and its strength is in the sunlight's table.
        vec3 place = along(ray, mix(lowest, 0.5 * (from + to), 0.2));
        vec3 sky = skylight(length(place), dot(normalize(place), light_directions[i])) + 1e-7;
        sky_hues[i] = sky / luminance(sky);
        phase[i] = phases(dot(ray.direction, light_directions[i]));
    }
    Veil sum = CLEAR;
    before = CLEAR;
    float s = from;
    for (float step = 0.0; step < steps; ++step) {
        float root = mix(roots.x, roots.y, min((step + 1.0) / steps, 1.0));
        float stride = lowest + root * abs(root) - s;
        vec3 place = along(ray, s + 0.5 * stride);
        float radius = length(place);
        vec3 density = air_densities(radius) * (stride / air_floor);
        vec3 gas = gas_scattering * density.x;
        vec3 haze = haze_scattering * density.y;
        vec3 depth = gas + haze_extinction * density.y + ozone_absorption * density.z + 1e-6;
        vec3 scattered = vec3(0.0);
#if OCCLUDERS && INSIDE
        lights[0] = from_space(place, 0);  // In an eclipse, the air beyond the shadow is still lit.
#endif
        for (int i = 0; i < LIGHTS; ++i) {
            float cosine = dot(place, light_directions[i]) / radius;
            vec4 arriving = look_up(sunlight_table, cosine, table_height(radius));
            scattered += lights[i] * (arriving.rgb * (gas * phase[i].x + haze * phase[i].y) + arriving.a * sky_hues[i] * (gas + haze));
        }
        vec3 through = exp(-depth);
        Veil next = over(sum, Veil(scattered * mix(1.0 - 0.5 * depth, (1.0 - through) / depth, greaterThan(depth, vec3(0.01))), through));
        float share = saturate((mark - s) / max(stride, 1e-12));
        before.light += share * (next.light - sum.light);
        before.through += share * (next.through - sum.through);
        sum = next;
        s += stride;
    }
    // A liberty: long ways through the air are brightened, which gives the limb and the horizon the
    // glow that an eye adapted to the ground would see.
    float gain = 1.0 + 1.2 * square(square(1.0 - min(sum.through.r, min(sum.through.g, sum.through.b))));
    gain *= sky_gain();
    before.light *= gain;
    return Veil(sum.light * gain, sum.through);
}

#elif AIR
uniform sampler2D glow_table;
uniform float air_sharpness;
uniform float air_thickness;
uniform float ground_veil;  // The share of it that counts in front of something solid.

// The density falls as a power of the way left to the top. One lookup gives the color, by how
// opaque the stretch is and how high the sun stands where it is densest.
Veil air_along(Ray ray, float mark, float most_steps, out Veil before) {
    float from = stretch_in_air(ray).x;
    float to = stretch_in_air(ray).y;
    float lowest = clamp(0.0, from, to);
    // A Gauss rule in the square root of the way from the lowest place, on each side of it.
    vec2 sides = vec2(from, to) - lowest;
#if FINE || INSIDE
    vec4 s = lowest + sides.xxyy * vec4(0.0447, 0.622, 0.0447, 0.622);
    vec4 radii = sqrt(dot(ray.closest, ray.closest) + s * s) / air_floor;
    vec4 depths = pow(clamp(1.0 - (radii - 1.0) / air_height, 1e-4, 1.0), vec4(air_sharpness)) *
                  abs(sides.xxyy) * vec4(0.2113, 0.7887, 0.2113, 0.7887) * (air_thickness / air_floor);
    float depth = dot(depths, vec4(1.0));
    float middle = dot(depths, s) / max(depth, 1e-9);
#else
    // From outside, the density at the lowest place will do, with the share of the way that counts.
    float radius = sqrt(dot(ray.closest, ray.closest) + lowest * lowest);
    float share_of_way = mix(0.886 * inversesqrt(air_sharpness + 0.8), 1.0 / (air_sharpness + 1.0),
                             saturate(-lowest * inversesqrt(air_height) * 1.2));
    float depth = pow(clamp(1.0 - (radius / air_floor - 1.0) / air_height, 1e-4, 1.0), air_sharpness) *
                  (to - from) * share_of_way * (air_thickness / air_floor);
    float middle = lowest + 0.2 * (sides.x + sides.y);
#endif
    float opacity = 1.0 - exp(-depth * (ray.end < FAR ? ground_veil : 1.0));
    vec3 place = along(ray, middle);
    vec3 color = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        float cosine = dot(normalize(place), light_directions[i]);
        color += from_space(place, i) * look_up(glow_table, cosine, opacity).rgb;
    }
    Veil whole = Veil(color * opacity * sky_gain(), vec3(1.0 - opacity));
    float share = square(saturate((mark - from) / max(to - from, 1e-9))) * 0.7;
    before = Veil(whole.light * share, vec3(1.0 - opacity * share));
    return whole;
}

#else
Veil air_along(Ray ray, float mark, float most_steps, out Veil before) {
    before = CLEAR;
    return CLEAR;
}
#endif
