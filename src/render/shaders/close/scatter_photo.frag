#include "sprig.glsl"

// Where nothing is drawn all is 0, so the smaller mipmaps come out multiplied by their opacity.
layout(location = 0) out vec4 look;
layout(location = 1) out vec4 normal_depth;

void main() {
    Leaf leaf = leaf_here();
    if (leaf.opacity < 0.35) discard;
    look = vec4(0.5 * leaf.shade, leaf.tinted, normal_openness.w, 1.0);
    normal_depth = vec4(0.5 + 0.5 * leaf.normal, gl_FragCoord.z);
}
