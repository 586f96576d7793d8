// Draws the game with OpenGL 1.4, which needs no shaders and no loader.
#pragma once

#include <map>

#include <SDL_opengl.h>

#include "lander.h"

/// It lives no longer than its OpenGL context.
class Screen {
public:
    /// It waits for the ground around the game's camera.
    explicit Screen(const Lander& game);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    void draw(const Lander& game, int width, int height);

private:
    /// A mesh and its texture, on the graphics card.
    struct Drawing {
        GLuint list = 0;
        GLuint texture = 0;
    };

    static GLuint upload(const nebula_texture& texture, bool is_ground);
    static Drawing upload(const nebula_mesh& mesh, GLuint texture, bool is_ground);
    static void discard(const Drawing& drawing);
    void carry_out(const nebula::Stream::Changes& changes);
    void draw_prop(const nebula_instance& instance, const Vec& eye, float daylight);
    void draw_between(const Lander& game, double nearest, double farthest, double aspect,
                      float daylight);

    nebula::Planet planet_;
    nebula::Stream stream_;
    std::map<const nebula_piece*, Drawing> pieces_;
    std::map<std::uint32_t, std::vector<Drawing>> models_;  ///< Each with its levels of detail.
};
