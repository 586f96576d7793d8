/* Prints a planet's height at one place, and the sizes of its props, to the last digit. The path
 * comes on standard input, where it is UTF-8 on every system. */
#include <stdio.h>

#include <nebula/nebula.h>

int main(void) {
    char path[4096] = {0};
    const double direction[3] = {0.3, -0.5, 0.8};
    nebula_call call = {0};
    nebula_planet* planet = NULL;
    nebula_props* props = NULL;
    double ground = 0;
    if (fread(path, 1, sizeof path - 1, stdin) == 0 ||
        nebula_planet_open(path, NULL, &planet, &call) ||
        nebula_planet_sample(planet, direction, 1, &ground, NULL, NULL, NULL, &call) ||
        nebula_planet_props(planet, 0, &props, &call)) {
        fprintf(stderr, "%s\n", call.message);
        return 1;
    }
    printf("%.17g", ground);
    for (size_t i = 0; i < props->count; ++i) printf(" %.17g", props->items[i].size);
    printf("\n");
    nebula_props_free(props);
    nebula_planet_free(planet);
    return 0;
}
