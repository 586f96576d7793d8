#include "camera.glsl"

uniform mat3 sky_axes;  // From the view.
uniform sampler2D sky_map;
uniform float sky_half_height;  // In radians of latitude.
uniform float sky_level;  // Of its mipmaps.
uniform float sky_brightness;
uniform float star_brightness;
uniform int star_seed;
uniform float star_size;  // In radians.

// A share of the cells of a grid on the cube hold a star each, clear of the cell's edges. Too large
// a share would show the grid.
vec3 star_layer(vec3 direction, float spread, float cells, float faintest, float share) {
    vec3 size = abs(direction);
    float major = largest(size);
    int face = size.x == major ? 0 : size.y == major ? 1 : 2;
    vec3 turned = face == 0 ? direction.yzx : face == 1 ? direction.zxy : direction;
    vec2 grid = (turned.xy / major + 1.0) * cells;
    vec4 star = random(uvec3(ivec3(grid, 2 * face + int(turned.z < 0.0) + 8 * (star_seed + int(cells)))));
    float margin = min(1.6 * star_size * cells / square(major), 0.25);
    vec2 center = (floor(grid) + mix(vec2(margin), vec2(1.0 - margin), star.xy)) / cells - 1.0;
    vec3 miss = (normalize(vec3(center, sign(turned.z))) - turned) / spread;
    // Stars spread evenly in space: those brighter than b are about b^-1.5 of all. Cells are smaller
    // toward the cube's corners, so there they hold fainter ones.
    float rarity = inversesqrt(star.z / share + 1e-6);
    float brightness = min(faintest * major * major * rarity * sqrt(sqrt(rarity)), 2.5) * float(star.z < share);
    vec3 color = mix(vec3(1.0, 0.74, 0.5), vec3(0.62, 0.78, 1.0), sqrt(star.w));
    return color * (brightness * square(square(saturate(1.0 - 0.22 * dot(miss, miss)))) * saturate(2.0 - 6.0 * star_size * cells));
}

// `direction` is in the view.
vec3 sky_light(vec3 direction) {
#if SKY_IMAGE || SKY_STARS
    vec3 d = sky_axes * direction;
    // The galaxy's strip is narrow enough to do without the arc sine.
    float latitude = SKY_IMAGE == 1 ? asin(clamp(d.z, -1.0, 1.0)) : d.z;
    vec2 place = 0.5 - vec2(atan(d.y, d.x) / (2.0 * PI), latitude / (2.0 * sky_half_height));
    vec3 map = textureLod(sky_map, place, sky_level).rgb;
#endif
#if SKY_IMAGE
    return sky_brightness * decoded(map);
#elif SKY_STARS
    // Toward the edges of a wide picture, a pixel spans less of the sky.
    float spread = star_size * clamp(abs(direction.z) * 1.05, 0.6, 1.0);
    vec3 stars = star_layer(d, spread, 42.0, 0.07, 0.4 + 0.6 * map.g);
#if FINE
    stars += star_layer(d, spread, 170.0, 0.035, 0.035 + 1.3 * map.g * map.g);
#endif
    return vec3(0.0009, 0.0014, 0.0034) + sky_brightness * 0.036 * map * map + star_brightness * stars;
#else
    return vec3(0.0);
#endif
}
