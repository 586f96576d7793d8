#include "render/passes/glow_pass.h"

#include "render/passes/rock_pass.h"

namespace nebula {

void draw_glows(const Frame& frame) {
    struct Instance {
        glm::vec4 place;
        glm::vec4 light;
    };
    const Camera& camera = frame.camera;
    const double focal_length = camera.focal_length();
    const double least = 1.9 * std::max(static_cast<double>(camera.height) / 1080, 0.9);
    const double most = static_cast<double>(camera.height) / (frame.quality.fine ? 6 : 16);
    const RockShadows shadows(frame.view);
    std::vector<Instance> instances;
    instances.reserve(frame.view.glows.size());
    for (const DrawnGlow& glow : frame.view.glows) {
        const Vec3 seen = camera.to_view(glow.position);
        if (seen.z >= 0) continue;
        const double scale = focal_length / -seen.z;
        const double radius = std::max(glow.radius * scale, least);
        // glow.frag's bell holds about a fifth of the light that an even disc would.
        const double lit = glow.is_dust ? shadows.light_at({glow.position}) : 1;
        const double peak = lit * glow.area * scale * scale / (0.2 * pi * radius * radius);
        const double drawn = std::min(radius, most);
        const Vec2 pixel = Vec2(seen) * scale;
        if (std::abs(pixel.x) - drawn > camera.size().x / 2 ||
            std::abs(pixel.y) - drawn > camera.size().y / 2 || peak < 1e-5)
            continue;
        // Dust goes behind its rocks, or it would wash them out.
        const double depth = -seen.z + (glow.is_dust ? glow.radius : 0);
        instances.push_back({{pixel.x, pixel.y, frame.near / depth, drawn},
                             // Near points would otherwise grow blinding.
                             {glow.color * static_cast<float>(peak / (1 + peak / 6)), 0}});
    }
    if (instances.empty()) return;
    frame.aim(frame.programs.use("glow.vert", "glow.frag"), 1);
    gl::Geometry geometry;
    geometry.add_instances(instances);
    const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
    geometry.draw_quads();
}

void draw_embers(const Frame& frame, const DrawnBody& body, int rank) {
    const double reach = solid_reach(*body.surface);
    for (const Ember& ember : body.embers) {
        gl::Program& program = frame.programs.use("ember.frag");
        place_frame(program, frame, body.position, body.axes, body.radius);
        program.set("rank", rank);
        program.set("middle", Vec3f(ember.direction));
        program.set("size", ember.size);
        program.set("heat", ember.heat);
        program.set("reach", reach);
        const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
        frame.fill_sphere(
            body.position + body.axes * ember.direction * body.radius,
            body.radius * (1.5 * ember.size + reach - core_radius(body.surface->shape())));
    }
}

}  // namespace nebula
