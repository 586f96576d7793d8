#include "render/passes/shadow_pass.h"

#include "core/math/curve.h"
#include "render/passes/ground_pass.h"
#include "render/passes/prop_pass.h"

namespace nebula {
namespace {

/// From the planet's frame to one whose z points at the light.
glm::dmat3 light_axes(const Vec3& z) {
    const Vec3 x = normalize(cross(std::abs(z.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0), z));
    return glm::transpose(glm::dmat3(x, cross(z, x), z));
}

}  // namespace

ShadowMap::ShadowMap(int size)
    : depth_(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, glm::ivec3(size),
             {GL_DEPTH_COMPONENT, GL_FLOAT}),
      framebuffer_({}, &depth_) {
    depth_.set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    depth_.set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

CastShadows ShadowMap::draw(const BodyFrame& body) const {
    const TileRecipe& recipe = body.ready().source.recipe;
    const Vec3 z = body.to_light();
    const double reach = 1.05 * body.solid_reach();
    const double height = length(body.eye());
    // The warp bends straight edges, which only triangles that shrink toward the camera hide.
    const double nearness = recipe.resolution ? 0 : 1 - ramp(0.3, 1.5, body.altitude());
    const Vec3 focus = body.eye() * (nearness * std::max(1 - body.altitude() / height, 0.0));
    const double even_within = nearness > 0 ? 2 * body.altitude() / nearness : 1e3;
    const double span = reach + length(cross(focus, z));
    const CastShadows shadows{&depth_, light_axes(z), focus,
                              Vec3(std::min(even_within, 50.0),
                                   std::log1p(span / std::min(even_within, 50.0)), 2 * reach)};

    framebuffer_.bind();
    glClear(GL_DEPTH_BUFFER_BIT);
    gl::Program& program = body.frame().programs.use(
        "shadow.vert", "shadow.frag",
        {{"FIXED", recipe.resolution.has_value()}, {"FLAT", recipe.flat}});
    shadows.apply(program);
    program.set("sea_level", body.sea_level());
    program.set("eye", Vec3f(body.eye()));
    // Only the sides that face away from the light cast, so lit ground cannot shade itself.
    const gl::Enabled depth_test(GL_DEPTH_TEST);
    const gl::Enabled culling(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    for (const ChosenTile& chosen : body.ready().tiles)
        draw_tile(program, body, chosen, chosen.uncovered, false);
    cast_props(body, shadows);
    glCullFace(GL_BACK);
    return shadows;
}

Cascades ShadowMap::draw_close(const BodyFrame& body, ScatterPass& scatter) const {
    const int size = depth_.size().x / 2;
    const double radius = body.meters();
    const double altitude = body.altitude() * radius;
    const glm::dmat3 axes = light_axes(body.to_light());
    const Vec3 ahead = -body.frame().camera.axes[2] * body.body().axes;
    const double least = std::max(std::min(16.0, radius / 20), 1.3 * altitude);
    const double most = std::max(std::min(30000 + 10 * altitude, 1.5 * radius), 2 * least);
    Cascades cascades{&depth_};
    framebuffer_.bind();
    glClear(GL_DEPTH_BUFFER_BIT);
    const gl::Enabled depth_test(GL_DEPTH_TEST);
    for (int number = 0; number < 4; ++number) {
        // Sizes go in steps, and boxes move by whole texels, so that shadows' edges keep still.
        const double half =
            std::exp2(std::round(4 * std::log2(least * std::pow(most / least, number / 3.0))) / 4);
        const double texel = 2 * half / size;
        const Vec2 eye(axes * body.eye() * radius);
        const Vec2 middle =
            glm::round((eye + Vec2(axes * ahead) * (0.8 * half)) / texel) * texel - eye;
        const Cascade& cascade = cascades.boxes.at(static_cast<std::size_t>(number)) = {
            number, axes, middle, half, std::max(8 * half, 2 * most), texel};
        glViewport(number % 2 * size, number / 2 * size, size, size);
        if (body.ready().scatter != nullptr) scatter.cast(body, cascade);
        gl::Program& program = body.frame().programs.use("shadow.vert", "shadow.frag",
                                                         {{"CLOSE", 1}, {"FIXED", 0}, {"FLAT", 0}});
        body.place(program);
        cascade.aim(program);
        const gl::Enabled culling(GL_CULL_FACE);
        glCullFace(GL_FRONT);
        for (const ChosenTile& chosen : body.ready().tiles) {
            if (cascade.holds(body.from_eye(chosen.center), chosen.radius * radius))
                draw_tile(program, body, chosen, chosen.uncovered, false);
        }
        cast_props(body, cascade);
        glCullFace(GL_BACK);
    }
    return cascades;
}

}  // namespace nebula
