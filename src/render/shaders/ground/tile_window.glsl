uniform vec4 window;  // The part of the tile to draw.

// A fixed mesh's triangles reach past a tile. Tiles overlap a little, so that no pixel is missed.
void keep_to_window(vec2 on_tile) {
#if FIXED && !FLAT
    if (any(lessThan(on_tile, window.xy - 0.002)) || any(greaterThan(on_tile, window.zw + 0.002))) discard;
#endif
}
