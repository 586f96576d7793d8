#include "encode.glsl"

uniform sampler2D sum;

out vec4 pixel;

void main() { pixel = encoded(texelFetch(sum, ivec2(gl_FragCoord.xy), 0)); }
