uniform sampler2D lettering;
uniform vec2 corner;
uniform vec3 color;

out vec4 pixel;

// A dark halo keeps it legible on anything.
void main() {
    vec2 size = vec2(textureSize(lettering, 0));
    vec2 place = (gl_FragCoord.xy - corner) / size;
    place.y = 1.0 - place.y;
    float ink = texture(lettering, place).r;
    float halo = 0.0;
    for (int i = 0; i < 4; ++i) halo += texture(lettering, place + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * 0.9 / size).r;
    pixel = vec4(color * ink, max(ink, 0.8 * min(halo, 1.0)));
}
