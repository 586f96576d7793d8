/* Nebula Forge's C API: planets to sample and to stream, and solar systems to run and to play in.
 *
 * Lengths, times and masses are in the file's units. Space is right-handed with +Z north; a
 * planet's own frame has +Z as its pole and longitude 0 on +X. Text is UTF-8. Quaternions are
 * x, y, z, w. Results have the same bits as the command line's, on any number of threads.
 *
 * A model that `nebula export` writes has our point (x, y, z) at (x, z, -y).
 *
 * Members named `reserved` are room for later releases: leave them 0.
 *
 * Threads: any number may use one planet at once. A system or a stream is for one thread at a time,
 * even to read; give others a copy of the system. Different handles share nothing that changes.
 *
 * No function throws, prints or exits. What a function makes is yours to free, with the function
 * named for its type; those take NULL too. On failure the pointer that it would have set is NULL.
 */
#ifndef NEBULA_NEBULA_H
#define NEBULA_NEBULA_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum nebula_status {
    NEBULA_OK = 0,
    NEBULA_FAILED = 1,    /* The input was fine, but the work could not be done. */
    NEBULA_BAD_INPUT = 2, /* A mistake in a file or an argument. */
    NEBULA_CANCELED = 3,
    NEBULA_OUT_OF_MEMORY = 4
} nebula_status;

/* The last argument of every function that can fail. Start it zeroed; or pass NULL. */
typedef struct nebula_call {
    int threads; /* The most to use; 0 is one for each core. */

    /* Long work calls this with the share done, from 0 to 1. Return 0 to go on, or 1 to cancel. */
    int (*progress)(double done, void* user);
    void* user;

    /* Set by the call: why it failed; or else any notices, and usually nothing. */
    char message[1024];

    void* reserved[4];
} nebula_call;

/* Such as "0.1.0". */
const char* nebula_version(void);

/* Planets */

typedef struct nebula_planet nebula_planet;

/* `settings` are changes as --set takes them, such as "planet.seed=4", in a list that ends with
 * NULL; or NULL for none. */
nebula_status nebula_planet_open(const char* path, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call);

/* From TOML text, as if it were the file at `path`: messages name that, and paths in the text start
 * from its folder. It may be NULL. */
nebula_status nebula_planet_read(const char* text, const char* path, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call);

/* As `nebula new` makes it, from a preset such as "earth" and a seed of 0 or more. A setting with
 * no dot stands for one of its flags: "radius=60km", "populate=true", "geography=true",
 * "ocean=0.4", "relief=2" or "temperature=cold". Presets may improve between releases. */
nebula_status nebula_planet_make(const char* preset, int64_t seed, const char* const* settings,
                                 nebula_planet** planet, nebula_call* call);

void nebula_planet_free(nebula_planet* planet);

typedef struct nebula_planet_info {
    const char* name; /* It lasts as long as the planet. */
    double radius;
    /* Distances from the center. A sharp peak or pit may reach a little beyond the first two. */
    double lowest;
    double highest;
    double sea_level; /* NaN where there is no sea. */
    double reserved[4];
} nebula_planet_info;

nebula_status nebula_planet_describe(const nebula_planet* planet, nebula_planet_info* info,
                                     nebula_call* call);

/* In `count` directions of three numbers each, of any length but 0. Each result may be NULL.
 *   ground, surface: one distance from the center each; the surface is the higher of ground and
 * sea. normals: three numbers each, of the surface. colors: red, green and blue in sRGB from 0 to
 * 1, as seen from above. */
nebula_status nebula_planet_sample(const nebula_planet* planet, const double* directions,
                                   size_t count, double* ground, double* surface, float* normals,
                                   float* colors, nebula_call* call);

typedef enum nebula_water {
    NEBULA_DRY = 0,
    NEBULA_SEA = 1,
    NEBULA_LAKE = 2,
    NEBULA_RIVER = 3
} nebula_water;

/* A row of `nebula sample --columns`. Its texts last for ever. */
typedef struct nebula_place {
    double ground; /* From the center, as is the next. */
    double water;  /* Its surface; NaN where there is none. */
    nebula_water water_kind;
    int plate;    /* From 1; 0 on a planet with no plates. */
    double slope; /* Of the ground, in degrees. */
    const char* biome;

    /* Without a [climate], the first is "" and the others are NaN. */
    const char* koppen;     /* Such as "Cfb"; "" at sea. */
    double temperature;     /* The year's mean, in degrees Celsius. */
    double precipitation;   /* Millimeters in an Earth year. */
    float temperatures[12]; /* For each month; on Earth, the first is January. */
    float precipitations[12];
    double reserved[4];
} nebula_place;

/* Fills in one place for each of `count` directions. */
nebula_status nebula_planet_places(const nebula_planet* planet, const double* directions,
                                   size_t count, nebula_place* places, nebula_call* call);

/* Where there is water: its surface, or its floor. */
typedef enum nebula_layer { NEBULA_SURFACE = 0, NEBULA_GROUND = 1 } nebula_layer;

/* A square of the cube that the sphere is made from. At `level` L, from 0 to 16, each face is cut
 * into 2^L columns, counted from the left, and as many rows, from the bottom. Neighbors of one
 * level and resolution have the same bits along their edge. Up is +Z on the four sides; on the
 * other two, right is +Y. */
typedef struct nebula_patch {
    int face; /* 0 to 5: +X, -X, +Y, -Y, +Z, -Z. */
    int level;
    int column;
    int row;
} nebula_patch;

/* From nebula_planet_mesh it lies around the planet's center, and so is good to about a
 * ten-millionth of the radius. Near the ground, use a stream. */
typedef struct nebula_mesh {
    size_t vertex_count;
    const float* positions; /* Three numbers a vertex, as are the next two. */
    const float* normals;
    const float* colors; /* sRGB. */
    const float* uvs;    /* Two a vertex. A planet's are for the textures of `nebula export`. */
    size_t triangle_count;
    const uint32_t* triangles; /* Three vertices each, counterclockwise from outside. */
} nebula_mesh;

/* With `resolution` vertices, from 2 to 2049, along the edge of the patch; or with no patch (NULL),
 * along that of each of the six faces. Vertices come row by row. */
nebula_status nebula_planet_mesh(const nebula_planet* planet, const nebula_patch* patch,
                                 int resolution, nebula_layer layer, nebula_mesh** mesh,
                                 nebula_call* call);

void nebula_mesh_free(nebula_mesh* mesh);

typedef struct nebula_hit {
    int hit;         /* 0 for a miss, and then all the rest is 0. */
    double distance; /* From the ray's origin; 0 if that is under the ground. */
    double position[3];
    double normal[3];
} nebula_hit;

/* Against the true ground, not a mesh, and no farther than `reach`, which may be INFINITY. It looks
 * at every 1/32 of the way so far, and at least every 1/4000 of the radius, so it can pass through
 * what is thinner. A ray may leave from where another hit. */
nebula_status nebula_planet_raycast(const nebula_planet* planet, const double origin[3],
                                    const double direction[3], double reach, nebula_layer layer,
                                    nebula_hit* hit, nebula_call* call);

/* A row of `nebula props`. */
typedef struct nebula_prop {
    const char* group;
    const char* element;
    const char* mesh;
    double position[3];
    float rotation[4]; /* From its model's frame, with +Z up. */
    double size;       /* The larger of its height and its width. */
    uint32_t id;
} nebula_prop;

typedef struct nebula_props {
    size_t count;
    const nebula_prop* items;
} nebula_props;

/* Satellites are as they are after so many of the planet's days. */
nebula_status nebula_planet_props(const nebula_planet* planet, double days, nebula_props** props,
                                  nebula_call* call);

void nebula_props_free(nebula_props* props);

/* A prop with what it takes to draw it. */
typedef struct nebula_instance {
    nebula_prop prop;
    float tint[3];  /* Multiplies its model's sRGB, and may be over 1. */
    uint32_t model; /* For nebula_planet_model. */
    double reserved[2];
} nebula_instance;

typedef struct nebula_instances {
    size_t count;
    const nebula_instance* items;
} nebula_instances;

/* Placed and scattered props whose direction is `within` a distance of the given one, measured at
 * the planet's radius. Grass and pebbles come only with `ground_cover`, and satellites never. The
 * cost grows with the area: a kilometer of forest takes a second. */
nebula_status nebula_planet_props_near(const nebula_planet* planet, const double direction[3],
                                       double within, int ground_cover,
                                       nebula_instances** instances, nebula_call* call);

void nebula_instances_free(nebula_instances* instances);

/* Four bytes to a texel. Its first row is where v is 0. With a width of 0 there is none. */
typedef struct nebula_texture {
    size_t width;
    size_t height;
    const uint8_t* texels;
} nebula_texture;

/* It stands on its origin with +Z up; scale it by the prop's size. Draw both sides, in the color of
 * its vertices times its texture times the instance's tint. Its looks may improve between releases.
 */
typedef struct nebula_model {
    nebula_mesh levels[3];  /* The finest first. They suit distances of up to 3, up to 8, and more
                               times its size. */
    nebula_mesh collider;   /* A convex shape; empty for what one walks through. */
    nebula_texture texture; /* sRGB, and it repeats. Cut the model out where alpha is under 0.3. */
    double reserved[8];
} nebula_model;

nebula_status nebula_planet_model(const nebula_planet* planet, uint32_t number,
                                  nebula_model** model, nebula_call* call);

void nebula_model_free(nebula_model* model);

/* Streams. One tells you which pieces of a planet to add and to drop as a camera moves, and bakes
 * them on threads of its own. All is in the planet's own frame. */

typedef struct nebula_stream nebula_stream;

/* Zeros give the defaults. */
typedef struct nebula_stream_options {
    nebula_layer layer; /* With NEBULA_GROUND, water comes as meshes of its own. */
    int texture_size;   /* From 4 to 128; by default 64. */
    double cell_size; /* The widest that the finest cells, of two triangles each, may be. By default
                         0.8, or 1/400 of the radius if that is less. */
    double detail;    /* From 0.25 to 8; by default 1. At 2, fine patches reach twice as far. */
    double prop_range; /* Props come within so many times their size; by default 30. Negative for
                          none. */
    int ground_cover;  /* 1 adds grass and pebbles. */
    int most_patches;  /* That one update adds as detail rises, from 4 on; by default 16. */
    int threads;       /* By default one for each core but one. */
    double reserved[8];
} nebula_stream_options;

/* A patch of ground, or a block of props. It lasts until the update after the one that drops it. */
typedef struct nebula_piece {
    uint64_t id;      /* No other piece of this stream has had it. */
    double origin[3]; /* Its meshes' positions count from here. */
    double reach;     /* Nothing of it is farther from there. */

    /* A block of props has a level of -1, and no meshes or textures. Levels here may pass 16. */
    nebula_patch patch;
    /* 33 by 33 vertices, row by row from the bottom, and then a skirt that hangs down from its
     * edges and closes the gaps to its neighbors. Its triangles are the same for every patch. */
    nebula_mesh ground;
    size_t first_skirt_triangle; /* A collider needs only those before. */
    nebula_mesh water;
    nebula_texture colors;  /* sRGB, and roughness. */
    nebula_texture normals; /* x, y and z from -1 to 1, and the share of ambient light. */
    nebula_texture glow;    /* sRGB, of lava or a star. */

    nebula_instances props;
    double reserved[8];
} nebula_piece;

/* Its lists last until the next update. Carry out both before you draw: the patches that you then
 * have cover the planet once, or there are none yet. */
typedef struct nebula_stream_changes {
    size_t added_count;
    const nebula_piece* const* added;
    size_t dropped_count;
    const nebula_piece* const* dropped;
    size_t missing; /* About how many pieces are still to come for this camera; 0 when all are
                       there. */
    double reserved[4];
} nebula_stream_changes;

/* `options` may be NULL. The stream may outlive the planet. */
nebula_status nebula_stream_open(const nebula_planet* planet, const nebula_stream_options* options,
                                 nebula_stream** stream, nebula_call* call);

/* Call it once a frame. It gives what is ready; or with `wait`, as behind a loading screen, all. */
nebula_status nebula_stream_update(nebula_stream* stream, const double camera[3], int wait,
                                   nebula_stream_changes* changes, nebula_call* call);

/* With all of its pieces. */
void nebula_stream_free(nebula_stream* stream);

/* Systems. Bodies are numbered from 0 in the order of the file, and keep their numbers. */

typedef struct nebula_system nebula_system;

#define NEBULA_NO_BODY ((size_t)-1)

/* As for a planet. A file may also be CSV. */
nebula_status nebula_system_open(const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call);
nebula_status nebula_system_read(const char* text, const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call);

/* As `nebula new system` makes it, with no files. A setting with no dot stands for one of its
 * flags: "kind=twin-suns", "units=si", "planets=4" or "populate=true". */
nebula_status nebula_system_make(int64_t seed, const char* const* settings, nebula_system** system,
                                 nebula_call* call);

typedef struct nebula_text {
    size_t size; /* Without the 0 at its end. */
    const char* text;
} nebula_text;

void nebula_text_free(nebula_text* text);

/* A saved game goes on with the same bits, numbers and ids. It holds the planets that were made,
 * and names the files that were opened. Events that have not been polled are not in it. */
nebula_status nebula_system_save(const nebula_system* system, nebula_text** saved,
                                 nebula_call* call);

/* `path` is where the system's file would be now, if the files that it names have moved; or NULL.
 */
nebula_status nebula_system_load(const char* saved, const char* path, nebula_system** system,
                                 nebula_call* call);

/* The copy has the same future, and the events that have not been polled. It has no listener. */
nebula_status nebula_system_copy(const nebula_system* system, nebula_system** copy,
                                 nebula_call* call);

void nebula_system_free(nebula_system* system);

/* Of NULL, these two give NaN and 0. */
double nebula_system_time(const nebula_system* system);
size_t nebula_system_body_count(const nebula_system* system);

nebula_status nebula_system_find(const nebula_system* system, const char* name, size_t* index,
                                 nebula_call* call);

typedef enum nebula_body_kind {
    NEBULA_STAR = 0,
    NEBULA_PLANET = 1,
    NEBULA_BLACK_HOLE = 2,
    NEBULA_SHIP = 3
} nebula_body_kind;

typedef struct nebula_body {
    const char* name; /* It lasts as long as the system. */
    int alive;        /* 0 once it has been removed, and then all the rest is 0. */
    double mass;
    double gm;
    double radius;
    double position[3];
    double velocity[3];
    double
        rotation[4]; /* From its planet's frame to the world's. A ship's own is in nebula_ship. */
    nebula_body_kind kind;
    int solid;                  /* 1 if a ship can land on it. */
    double angular_velocity[3]; /* In radians for each unit of time. */
    double reserved[4];
} nebula_body;

nebula_status nebula_system_body(const nebula_system* system, size_t index, nebula_body* body,
                                 nebula_call* call);

/* Its planet at its present radius, or a plain sphere if it names none. It may outlive the system.
 */
nebula_status nebula_system_planet(const nebula_system* system, size_t index,
                                   nebula_planet** planet, nebula_call* call);

/* `settings` are the keys of a [[body]], such as "kind=ship", "orbit.around=Terra" and
 * "orbit.period=2h", and hold for the present time. `planet` gives it its looks and its ground, and
 * may be NULL. A body with the name of one that is gone takes over that one's number. A setting
 * with nothing after its = removes that key. A name with commas or brackets needs quotes in a
 * setting.
 *
 * Adding, setting or removing a ship changes no other body's path by a bit. */
nebula_status nebula_system_add_body(nebula_system* system, const char* name,
                                     const char* const* settings, const nebula_planet* planet,
                                     size_t* index, nebula_call* call);

/* Changes any of those keys but its name. A planet keeps its climate, and with a new spin_period
 * its present angle. */
nebula_status nebula_system_set_body(nebula_system* system, size_t index,
                                     const char* const* settings, nebula_call* call);

/* In the world's frame. */
nebula_status nebula_system_move_body(nebula_system* system, size_t index, const double position[3],
                                      const double velocity[3], nebula_call* call);

nebula_status nebula_system_remove_body(nebula_system* system, size_t index, nebula_call* call);

/* To a time. How often you call it on the way there changes no result. Going to an earlier time
 * runs gravity backward and undoes no burn or impact; to rewind, keep a copy. If it is canceled,
 * the clock stands at some time on the way. */
nebula_status nebula_system_advance(nebula_system* system, double time, nebula_call* call);

typedef enum nebula_maneuver_node {
    NEBULA_AT_TIME = 0,
    NEBULA_AT_APOAPSIS = 1,
    NEBULA_AT_PERIAPSIS = 2
} nebula_maneuver_node;
typedef enum nebula_maneuver_kind {
    NEBULA_BURN_SCALAR = 0,
    NEBULA_BURN_VECTOR = 1,
    NEBULA_BURN_SET = 2
} nebula_maneuver_kind;
typedef enum nebula_frame {
    NEBULA_FRAME_WORLD = 0,
    NEBULA_FRAME_SHIP = 1,     /* Forward, left, up. */
    NEBULA_FRAME_ORBIT = 2,    /* Radial, along-track, normal. */
    NEBULA_FRAME_VELOCITY = 3, /* Prograde, normal, radial-out. */
    NEBULA_FRAME_SURFACE = 4   /* East, north, up. */
} nebula_frame;

/* A [[maneuver]] of a system file. Zeros give its defaults. */
typedef struct nebula_maneuver {
    const char* ship;
    nebula_maneuver_node at;
    double time;
    int orbits; /* Puts the node this many orbits later. */
    nebula_maneuver_kind kind;
    nebula_frame frame;
    double delta_v[3];       /* A scalar is the first of them. */
    const char* relative_to; /* NULL for the ship's primary. */
    double acceleration; /* Of a finite burn, which is centered on its node; 0 for an impulse. */
    double reserved[4];
} nebula_maneuver;

/* To the end of its ship's plan, so its time cannot be before those that are there. For its id, ask
 * nebula_system_maneuver for the last of that plan. */
nebula_status nebula_system_add_maneuver(nebula_system* system, const nebula_maneuver* maneuver,
                                         nebula_call* call);

typedef struct nebula_planned {
    uint64_t id; /* They count from 1, first through the file's and then as they are added. */
    nebula_maneuver maneuver;
    double reserved[4];
} nebula_planned;

/* One of what is left of a ship's plan, with the next at `place` 0. */
nebula_status nebula_system_maneuver(const nebula_system* system, size_t ship, size_t place,
                                     nebula_planned* planned, nebula_call* call);

/* One that is burning stops, and what it has not used goes back to the budget. */
nebula_status nebula_system_cancel_maneuver(nebula_system* system, uint64_t id, nebula_call* call);

/* The engine pushes so until you set it again, or the ship's delta_v_budget is used up. Zeros close
 * it. It adds to the plan's burns, but a maneuver at an apsis waits until it is closed. The frames
 * that need a body take the ship's primary. It neither pushes nor costs while time runs backward.
 */
nebula_status nebula_system_set_throttle(nebula_system* system, size_t ship,
                                         const double acceleration[3], nebula_frame frame,
                                         nebula_call* call);

/* From the ship's frame, of forward, left and up, to the world's. This sets its `orientation`. */
nebula_status nebula_system_turn_ship(nebula_system* system, size_t ship, const double rotation[4],
                                      nebula_call* call);

typedef struct nebula_ship {
    size_t primary; /* What it stands on or goes around; or NEBULA_NO_BODY, and then the next four
                       are 0. */
    int landed;
    /* In the primary's own frame, which turns with it. */
    double local_position[3];
    double local_velocity[3];
    /* Less its own radius, over the ground or water below. For a ship with no landing_speed, or far
     * out, over the radius. */
    double altitude;

    double rotation[4];
    double throttle[3];
    nebula_frame throttle_frame;
    double delta_v_left; /* INFINITY with no budget. */
    size_t maneuver_count;
    double reserved[8];
} nebula_ship;

nebula_status nebula_system_ship(const nebula_system* system, size_t index, nebula_ship* ship,
                                 nebula_call* call);

/* Later releases may add kinds; pass over those that you do not know. */
typedef enum nebula_event_kind {
    NEBULA_IMPACT = 0, /* `body` is removed. */
    NEBULA_PERIAPSIS = 1,
    NEBULA_APOAPSIS = 2,
    NEBULA_CLOSEST_APPROACH = 3,
    NEBULA_ESCAPE = 4,
    NEBULA_MANEUVER = 5,
    NEBULA_MANEUVER_FAILED = 6, /* It was left out. */
    NEBULA_LANDING = 7,         /* On `other`. Only a ship with a landing_speed has these two. */
    NEBULA_TAKEOFF = 8,
    NEBULA_BUDGET_SPENT = 9, /* By the throttle, which has closed. */
    NEBULA_GRAZE = 10,       /* With collisions = "shatter": a hard hit, after which both go on. */
    NEBULA_BREAKUP = 11      /* By the tides of `other`. `body` is removed. */
} nebula_event_kind;

/* A row of `nebula simulate --events`. Numbers from the body count on are rocks of belts, and then
 * grains of swarms. */
typedef struct nebula_event {
    double time;
    nebula_event_kind kind;
    size_t body;
    size_t other;
    double distance;    /* Center to center. */
    double position[3]; /* Of `body`. */
    const char* reason; /* Why a maneuver failed, or "". It lasts as long as what gave the event. */
    double speed; /* Relative to `other`; or where a ship meets a true ground, to that ground. */
    uint64_t maneuver; /* Its id, for those two kinds; else 0. */
    double reserved[2];
} nebula_event;

/* Apsides, closest approaches and escapes are noted only with this on, which makes advancing
 * slower. */
nebula_status nebula_system_watch_orbits(nebula_system* system, int on, nebula_call* call);

/* Takes the oldest event that the clock has passed, and returns 1; or returns 0 if there is none.
 * The latest 100,000 are kept. */
int nebula_system_poll(nebula_system* system, nebula_event* event);

typedef void (*nebula_listener)(nebula_system* system, const nebula_event* event, void* user);

/* From now on, advancing calls this with each event in place of keeping it to be polled. NULL stops
 * that. The clock stands at the event's time; but at those of nebula_system_watch_orbits it may be
 * up to a step later. The listener may read and change the system, but not advance or free it. */
nebula_status nebula_system_listen(nebula_system* system, nebula_listener listener, void* user,
                                   nebula_call* call);

typedef struct nebula_path_point {
    double time;
    double position[3];
    double velocity[3];
} nebula_path_point;

/* Points lie closer together where it bends. A body that is gone has none. */
typedef struct nebula_path {
    size_t count;
    const nebula_path_point* points;
} nebula_path;

typedef struct nebula_prediction {
    size_t path_count;
    const nebula_path* paths; /* For each body, of up to 65,536 points. */
    size_t event_count;
    const nebula_event* events; /* Of every kind; after the first 50,000, only impacts. */
} nebula_prediction;

/* What advancing by `span` will give, to the bit, but for belts. Paths are relative to the body
 * `reference`, or to the world with NEBULA_NO_BODY. */
nebula_status nebula_system_predict(const nebula_system* system, double span, size_t reference,
                                    nebula_prediction** prediction, nebula_call* call);

void nebula_prediction_free(nebula_prediction* prediction);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
