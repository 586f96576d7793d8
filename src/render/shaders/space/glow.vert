#include "camera.glsl"
#include "quad.glsl"

layout(location = 0) in vec4 place;  // Pixels from the center, stored depth, and radius.
layout(location = 1) in vec4 look;

out vec2 offset;  // In radii.
flat out vec3 color;

void main() {
    offset = quad_corner();
    color = look.rgb;
    // The depth is the quad's own, so that the driver need not run the shader to find it.
    gl_Position = vec4((place.xy + offset * place.w) * 2.0 / picture_size, 2.0 * place.z - 1.0, 1.0);
}
