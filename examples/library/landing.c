/* Drops a lander on a planet, and meshes the part of the ground that it sees.
 *   cc landing.c $(pkg-config --cflags --libs nebula) -o landing && ./landing terra.toml
 */
#include <stdio.h>

#include <nebula/nebula.h>

static nebula_status land(const nebula_planet* planet, nebula_call* call) {
    nebula_planet_info info;
    nebula_status status = nebula_planet_describe(planet, &info, call);
    if (status != NEBULA_OK) return status;

    const double origin[3] = {0, 0, 2 * info.highest};
    const double down[3] = {0, 0, -1};
    nebula_hit hit;
    status = nebula_planet_raycast(planet, origin, down, origin[2], NEBULA_SURFACE, &hit, call);
    if (status != NEBULA_OK) return status;
    printf("The north pole of %s is %.4f from its center.\n", info.name, hit.position[2]);

    const nebula_patch near_pole = {.face = 4, .level = 3, .column = 4, .row = 4};
    nebula_mesh* mesh;
    status = nebula_planet_mesh(planet, &near_pole, 33, NEBULA_SURFACE, &mesh, call);
    if (status != NEBULA_OK) return status;
    printf("The patch beside it has %zu triangles.\n", mesh->triangle_count);
    nebula_mesh_free(mesh);
    return NEBULA_OK;
}

int main(int argc, char** argv) {
    nebula_call call = {0};
    nebula_planet* planet;
    nebula_status status =
        nebula_planet_open(argc > 1 ? argv[1] : "terra.toml", NULL, &planet, &call);
    if (status == NEBULA_OK) status = land(planet, &call);
    if (status != NEBULA_OK) fprintf(stderr, "%s\n", call.message);
    nebula_planet_free(planet);
    return (int)status;
}
