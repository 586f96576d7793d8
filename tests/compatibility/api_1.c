/* Calls every function of the first release, and holds its structs to their layout on 64 bits.
 * It must go on working unchanged. */
#include <stdio.h>

#include <nebula/nebula.h>

#define SAME(claim) _Static_assert(claim, #claim)
#define AT(type, member, offset) SAME(offsetof(nebula_##type, member) == (offset))

SAME(sizeof(nebula_call) == 1080 && sizeof(nebula_planet_info) == 72 && sizeof(nebula_patch) == 16);
SAME(sizeof(nebula_hit) == 64 && sizeof(nebula_prop) == 80 && sizeof(nebula_body) == 184);
SAME(sizeof(nebula_maneuver) == 112 && sizeof(nebula_event) == 104);
SAME(sizeof(nebula_path_point) == 56 && sizeof(nebula_path) == 16);
AT(call, message, 24);
AT(planet_info, sea_level, 32);
AT(mesh, triangles, 48);
AT(hit, normal, 40);
AT(prop, id, 72);
AT(body, rotation, 88);
AT(maneuver, acceleration, 72);
AT(event, reason, 64);
AT(prediction, events, 24);
SAME(NEBULA_BAD_INPUT == 2 && NEBULA_OUT_OF_MEMORY == 4 && NEBULA_GROUND == 1);
SAME(NEBULA_AT_PERIAPSIS == 2 && NEBULA_BURN_SET == 2 && NEBULA_FRAME_VELOCITY == 3);
SAME(NEBULA_ESCAPE == 4 && NEBULA_MANEUVER_FAILED == 6);

int main(void) {
    nebula_planet* planet;
    nebula_planet_info info;
    nebula_mesh* mesh;
    nebula_props* props;
    nebula_hit hit;
    double ground;
    const double above[3] = {0, 0, 5};
    const double down[3] = {0, 0, -1};
    if (nebula_planet_read("planet.radius = 2", NULL, NULL, &planet, NULL) ||
        nebula_planet_describe(planet, &info, NULL) ||
        nebula_planet_sample(planet, above, 1, &ground, NULL, NULL, NULL, NULL) ||
        nebula_planet_mesh(planet, NULL, 2, NEBULA_SURFACE, &mesh, NULL) ||
        nebula_planet_raycast(planet, above, down, 10, NEBULA_GROUND, &hit, NULL) ||
        nebula_planet_props(planet, 0, &props, NULL))
        return 1;
    printf("%g %g %zu %.3f %zu\n", info.radius, ground, mesh->triangle_count, hit.distance,
           props->count);
    nebula_mesh_free(mesh);
    nebula_props_free(props);
    nebula_planet_free(planet);

    nebula_system* system;
    nebula_system* copy;
    nebula_prediction* future;
    nebula_body body;
    nebula_event event;
    size_t ship;
    const nebula_maneuver burn = {
        .ship = "b", .time = 1, .kind = NEBULA_BURN_VECTOR, .delta_v = {0, 2, 0}};
    if (nebula_system_read("system.gravitational_constant = 0\n"
                           "body = [{name = 'a', mass = 1, radius = 1}, {name = 'b', kind = "
                           "'ship', position = [9, 0, 0]}]",
                           NULL, NULL, &system, NULL) ||
        nebula_system_find(system, "b", &ship, NULL) ||
        nebula_system_add_maneuver(system, &burn, NULL) ||
        nebula_system_watch_orbits(system, 0, NULL) || nebula_system_copy(system, &copy, NULL) ||
        nebula_system_predict(copy, 3, NEBULA_NO_BODY, &future, NULL) ||
        nebula_system_advance(system, 3, NULL) || nebula_system_body(system, ship, &body, NULL) ||
        nebula_system_planet(system, 0, &planet, NULL) || !nebula_system_poll(system, &event))
        return 2;
    printf("%zu %g %g %zu %g\n", nebula_system_body_count(system), nebula_system_time(copy),
           body.position[1], future->path_count, event.time);
    nebula_planet_free(planet);
    nebula_prediction_free(future);
    nebula_system_free(copy);
    nebula_system_free(system);
    return nebula_version()[0] == 0 ||
           nebula_planet_open("", NULL, &planet, NULL) != NEBULA_BAD_INPUT ||
           nebula_system_open("", NULL, &system, NULL) != NEBULA_BAD_INPUT;
}
