#include "render/body_pass.h"

#include <algorithm>
#include <string>

#include "bake/model.h"

namespace nebula {
namespace {

constexpr std::string_view frame_source =
#include "body_frame.glsl.inc"
    ;
constexpr std::string_view ground_vertex_source =
#include "ground.vert.inc"
    ;
constexpr std::string_view ground_fragment_source =
#include "ground.frag.inc"
    ;
constexpr std::string_view shell_vertex_source =
#include "shell.vert.inc"
    ;
constexpr std::string_view cloud_fragment_source =
#include "clouds.frag.inc"
    ;
constexpr std::string_view ring_fragment_source =
#include "rings.frag.inc"
    ;

std::string framed(std::string_view source) {
    return std::string(frame_source).append("#line 1\n").append(source);
}

PlanetModel bake_for_size(const Planet& planet, double pixel_radius, const Progress& progress) {
    const bool smooth = planet.shape().lowest() == planet.shape().highest();
    // A face spans about 1.5 radii, so this gives each pixel a texel and a half across.
    const double texels =
        planet.is_plain() ? 64 : std::clamp(std::ceil(pixel_radius * 2.3 / 64) * 64, 64.0, 2048.0);
    const double vertices = std::clamp(pixel_radius * (smooth ? 0.2 : 0.8), 12.0, 513.0);
    const auto resolution =
        planet.settings().resolution.value_or(static_cast<std::int64_t>(vertices));
    return bake_model(planet, static_cast<std::size_t>(resolution),
                      static_cast<std::size_t>(texels), progress);
}

}  // namespace

BodyPass::BodyPass(const View& view)
    : ground_(framed(ground_vertex_source), framed(ground_fragment_source)),
      clouds_(framed(shell_vertex_source), framed(cloud_fragment_source)),
      rings_(framed(shell_vertex_source), framed(ring_fragment_source)) {
    std::vector<const DrawnBody*> bodies;
    bodies.reserve(view.bodies.size());
    for (const DrawnBody& body : view.bodies) bodies.push_back(&body);
    std::ranges::stable_sort(bodies, std::greater(), [&](const DrawnBody* body) {
        return length(body->position - view.camera.position);
    });
    for (const DrawnBody* body : bodies) {
        BodyFrame frame(view, *body);
        if (frame.is_in_sight(1.1 * reach_of(*body->surface))) frames_.push_back(std::move(frame));
    }
}

void BodyPass::draw_ground(const Progress& progress) {
    glEnable(GL_CULL_FACE);
    for (std::size_t i = 0; i < frames_.size(); ++i) {
        frames_[i].bake_shells();
        draw_ground(frames_[i], progress.item(i, frames_.size()));
    }
    glDisable(GL_CULL_FACE);
}

void BodyPass::draw_ground(const BodyFrame& frame, const Progress& progress) const {
    const PlanetModel model = bake_for_size(*frame.body().surface, frame.pixel_radius(), progress);
    gl::Geometry geometry;
    geometry.add_attribute(model.mesh.positions);
    geometry.add_attribute(model.mesh.normals);
    geometry.add_attribute(model.tangents);
    geometry.add_attribute(model.texture_coordinates);
    geometry.set_triangles(model.triangles);
    const PlanetTextures& textures = model.textures;
    const std::array maps{gl::make_texture(textures.color, true),
                          gl::make_texture(textures.normal, false),
                          gl::make_texture(textures.roughness, false),
                          gl::make_texture(textures.glow.value_or(Image(1, 1)), true)};
    constexpr std::array names{"color_map", "normal_map", "roughness_map", "glow_map"};
    frame.apply(ground_);
    for (GLuint unit = 0; unit < maps.size(); ++unit) {
        gl::bind_texture(unit, maps[unit]);
        ground_.set(names[unit], static_cast<int>(unit));
    }
    ground_.set("glow", static_cast<int>(frame.body().glow));
    // A disc with nothing on it may burn out; granules need to stay in range.
    ground_.set("brilliance", textures.glow ? 2.2F : 6.0F);
    geometry.draw_triangles();
}

void BodyPass::draw_shells() const {
    const PlanetMesh unit_sphere = build_mesh(Planet({}), 49);
    gl::Geometry sphere;
    sphere.add_attribute(unit_sphere.positions);
    sphere.set_triangles(mesh_triangles(unit_sphere));
    gl::Geometry square;
    square.add_attribute(std::vector<Vec3f>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
    square.set_triangles({0, 1, 2, 0, 2, 3});

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (const BodyFrame& frame : frames_) {
        const PlanetSettings& settings = frame.body().surface->settings();
        if (settings.clouds) {
            frame.apply(clouds_);
            clouds_.set("size", static_cast<float>(1 + settings.clouds->height));
            clouds_.set("color", to_linear(settings.clouds->color));
            glEnable(GL_CULL_FACE);
            sphere.draw_triangles();
            glDisable(GL_CULL_FACE);
        }
        if (settings.rings) {
            frame.apply(rings_);
            rings_.set("size", static_cast<float>(settings.rings->outer_radius));
            square.draw_triangles();
        }
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

}  // namespace nebula
