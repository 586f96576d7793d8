#include "scatter_pixel.glsl"
#include "sprig.glsl"

void main() {
    Leaf leaf = leaf_here();
#if !CAST
    put_pixel(leaf.normal, leaf.shade, leaf.tinted, normal_openness.w);
    gl_FragDepth = near * gl_FragCoord.w;
#endif
    if (leaf.opacity < 0.35 || is_left_out()) discard;
}
