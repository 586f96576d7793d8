/* Nebula Forge's C API: planets to sample, and solar systems to run.
 *
 * Lengths, times and masses are in the file's units. Space is right-handed with +Z north; a
 * planet's own frame has +Z as its pole and longitude 0 on +X. Text is UTF-8. Quaternions are
 * x, y, z, w. Results have the same bits as the command line's, on any number of threads.
 *
 * A model that `nebula export` writes has our point (x, y, z) at (x, z, -y).
 *
 * Members named `reserved` are room for later releases: leave them 0.
 *
 * Threads: any number may use one planet at once. A system is for one thread at a time, even to
 * read; give others a copy. Different handles share nothing that changes.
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

/* Where there is sea: its surface, or its floor. */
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

/* Around the planet's center, so good to about a ten-millionth of its radius. */
typedef struct nebula_mesh {
    size_t vertex_count;
    const float* positions; /* Three numbers a vertex, as are the next two. */
    const float* normals;
    const float* colors; /* sRGB. */
    const float* uvs;    /* Two a vertex, into the textures that `nebula export` writes. */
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

/* Systems. Bodies are numbered from 0 in the order of the file, and keep their numbers. */

typedef struct nebula_system nebula_system;

#define NEBULA_NO_BODY ((size_t)-1)

/* As for a planet. A file may also be CSV. */
nebula_status nebula_system_open(const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call);
nebula_status nebula_system_read(const char* text, const char* path, const char* const* settings,
                                 nebula_system** system, nebula_call* call);

/* The copy has the same future, and the events that have not been polled. */
nebula_status nebula_system_copy(const nebula_system* system, nebula_system** copy,
                                 nebula_call* call);

void nebula_system_free(nebula_system* system);

/* Of NULL, these two give NaN and 0. */
double nebula_system_time(const nebula_system* system);
size_t nebula_system_body_count(const nebula_system* system);

nebula_status nebula_system_find(const nebula_system* system, const char* name, size_t* index,
                                 nebula_call* call);

typedef struct nebula_body {
    const char* name; /* It lasts as long as the system. */
    int alive;        /* 0 once an impact has removed it, and then all the rest is 0. */
    double mass;
    double gm;
    double radius;
    double position[3];
    double velocity[3];
    double rotation[4]; /* From its planet's frame to the world's. */
    double reserved[8];
} nebula_body;

nebula_status nebula_system_body(const nebula_system* system, size_t index, nebula_body* body,
                                 nebula_call* call);

/* Its planet at its present radius, or a plain sphere if it names none. It may outlive the system.
 */
nebula_status nebula_system_planet(const nebula_system* system, size_t index,
                                   nebula_planet** planet, nebula_call* call);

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
    NEBULA_FRAME_SHIP = 1,    /* Forward, left, up. */
    NEBULA_FRAME_ORBIT = 2,   /* Radial, along-track, normal. */
    NEBULA_FRAME_VELOCITY = 3 /* Prograde, normal, radial-out. */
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

/* To the end of its ship's plan, so its time cannot be before those that are there. */
nebula_status nebula_system_add_maneuver(nebula_system* system, const nebula_maneuver* maneuver,
                                         nebula_call* call);

/* Later releases may add kinds; pass over those that you do not know. */
typedef enum nebula_event_kind {
    NEBULA_IMPACT = 0, /* `body` is removed. */
    NEBULA_PERIAPSIS = 1,
    NEBULA_APOAPSIS = 2,
    NEBULA_CLOSEST_APPROACH = 3,
    NEBULA_ESCAPE = 4,
    NEBULA_MANEUVER = 5,
    NEBULA_MANEUVER_FAILED = 6 /* It was left out. */
} nebula_event_kind;

/* A row of `nebula simulate --events`. Numbers from the body count on are rocks of belts. */
typedef struct nebula_event {
    double time;
    nebula_event_kind kind;
    size_t body;
    size_t other;
    double distance;    /* Center to center. */
    double position[3]; /* Of `body`. */
    const char* reason; /* Why a maneuver failed, or "". It lasts as long as what gave the event. */
    double reserved[4];
} nebula_event;

/* Impacts and maneuvers are always noted. With this on, so are apsides, closest approaches and
 * escapes, which makes advancing slower. */
nebula_status nebula_system_watch_orbits(nebula_system* system, int on, nebula_call* call);

/* Takes the oldest event that the clock has passed, and returns 1; or returns 0 if there is none.
 * The latest 100,000 are kept. */
int nebula_system_poll(nebula_system* system, nebula_event* event);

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
