#include "tile_window.glsl"

in vec2 on_tile;

void main() { keep_to_window(on_tile); }
