#include "common.glsl"

uniform sampler2D source;
uniform vec2 target_size;
uniform vec2 reach;
uniform float weight;

out vec4 light;

// Four bilinear taps, going down in size or back up.
void main() {
    vec2 place = gl_FragCoord.xy / target_size;
    vec2 other = vec2(reach.x, -reach.y);
    vec3 mean = 0.25 * weight * (texture(source, place + reach) + texture(source, place - reach) +
                                 texture(source, place + other) + texture(source, place - other)).rgb;
#if FIRST
    // Only what is brighter than sunlit snow spills, with a soft knee.
    mean = mix(min(mean, 200.0), vec3(0.0), isnan(mean));
    float excess = max(largest(mean) - 1.0, 0.0);
    mean *= excess * excess / ((excess + 1.5) * (excess + 1.0));
#endif
    light = vec4(mean, 0.0);
}
