uniform sampler2D developed;
uniform vec2 picture_size;  // It may be larger than the texture.

out vec4 pixel;

// Where brightness changes steeply, it blurs along the edge and never across it.
void main() {
    vec2 place = gl_FragCoord.xy / picture_size;
#if SCALED
    pixel = texture(developed, place);
#else
    vec2 texel = 1.0 / vec2(textureSize(developed, 0));
    // The greens of four texels, clockwise from the upper left.
    vec4 g = textureGather(developed, place + 0.25 * texel, 1);
    vec2 slope = vec2(g.y + g.z - g.x - g.w, g.x + g.y - g.z - g.w);
    float steepness = length(slope);
    vec2 along = vec2(-slope.y, slope.x) * texel * (0.8 * smoothstep(0.1, 0.35, steepness) / max(steepness, 1e-4));
    pixel = 0.5 * (texture(developed, place + along) + texture(developed, place - along));
#endif
}
