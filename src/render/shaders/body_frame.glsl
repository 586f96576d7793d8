// Shared by a body's ground, clouds and rings. Places and directions are in the planet's own frame,
// in radii, unless they are said to be the camera's.

uniform mat3 rotation;  // From the planet's frame to the camera's.
uniform vec3 center;    // The camera's, in units of the body's distance, as is the radius.
uniform float radius;
uniform float log_unit;
uniform vec2 lens;

uniform float fill_light;
uniform int light_count;
uniform vec3 light_directions[4];
uniform vec3 light_colors[4];
uniform float light_size;  // The first light's angular radius. Only it is eclipsed.
uniform int occluder_count;
uniform vec3 occluder_places[4];
uniform vec3 occluder_radii[4];

uniform samplerCube cloud_map;
uniform float cloud_radius;  // 0 for none.
uniform sampler2D ring_map;
uniform vec2 ring_radii;  // 0 for none.

vec3 seen(vec3 place) { return center + radius * (rotation * place); }

// This z only clips what is behind the camera; depth_of() gives the depth.
vec4 projected(vec3 place) {
    vec3 view = seen(place);
    return vec4(view.xy * lens, -view.z - 1e-4, -view.z);
}

float depth_of(vec3 place) { return stored_depth(log2(-seen(place).z) + log_unit); }

vec3 toward_eye(vec3 place) { return normalize(-seen(place)) * rotation; }

vec3 fill(float facing) { return fill_light * vec3(0.8, 1.0, 1.4) * (0.5 + 0.5 * facing); }

// The share of a light's disc that a sphere leaves showing.
float past_sphere(vec3 to_sphere, float sphere_radius, vec3 to_light) {
    float size = asin(min(sphere_radius / length(to_sphere), 1.0));
    float apart = atan(length(cross(to_sphere, to_light)), dot(to_sphere, to_light));
    float most = min(size * size / (light_size * light_size), 1.0);
    return 1.0 - most * (1.0 - smoothstep(abs(size - light_size), size + light_size, apart));
}

// Light `index` as it arrives past other bodies.
vec3 light_at(vec3 place, int index) {
    vec3 arriving = light_colors[index];
    for (int i = 0; index == 0 && i < occluder_count; ++i) {
        arriving *= past_sphere(occluder_places[i] - place, occluder_radii[i].x, light_directions[0]);
    }
    return arriving;
}

vec4 ring_matter(vec2 place) {
    float share = (length(place) - ring_radii.x) / (ring_radii.y - ring_radii.x);
    return texture(ring_map, vec2(share, 0.5)) * float(share > 0.0 && share < 1.0);
}

float through_rings(vec3 place, vec3 to_light) {
    if (ring_radii.y == 0.0 || abs(to_light.z) < 1e-5) return 1.0;
    float travel = -place.z / to_light.z;
    return 1.0 - ring_matter(place.xy + travel * to_light.xy).a * float(travel > 0.0);
}

float through_clouds(vec3 place, vec3 to_light) {
    if (cloud_radius == 0.0) return 1.0;
    float along = dot(place, to_light);
    float room = cloud_radius * cloud_radius - dot(place, place);
    vec3 crossing = place + to_light * (sqrt(max(along * along + room, 0.0)) - along);
    return 1.0 - 0.55 * texture(cloud_map, crossing).r * smoothstep(0.0, 0.004, room);
}
