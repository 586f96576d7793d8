#include "render/body_pass.h"

#include <algorithm>

#include "bake/model.h"

namespace nebula {
namespace {

constexpr std::string_view vertex_source =
#include "body.vert.inc"
    ;
constexpr std::string_view fragment_source =
#include "body.frag.inc"
    ;

constexpr std::size_t max_lights = 4;  // As in body.frag.

bool is_in_sight(const Camera& camera, const Vec3& center, double reach) {
    const Vec2 slope = Vec2(camera.width, camera.height) / (2 * camera.focal_length());
    const Vec2 outside =
        (glm::abs(Vec2(center)) + slope * center.z) / glm::sqrt(1.0 + slope * slope);
    return outside.x < reach && outside.y < reach;
}

PlanetModel bake_for_size(const Planet& planet, double pixel_radius, const Progress& progress) {
    const bool plain = planet.is_plain();
    // A face spans about 1.5 radii, so this gives each pixel a texel and a half across.
    const double texels =
        plain ? 64 : std::clamp(std::ceil(pixel_radius * 2.3 / 64) * 64, 64.0, 2048.0);
    const double vertices = std::clamp(pixel_radius * (plain ? 0.2 : 0.8), 12.0, 513.0);
    const auto resolution =
        planet.settings().resolution.value_or(static_cast<std::int64_t>(vertices));
    return bake_model(planet, static_cast<std::size_t>(resolution),
                      static_cast<std::size_t>(texels), progress);
}

}  // namespace

BodyPass::BodyPass() : program_(vertex_source, fragment_source) {}

void BodyPass::draw(const View& view, const Progress& progress) const {
    const Camera& camera = view.camera;
    program_.use();
    program_.set("lens", Vec2f(2 * camera.focal_length() / Vec2(camera.width, camera.height)));
    program_.set("fill_light", view.fill_light);
    program_.set("color_map", 0);
    program_.set("normal_map", 1);
    program_.set("roughness_map", 2);
    program_.set("glow_map", 3);
    glEnable(GL_CULL_FACE);
    for (std::size_t i = 0; i < view.bodies.size(); ++i) {
        draw_body(view, view.bodies[i], progress.item(i, view.bodies.size()));
    }
    glDisable(GL_CULL_FACE);
}

void BodyPass::draw_body(const View& view, const DrawnBody& body, const Progress& progress) const {
    const Camera& camera = view.camera;
    const Vec3 center = camera.to_view(body.position);
    const double distance = std::max(length(center), body.radius);
    if (!is_in_sight(camera, center, body.radius * 1.1 * (1 + body.surface->shape().highest())))
        return;

    const PlanetModel model =
        bake_for_size(*body.surface, camera.focal_length() * body.radius / distance, progress);
    gl::Geometry geometry;
    geometry.add_attribute(model.mesh.positions);
    geometry.add_attribute(model.mesh.normals);
    geometry.add_attribute(model.tangents);
    geometry.add_attribute(model.texture_coordinates);
    geometry.set_triangles(model.triangles);
    const gl::Handle color = gl::make_texture(model.textures.color, true);
    const gl::Handle normal = gl::make_texture(model.textures.normal, false);
    const gl::Handle roughness = gl::make_texture(model.textures.roughness, false);
    const gl::Handle glow = gl::make_texture(model.textures.glow.value_or(Image(1, 1)), true);
    gl::bind_texture(3, glow);
    // A disc with nothing on it may burn out; granules need to stay in range.
    program_.set("brilliance", model.textures.glow ? 2.2F : 6.0F);
    gl::bind_texture(0, color);
    gl::bind_texture(1, normal);
    gl::bind_texture(2, roughness);

    std::vector<Light> nearest = view.lights;
    std::erase_if(nearest, [&](const Light& light) { return light.position == body.position; });
    std::ranges::sort(nearest, {}, [&](const Light& light) {
        return length_squared(light.position - body.position);
    });
    std::vector<Vec3f> directions;
    std::vector<Vec3f> colors;
    for (const Light& light : std::span(nearest).first(std::min(nearest.size(), max_lights))) {
        directions.emplace_back(normalize(light.position - body.position) * camera.axes);
        colors.push_back(light.color);
    }
    program_.set("light_count", static_cast<int>(directions.size()));
    program_.set("light_directions", directions);
    program_.set("light_colors", colors);
    program_.set("glow", static_cast<int>(body.glow));

    // In units of the body's distance, floats are exact enough at any scale.
    program_.set("rotation", glm::mat3(glm::transpose(camera.axes) * body.axes));
    program_.set("center", Vec3f(center / distance));
    program_.set("radius", static_cast<float>(body.radius / distance));
    program_.set("log_unit", static_cast<float>(std::log2(distance)));
    geometry.draw_triangles();
}

}  // namespace nebula
