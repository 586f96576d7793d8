// The pictures that stand in for a model: 4 sides of each of its 3 shapes, from 4 heights.
#include "common.glsl"

uniform vec3 cylinder;  // That holds the model: its radius, bottom and top.

const float VIEW_STEP = 0.46;  // Radians from one height of the view to the next.

// Half the width and height of the picture from a height, and half its depth.
vec3 view_reach(float row) {
    vec2 slant = vec2(cos(row * VIEW_STEP), sin(row * VIEW_STEP));
    vec2 half_size = vec2(0.5 * (cylinder.z - cylinder.y), cylinder.x);
    return 1.04 * vec3(cylinder.x, dot(half_size, slant), dot(half_size, slant.yx));
}

float view_middle() { return 0.5 * (cylinder.y + cylinder.z); }
