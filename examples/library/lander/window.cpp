// The lander in a window: lander [SEED]
#include <fstream>
#include <iostream>
#include <sstream>

#include <SDL.h>

#include "autopilot.h"
#include "screen.h"

namespace {

constexpr const char* save_file = "lander-save.toml";

Controls held_keys(const Lander& game) {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto axis = [&](SDL_Scancode more, SDL_Scancode less) {
        return 1.0 * held[more] - held[less];
    };
    Controls controls{1.0 * held[SDL_SCANCODE_SPACE], axis(SDL_SCANCODE_W, SDL_SCANCODE_S),
                      axis(SDL_SCANCODE_D, SDL_SCANCODE_A)};
    if (held[SDL_SCANCODE_P] != 0) controls = autopilot(game);
    controls.turn = axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
    controls.look_up = axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN);
    return controls;
}

std::string title_of(const Lander& game, const std::string& news) {
    const nebula_ship& ship = game.ship();
    std::ostringstream title;
    title << news << " | ";
    if (game.is_wrecked()) {
        title << "R: again, F9: load";
    } else if (game.is_walking()) {
        title << "WASD: walk, arrows: look, E: board, F5: save, F9: load";
    } else {
        title << std::lround(ship.altitude) << " m up, "
              << std::lround(length(Vec::of(ship.local_velocity))) << " m/s, fuel "
              << std::lround(ship.delta_v_left) << " | Space: engine, WASD: sideways, "
              << (ship.landed != 0 ? "E: get out" : "hold P: autopilot") << ", F5: save, F9: load";
    }
    return title.str();
}

void play(SDL_Window* window, std::int64_t seed) {
    auto game = std::make_unique<Lander>(seed);
    const std::string start = game->save();
    auto screen = std::make_unique<Screen>(*game);
    std::string news = "Press a key to start";
    bool is_paused = true;
    for (Uint32 before = SDL_GetTicks();;) {
        Controls controls = held_keys(*game);
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0
                                        ? event.key.keysym.sym
                                        : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return;
            if (key != SDLK_UNKNOWN && std::exchange(is_paused, false)) news = "Land under 5 m/s";
            controls.door = controls.door || key == SDLK_e;
            if (key == SDLK_F5 && !game->is_wrecked())
                news = std::ofstream(save_file) << game->save() << std::flush ? "Saved"
                                                                              : "Could not save";
            if (key != SDLK_F9 && key != SDLK_r) continue;
            std::ostringstream saved;
            saved << std::ifstream(save_file).rdbuf();
            try {
                game = std::make_unique<Lander>(key == SDLK_r ? start : saved.str());
                screen = std::make_unique<Screen>(*game);
                news = "Loaded; press a key";
                is_paused = true;
            } catch (const std::exception& error) {
                news = error.what();
            }
        }
        const Uint32 now = SDL_GetTicks();
        // Short steps keep the autopilot steady where frames are slow.
        for (Uint32 left = std::min(now - std::exchange(before, now), 500U);
             !is_paused && (left > 0 || controls.door);) {
            const Uint32 step = std::min(left, 20U);
            game->play(controls, step / 1000.0);
            left -= step;
            controls = held_keys(*game);
        }
        for (const std::string& latest : game->take_news()) news = latest;
        int width = 0;
        int height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        screen->draw(*game, width, height);
        SDL_SetWindowTitle(window, title_of(*game, news).c_str());
        SDL_GL_SwapWindow(window);
    }
}

}  // namespace

int main(int count, char** words) {
    int status = 0;
    try {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        SDL_Window* window = SDL_CreateWindow("Making a solar system...", SDL_WINDOWPOS_CENTERED,
                                              SDL_WINDOWPOS_CENTERED, 1280, 720,
                                              SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
        if (window == nullptr || SDL_GL_CreateContext(window) == nullptr)
            throw std::runtime_error(SDL_GetError());
        SDL_GL_SetSwapInterval(1);
        play(window, count > 1 ? std::stoll(words[1]) : 1);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    SDL_Quit();
    return status;
}
