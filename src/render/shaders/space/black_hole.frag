// Light around a Schwarzschild black hole, in units of its horizon's radius. A ray stays in one
// plane, where u = 1/r obeys u'' = 1.5 u^2 - u along the angle that it has swept.
#include "noise.glsl"
#include "scene.glsl"
#include "sky.glsl"

uniform sampler2D unbent;
uniform float reach;
uniform float disk_radius;
uniform vec3 disk_color;
uniform float disk_clock;

// Bodies beside the hole or not far behind it, nearest first: the direction of each and the sine of
// its angular radius; then how far past the hole it is, and its radius.
uniform int neighbor_count;
uniform vec4 neighbor_cones[8];
uniform vec3 neighbor_depths[8];

out vec4 light;

const float INNER_EDGE = 3.0;  // The last stable orbit.
const float PHOTON_RING = 2.598;  // A ray that would miss by this circles the hole.

vec2 slope_of(vec2 u) { return vec2(u.y, (1.5 * u.x - 1.0) * u.x); }

vec2 runge_kutta(vec2 u, float h) {
    vec2 a = slope_of(u);
    vec2 b = slope_of(u + 0.5 * h * a);
    vec2 c = slope_of(u + 0.5 * h * b);
    return u + h / 6.0 * (a + 2.0 * (b + c) + slope_of(u + h * c));
}

// Inner gas laps the outer. Two copies take turns, so that the pattern never winds up for good.
float disk_pattern(vec2 place, float radius) {
    float sum = 0.0;
    for (int copy = 0; copy < 2; ++copy) {
        float age = fract(disk_clock + 0.5 * float(copy));
        float angle = atan(place.y, place.x) - (1.0 + age) * 14.0 * pow(radius, -1.5);
        vec3 at = vec3(cos(angle), sin(angle), 7.0 * log(radius) + 3.0 * float(copy));
        float streaks = 0.7 * noise(at * vec3(0.6, 0.6, 0.7)).w + 0.5 * noise(at * vec3(1.5, 1.5, 2.3)).w;
#if FINE
        streaks += 0.3 * noise(at * vec3(3.1, 3.1, 6.1)).w;
#endif
        sum += streaks * sin(PI * age);
    }
    return sum;
}

// Premultiplied. `spin` is the ray's angular momentum about the axis, over its energy.
vec4 disk_at(vec2 place, float spin) {
    float radius = length(place);
    float pattern = disk_pattern(place, radius);
    float outward = (radius - INNER_EDGE) / (disk_radius - INNER_EDGE);
    float opacity = 1.0 - exp(-5.0 * exp(0.55 * pattern) * smoothstep(0.0, 0.06, outward) * pow(saturate(1.0 - outward), 2.2));
    // Gas that comes toward the eye is shifted up, and so is brighter and whiter.
    float shift = sqrt(max(1.0 - 1.5 / radius, 0.0)) / (1.0 + spin * inversesqrt(2.0 * radius * radius * radius));
    float heat = 1.3 * pow(INNER_EDGE / radius, 0.75) * mix(0.85, shift, 0.75) * (1.0 + 0.085 * pattern);
    vec3 hue = disk_color / max(largest(disk_color), 1e-3);
    vec3 glow = pow(hue * 0.98 + 0.01, vec3(0.8 / max(heat, 0.1))) * (4.5 * heat * heat * heat * sqrt(heat));
    return outward > 0.0 && outward < 1.0 ? vec4(glow, 1.0) * opacity : vec4(0.0);
}

bool is_in_front(ivec2 pixel) {
    float nearness = texelFetch(scene_depth, pixel, 0).r;
    int other = int(surface_at(pixel).rank);
    // Bodies are in front or behind as a whole, so that none is torn.
    return nearness > 0.0 && (other > 0 ? other > rank : near / nearness < -center.z);
}

vec4 background(vec3 direction, bool sky_only) {
    vec3 in_view = rotation * direction;
    vec2 pixel = in_view.xy * (focal_length / -in_view.z) + 0.5 * picture_size - jitter;
    bool on_screen = !sky_only && in_view.z < 0.0 && all(greaterThan(pixel, vec2(0.0))) && all(lessThan(pixel, picture_size));
    pixel = on_screen ? pixel : vec2(0.0);
    return on_screen && !is_in_front(ivec2(pixel)) ? textureLod(unbent, pixel / picture_size, 0.0) : vec4(sky_light(in_view), 0.0);
}

bool is_toward(vec3 direction, int neighbor) {
    vec4 cone = neighbor_cones[neighbor];
    return dot(direction, cone.xyz) > 0.0 && length(cross(direction, cone.xyz)) < cone.w;
}

void main() {
    Surface surface;
    Ray ray = pixel_ray(surface);
    float away = length(eye);
    float miss = max(length(ray.closest), 1e-4);
    if ((ray.start < 0.0 ? miss : away) > reach) discard;
    bool covered = is_in_front(ivec2(gl_FragCoord.xy));

    vec3 first = eye / away;
        vec3 aside = cross(cross(first, ray.closest), first) * -ray.start + cross(cross(first, ray.direction), first) * 1e-3 * away;
    // A ray straight at the hole lies in any plane.
    vec3 second = normalize(dot(aside, aside) > 1e-30 ? aside : cross(first, vec3(0.36, 0.48, 0.8)));
    // An eye at rest near the hole sees angles that are narrowed by its pull.
    float lapse = sqrt(max(1.0 - 1.0 / away, 0.01));
    vec2 u = vec2(1.0 / away, -lapse * ray.start / (away * miss));
    float spin = cross(first, second).z * miss / lapse;

    // The ray meets the disk's plane every half turn. An eye in that plane counts as just above it.
    float span = mod(atan(abs(first.z) < 1e-5 ? -1e-5 : -first.z, second.z), PI);
    float swept = 0.0;
    float escape = -1.0;
    vec4 first_crossing = vec4(0.0);
    float first_crossing_at = FAR;
    vec4 later_crossings = vec4(0.0);
    float blur = 0.012 + 1.4 * away / focal_length;
    const int STEPS = FINE == 1 ? 8 : 5;
    for (int lap = 0; lap < 4; ++lap) {
        float h = span / float(STEPS);
        for (int step = 0; step < STEPS; ++step) {
            vec2 next = u.x > 1.0 || escape >= 0.0 ? u : runge_kutta(u, h);
            // Far out the path is straight, which gives the angle at which u reaches 0.
            if (next.x <= 0.0 && escape < 0.0) escape = swept + h - atan(-next.x, -next.y);
            u = next;
            swept += h;
        }
        if (escape >= 0.0 || u.x > 1.0) break;
#if DISK
        vec3 place = (first * cos(swept) + second * sin(swept)) / u.x;
        vec4 gas = disk_at(place.xy, spin);
        if (lap == 0) {
            first_crossing = gas;
            first_crossing_at = dot(place, ray.direction);
        } else if (lap == 1) {
            // Where it is thinner than a pixel, the glow below stands in for it.
            later_crossings = gas * smoothstep(0.0, 1.5 * blur, abs(miss / lapse - PHOTON_RING));
        }
#endif
        span = PI;
    }

#if DISK
    // All further images crowd into a ring far thinner than a pixel, so it is drawn as a soft glow.
    vec3 ring = disk_at(normalize(second.xy + 1e-6) * mix(INNER_EDGE, disk_radius, 0.15), clamp(spin, -PHOTON_RING, PHOTON_RING)).rgb;
    later_crossings.rgb += ring * (0.02 / blur) * exp(-square((miss / lapse - PHOTON_RING - 0.01) / blur)) * float(ray.start < 0.0);
#endif

    // The bend is eased out toward the edge of what is drawn.
    float straight = atan(miss, ray.start);
    float bend = escape < 0.0 ? 0.0 : (escape - straight) * (1.0 - smoothstep(0.25 * reach, reach, ray.start < 0.0 ? miss : away));
    vec3 direction = first * cos(straight + bend) + second * sin(straight + bend);
    float past = FAR;  // How far past the hole the ray ends.
    bool sky_only = false;
    for (int i = 0; i < neighbor_count; ++i) sky_only = sky_only || is_toward(direction, i);
    // A body is shifted by the share of the way to it that lies past the hole.
    for (int i = neighbor_count - 1; i >= 0; --i) {
        vec3 depth = neighbor_depths[i];
        float angle = straight + bend * saturate((depth.x - depth.y) / (away + depth.x));
        vec3 toward = first * cos(angle) + second * sin(angle);
        if (!is_toward(toward, i) || (escape < 0.0 && depth.x > depth.y)) continue;
        direction = toward;
        past = depth.x - depth.y;
        sky_only = false;
    }
    vec4 behind = escape < 0.0 && past == FAR ? vec4(0.0, 0.0, 0.0, 1.0) : background(direction, sky_only);
    if (covered) {
        behind = texelFetch(unbent, ivec2(gl_FragCoord.xy), 0);
        past = ray.end;
    }
    later_crossings *= smoothstep(0.0, INNER_EDGE, past);
    first_crossing *= smoothstep(-0.5, 0.5, past - first_crossing_at);
    light = first_crossing + (1.0 - first_crossing.a) * (later_crossings + (1.0 - later_crossings.a) * behind);
}
