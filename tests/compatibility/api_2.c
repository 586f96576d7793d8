/* A game against the second round's API. It loads a game that was saved then, and plays on. */
#include <nebula/nebula.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const saved_game =
#include "api_2_saved.inc"
    ;

static nebula_call call;

static void must(nebula_status status) {
    if (status == NEBULA_OK) return;
    printf("failed: %s\n", call.message);
    exit(1);
}

static void print_bits(const char* name, double number) {
    uint32_t halves[2];
    memcpy(halves, &number, sizeof halves);
    printf("%s %08lx%08lx\n", name, (unsigned long)halves[1], (unsigned long)halves[0]);
}

static void hear(nebula_system* system, const nebula_event* event, void* user) {
    ++*(int*)user;
    printf("event %d of %d, maneuver %d\n", (int)event->kind, (int)event->body,
           (int)event->maneuver);
    print_bits("at", nebula_system_time(system));
}

static void look_at(const nebula_planet* planet, const double direction[3]) {
    nebula_place place;
    must(nebula_planet_places(planet, direction, 1, &place, &call));
    print_bits("ground", place.ground);
    print_bits("temperature", place.temperature);

    nebula_instances* near = NULL;
    nebula_model* model = NULL;
    must(nebula_planet_props_near(planet, direction, 20, 0, &near, &call));
    must(nebula_planet_model(planet, near->items[0].model, &model, &call));
    printf("props %d, model %d\n", (int)near->count, model->levels[2].triangle_count > 0);
    nebula_model_free(model);
    nebula_instances_free(near);

    nebula_stream* stream = NULL;
    nebula_stream_changes changes;
    const nebula_stream_options options = {.texture_size = 4, .prop_range = -1};
    must(nebula_stream_open(planet, &options, &stream, &call));
    must(nebula_stream_update(stream, (const double[]){1e6, 0, 0}, 1, &changes, &call));
    printf("patches %d, texels %d\n", (int)changes.added_count,
           (int)changes.added[0]->colors.width);
    nebula_stream_free(stream);
}

int main(void) {
    nebula_system* game = NULL;
    int heard = 0;
    size_t eagle = 0;
    size_t guest = 0;
    nebula_ship ship;
    nebula_planned planned;
    must(nebula_system_load(saved_game, NULL, &game, &call));
    printf("notices '%s'\n", call.message);
    must(nebula_system_find(game, "Eagle", &eagle, &call));
    must(nebula_system_listen(game, hear, &heard, &call));
    must(nebula_system_maneuver(game, eagle, 2, &planned, &call));
    must(nebula_system_cancel_maneuver(game, planned.id, &call));
    must(nebula_system_add_body(game, "Guest",
                                (const char*[]){"kind=ship", "position=0,0,9e3", NULL}, NULL,
                                &guest, &call));
    must(nebula_system_set_body(game, guest, (const char*[]){"delta_v_budget=1", NULL}, &call));
    must(nebula_system_move_body(game, guest, (const double[]){0, 0, 8e3},
                                 (const double[]){1, 0, 0}, &call));
    must(nebula_system_turn_ship(game, guest, (const double[]){0, 0, 1, 0}, &call));
    must(nebula_system_set_throttle(game, guest, (const double[]){0.5, 0, 0}, NEBULA_FRAME_SHIP,
                                    &call));
    must(nebula_system_advance(game, 30, &call));
    must(nebula_system_remove_body(game, guest, &call));
    must(nebula_system_ship(game, eagle, &ship, &call));
    printf("heard %d, guest %d, landed %d on %d\n", heard, (int)guest, ship.landed,
           (int)ship.primary);
    print_bits("x", ship.local_position[0]);
    print_bits("left", ship.delta_v_left);

    nebula_planet* planet = NULL;
    must(nebula_system_planet(game, ship.primary, &planet, &call));
    look_at(planet, ship.local_position);
    nebula_planet_free(planet);

    nebula_text* text = NULL;
    must(nebula_system_save(game, &text, &call));
    printf("saved %d\n", text->size == strlen(text->text));
    nebula_text_free(text);
    nebula_system_free(game);

    must(nebula_planet_make("moon", 1, (const char*[]){"relief=2", NULL}, &planet, &call));
    must(nebula_system_make(1, (const char*[]){"planets=1", NULL}, &game, &call));
    nebula_planet_free(planet);
    nebula_system_free(game);
    return 0;
}
