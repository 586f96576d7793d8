#include "common.glsl"

uniform sampler2D developed;

out vec4 pixel;

float brightness_at(ivec2 at) {
    return luminance(texelFetch(developed, clamp(at, ivec2(0), textureSize(developed, 0) - 1), 0).rgb);
}

// Where brightness changes steeply, it blurs along the edge and never across it. A lone point,
// such as a star, has no slope at its middle and is left alone.
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec2 slope = vec2(brightness_at(at + ivec2(1, 0)) - brightness_at(at - ivec2(1, 0)),
                      brightness_at(at + ivec2(0, 1)) - brightness_at(at - ivec2(0, 1)));
    float steepness = length(slope);
    vec2 along = vec2(-slope.y, slope.x) * (0.85 * smoothstep(0.06, 0.25, steepness) / max(steepness, 1e-4));
    vec2 texel = 1.0 / vec2(textureSize(developed, 0));
    pixel = 0.5 * (texture(developed, (gl_FragCoord.xy + along) * texel) + texture(developed, (gl_FragCoord.xy - along) * texel));
}
