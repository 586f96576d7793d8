// What quick_ground.vert works out at each vertex, since it changes slowly across the ground.
// Lights are as they arrive at the eye, with the air's loss in them.
VARYING vec4 tile_slant;  // The place on the tile, and the direction over its part along the face's normal.
VARYING vec3 sun_lean;    // Dotted with the relief's lean and 1, it is the light's cosine times the normal's length.
VARYING vec3 eye_lean;    // The same toward the eye.
VARYING vec3 direct;
#if AIR
VARYING vec3 sky;
VARYING vec4 air;  // Its light, and what it lets through.
#endif
#if WATER
VARYING vec4 mirrored;  // The light off the sea's surface, and the share that enters it.
#endif
#if WATER || CLOUDS || OCCLUDERS || RINGS || SEASONS
VARYING vec3 place;
#endif
#if CLOUDS
VARYING vec4 cloud;  // Its light, and its opacity where it is thickest.
VARYING vec3 cloud_place;
#endif
