#include "screen.h"

#include <algorithm>
#include <array>

namespace {

using Color = std::array<float, 4>;

constexpr double half_view = 0.55;  ///< The tangent of half the view's height.

nebula_stream_options stream_options() {
    nebula_stream_options options{};
    options.prop_range = 30;
    options.ground_cover = 1;
    return options;
}

/// Without shaders, a tint is given to the light instead of to the thing.
void shine(float daylight, const float* tint) {
    const Color direct{0.75F * daylight * tint[0], 0.72F * daylight * tint[1],
                       0.62F * daylight * tint[2], 1};
    const float sky = 0.12F + 0.6F * daylight;
    const Color ambient{sky * tint[0], sky * tint[1], sky * tint[2], 1};
    glLightfv(GL_LIGHT0, GL_DIFFUSE, direct.data());
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, ambient.data());
}

constexpr Color white{1, 1, 1, 1};

/// Places are taken from the eye in doubles, so that only small numbers reach the graphics card.
void push_frame(const Vec& from_eye, const Vec& x, const Vec& y, const Vec& z) {
    const std::array<double, 16> matrix{x.x, x.y, x.z, 0, y.x,        y.y,        y.z,        0,
                                        z.x, z.y, z.z, 0, from_eye.x, from_eye.y, from_eye.z, 1};
    glPushMatrix();
    glMultMatrixd(matrix.data());
}

/// Around the Z axis, from one radius and height to another.
void draw_cone(const Color& color, double low_radius, double low, double high_radius, double high,
               int sides = 10) {
    glColor4fv(color.data());
    glBegin(GL_QUAD_STRIP);
    for (int side = 0; side <= sides; ++side) {
        const double cos = std::cos(6.2831853 * side / sides);
        const double sin = std::sin(6.2831853 * side / sides);
        glNormal3d(cos * (high - low), sin * (high - low), low_radius - high_radius);
        glVertex3d(cos * high_radius, sin * high_radius, high);
        glVertex3d(cos * low_radius, sin * low_radius, low);
    }
    glEnd();
}

void draw_ship(const Lander& game, const Vec& eye) {
    const nebula_ship& ship = game.ship();
    const Compass compass(Vec::of(ship.local_position));
    glBindTexture(GL_TEXTURE_2D, 0);
    push_frame(Vec::of(ship.local_position) - eye, compass.east, compass.north, compass.up);
    draw_cone({0.85F, 0.65F, 0.2F, 1}, 1.5, 1, 1.5, 1.9);
    draw_cone({0.85F, 0.86F, 0.88F, 1}, 1.5, 1.9, 1.1, 3.1);
    draw_cone({0.15F, 0.25F, 0.4F, 1}, 1.1, 3.1, 0, 3.9);
    for (int leg = 0; leg < 4; ++leg) {
        glRotated(90, 0, 0, 1);
        push_frame({2.3, 0, -0.2}, {1, 0, 0}, {0, 1, 0}, {-0.55, 0, 1});
        draw_cone({0.5F, 0.5F, 0.52F, 1}, 0.1, 0, 0.1, 1.7);
        glPopMatrix();
    }
    glDisable(GL_LIGHTING);
    if (ship.throttle[2] > 0)
        draw_cone({1, 0.75F, 0.3F, 1}, 0, 0.9 - ship.throttle[2] / 4, 0.55, 1);
    glEnable(GL_LIGHTING);
    glPopMatrix();
}

}  // namespace

Screen::Screen(const Lander& game) : planet_(game.planet()), stream_(planet_, stream_options()) {
    carry_out(stream_.complete(game.eye()));
}

Screen::~Screen() {
    for (const auto& [piece, drawing] : pieces_) discard(drawing);
    for (const auto& [number, levels] : models_)
        std::for_each(levels.begin(), levels.end(), discard);
}

GLuint Screen::upload(const nebula_texture& texture, bool is_ground) {
    GLuint name = 0;
    if (texture.width == 0) return name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    for (const GLenum way : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, way, is_ground ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    // The ground's alpha is its roughness, which this leaves out.
    glTexImage2D(GL_TEXTURE_2D, 0, is_ground ? GL_RGB : GL_RGBA,
                 static_cast<GLsizei>(texture.width), static_cast<GLsizei>(texture.height), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, texture.texels);
    return name;
}

Screen::Drawing Screen::upload(const nebula_mesh& mesh, GLuint texture, bool is_ground) {
    const Drawing drawing{glGenLists(1), texture};
    glVertexPointer(3, GL_FLOAT, 0, mesh.positions);
    glNormalPointer(GL_FLOAT, 0, mesh.normals);
    glTexCoordPointer(2, GL_FLOAT, 0, mesh.uvs);
    glColorPointer(3, GL_FLOAT, 0, mesh.colors);
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_TEXTURE_COORD_ARRAY})
        glEnableClientState(array);
    is_ground ? glDisableClientState(GL_COLOR_ARRAY) : glEnableClientState(GL_COLOR_ARRAY);
    glNewList(drawing.list, GL_COMPILE);
    glBindTexture(GL_TEXTURE_2D, drawing.texture);
    glColor4fv(white.data());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * mesh.triangle_count), GL_UNSIGNED_INT,
                   mesh.triangles);
    glEndList();
    return drawing;
}

void Screen::discard(const Drawing& drawing) {
    glDeleteLists(drawing.list, 1);
    glDeleteTextures(1, &drawing.texture);
}

void Screen::carry_out(const nebula::Stream::Changes& changes) {
    for (const nebula_piece* piece : changes.dropped) discard(pieces_.extract(piece).mapped());
    for (const nebula_piece* piece : changes.added)
        pieces_[piece] = piece->ground.vertex_count > 0
                             ? upload(piece->ground, upload(piece->colors, true), true)
                             : Drawing{};
}

void Screen::draw_prop(const nebula_instance& instance, const Vec& eye, float daylight) {
    std::vector<Drawing>& levels = models_[instance.model];
    if (levels.empty()) {
        const nebula::Model model = planet_.model(instance.model);
        const GLuint texture = upload(model->texture, false);
        for (const nebula_mesh& mesh : model->levels)
            levels.push_back(upload(mesh, texture, false));
    }
    const nebula_prop& prop = instance.prop;
    const Vec offset = Vec::of(prop.position) - eye;
    const double sizes_away = length(offset) / prop.size;
    push_frame(offset, turned({prop.size, 0, 0}, prop.rotation),
               turned({0, prop.size, 0}, prop.rotation), turned({0, 0, prop.size}, prop.rotation));
    shine(daylight, instance.tint);
    glCallList(levels[sizes_away < 3 ? 0 : sizes_away < 8 ? 1 : 2].list);
    glPopMatrix();
}

void Screen::draw_between(const Lander& game, double nearest, double farthest, double aspect,
                          float daylight) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    const double top = nearest * half_view;
    glFrustum(-top * aspect, top * aspect, -top, top, nearest, farthest);
    glMatrixMode(GL_MODELVIEW);
    glClear(GL_DEPTH_BUFFER_BIT);
    const Vec eye = game.eye();
    const Vec gaze = game.gaze();
    const auto is_seen = [&](const double* middle, double reach) {
        const Vec offset = Vec::of(middle) - eye;
        const double depth = dot(offset, gaze);
        return depth + reach > nearest && depth - reach < farthest &&
               length(offset - gaze * depth) <
                   (depth + 2 * reach) * half_view * std::hypot(1, aspect);
    };
    for (const auto& [piece, drawing] : pieces_) {
        if (!is_seen(piece->origin, piece->reach)) continue;
        shine(daylight, white.data());
        push_frame(Vec::of(piece->origin) - eye, {1, 0, 0}, {0, 1, 0}, {0, 0, 1});
        glCallList(drawing.list);
        glPopMatrix();
        for (std::size_t i = 0; i < piece->props.count; ++i) {
            const nebula_instance& instance = piece->props.items[i];
            if (is_seen(instance.prop.position, instance.prop.size))
                draw_prop(instance, eye, daylight);
        }
    }
    shine(daylight, white.data());
    if (!game.is_wrecked()) draw_ship(game, eye);
}

void Screen::draw(const Lander& game, int width, int height) {
    carry_out(stream_.update(game.eye()));

    const Vec sun = game.to_sun();
    const Vec up = unit(game.eye());
    const auto daylight = static_cast<float>(std::clamp(0.3 + 3 * dot(sun, up), 0.0, 1.0));
    const Color sky{0.6F * daylight, 0.74F * daylight, 0.92F * daylight, 1};
    glViewport(0, 0, width, height);
    glClearColor(sky[0], sky[1], sky[2], 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_TEXTURE_2D, GL_LIGHTING, GL_LIGHT0,
                                 GL_COLOR_MATERIAL, GL_NORMALIZE, GL_ALPHA_TEST, GL_FOG})
        glEnable(feature);
    glAlphaFunc(GL_GREATER, 0.3F);
    glFogfv(GL_FOG_COLOR, sky.data());
    glFogf(GL_FOG_DENSITY, 1.0F / 25000);

    const Vec back = game.gaze() * -1;
    const Vec right = unit(cross(up, back));
    const Vec top = cross(back, right);
    glLoadIdentity();
    push_frame({}, {right.x, top.x, back.x}, {right.y, top.y, back.y}, {right.z, top.z, back.z});
    const Color to_sun{static_cast<float>(sun.x), static_cast<float>(sun.y),
                       static_cast<float>(sun.z), 0};
    glLightfv(GL_LIGHT0, GL_POSITION, to_sun.data());
    // One depth buffer cannot span a step and a horizon.
    draw_between(game, 995, 2e6, 1.0 * width / height, daylight);
    draw_between(game, 0.2, 1000, 1.0 * width / height, daylight);
    glPopMatrix();
}
