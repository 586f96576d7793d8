// Clouds with depth, as a field that is positive within them. lighting.glsl includes this.
#if CLOUD_STEPS
uniform float cloud_coverage;
uniform float cloud_opacity;
uniform float closeness;  // At 0 the thin shell has taken over.

// Its slope for each thickness of the layer, and its value. `footprint` is in radii.
vec4 cloud_field(vec3 place, float footprint, const int octaves) {
    float radius = length(place);
    float height = (radius - cloud_radius) / cloud_thickness;
    vec3 at = in_clouds(place) / cloud_thickness;
    vec4 weather = noise(at / 23.0);
    float cover = cloud_cover(place, 0.0) / max(cloud_opacity, 0.01);
    // Where the map is clear there are still some heaps of fair weather.
    float edge = mix(1.6 - 0.3 * weather.w - 2.0 * min(cloud_coverage, 0.3), -1.25, cover) + 9.0 * float(cloud_coverage == 0.0);
    float deck = 1.3 * smoothstep(0.8, 1.0, cover);  // Closes the last gaps.
    vec4 sum = vec4(0.0);
    mat3 turn = mat3(1.0);
    float size = 3.1;
    float strength = 0.7;
    at += weather.xyz * 0.8;
    for (int octave = 0; octave < octaves; ++octave) {
        vec4 n = noise(turn * at / size);
        // The finer ones bulge, with creases between them.
        if (octave >= 2) n = vec4(n.xyz * clamp(3.0 * n.w, -1.0, 1.0), abs(n.w) - 0.8);
        sum += strength * smoothstep(2.5, 9.0, size * cloud_thickness / footprint) * vec4(n.xyz * turn * (3.6 / size) * (octave >= 2 ? 0.55 : 1.0), n.w);
        turn = OCTAVE_TURN * turn;
        size /= 3.0;
        strength *= octave == 1 ? 0.7 : 0.42;
    }
    // They have flat floors, and narrow upward.
    float top = mix(1.9, 3.0, cover) + deck;
    float narrowing = top * height * height + 0.7 * square(saturate(1.0 - 6.0 * height));
    sum.xyz = vec3(mat2(cloud_turn, -cloud_turn.y, cloud_turn.x) * sum.xy, sum.z) - place * ((2.0 * top * height + 0.3) / radius);
    return vec4(sum.xyz, sum.w - edge + deck - narrowing);
}

// The share of the light that they stop on its way to a place.
float cloud_shadow(vec3 place, vec3 to_light, float footprint) {
    float room = square(cloud_radius + 0.2 * cloud_thickness) - dot(place, place);
    float ahead = dot(place, to_light);
    vec3 crossing = place + to_light * (sqrt(max(ahead * ahead + room, 0.0)) - ahead);
    return 0.86 * cloud_opacity * smoothstep(-0.1, 0.4, cloud_field(crossing, footprint, 2).w) * smoothstep(0.0, cloud_thickness, room);
}
#endif
