#include "render/overlay_pass.h"

#include <glm/vec4.hpp>

#include "core/hash.h"

namespace nebula {
namespace {

constexpr std::string_view sprite_vertex_source =
#include "sprite.vert.inc"
    ;
constexpr std::string_view sprite_fragment_source =
#include "sprite.frag.inc"
    ;
constexpr std::string_view line_vertex_source =
#include "line.vert.inc"
    ;
constexpr std::string_view line_fragment_source =
#include "line.frag.inc"
    ;

/// Sizes in pixels are for a picture 720 high, and grow with it.
float pixel_scale(const Camera& camera) {
    return std::max(1.0F, static_cast<float>(camera.height) / 720);
}

class Sprites {
public:
    explicit Sprites(const Camera& camera) : camera_(camera) {}

    /// An opacity of 0 adds light and hides nothing.
    void add(const Vec3& seen, double radius, const Vec3f& light, float opacity,
             bool corona = false) {
        if (seen.z >= 0) return;
        const Vec3 screen = camera_.to_screen(seen);
        const double reach = radius * 8 + 2;
        if (std::abs(screen.x) > static_cast<double>(camera_.width) + reach ||
            std::abs(screen.y) > static_cast<double>(camera_.height) + reach) {
            return;
        }
        places_.emplace_back(screen.x, screen.y, std::log2(screen.z), corona ? -radius : radius);
        colors_.emplace_back(light, opacity);
    }

    void draw() const {
        gl::Geometry geometry;
        geometry.add_attribute(places_);
        geometry.add_attribute(colors_);
        geometry.draw_quads();
    }

private:
    const Camera& camera_;
    std::vector<glm::vec4> places_;
    std::vector<glm::vec4> colors_;
};

void add_star_field(const Camera& camera, Sprites& sprites) {
    for (std::uint64_t star = 0; star < 24000; ++star) {
        Random random(1, star);
        const double z = random.uniform(-1, 1);
        const double longitude = random.uniform(0, 2 * pi);
        const Vec3 direction(Vec2(std::cos(longitude), std::sin(longitude)) * std::sqrt(1 - z * z),
                             z);
        // Stars spread evenly in space: those brighter than b are b^-1.5 of all.
        const double brightness = std::min(0.03 * std::pow(random.uniform(1e-6, 1), -2.0 / 3), 2.0);
        const Vec3 tint = glm::mix(Vec3(1, 0.8, 0.6), Vec3(0.7, 0.82, 1), random.uniform());
        sprites.add(direction * camera.axes * 1e70, 0.6 * pixel_scale(camera), tint * brightness,
                    0);
    }
}

/// Cuts a segment of the view down to the part inside a pyramid somewhat wider than the picture.
bool clip(const Camera& camera, Vec3& from, Vec3& to) {
    const Vec2 slope = Vec2(camera.width, camera.height) * (0.6 / camera.focal_length());
    for (const Vec3& outward :
         {Vec3(1, 0, slope.x), Vec3(-1, 0, slope.x), Vec3(0, 1, slope.y), Vec3(0, -1, slope.y)}) {
        const double a = dot(outward, from);
        const double b = dot(outward, to);
        if (a > 0 && b > 0) return false;
        if (a > 0 || b > 0) (a > 0 ? from : to) = glm::mix(from, to, a / (a - b));
    }
    return from.z < 0 && to.z < 0;
}

}  // namespace

OverlayPass::OverlayPass()
    : sprites_(sprite_vertex_source, sprite_fragment_source),
      lines_(line_vertex_source, line_fragment_source) {}

void OverlayPass::draw(const View& view) const {
    const Vec2f size(view.camera.width, view.camera.height);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    // Where segments overlap, the brighter wins, so joints do not show as beads.
    glBlendEquation(GL_MAX);
    lines_.use();
    lines_.set("picture_size", size);
    lines_.set("half_width", 0.65F * pixel_scale(view.camera));
    for (const DrawnPath& path : view.paths) draw_path(view.camera, path);

    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    sprites_.use();
    sprites_.set("picture_size", size);
    draw_sprites(view);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void OverlayPass::draw_sprites(const View& view) const {
    const Camera& camera = view.camera;
    Sprites sprites(camera);
    if (view.star_field) add_star_field(camera, sprites);
    for (const DrawnDot& dot : view.dots) {
        sprites.add(camera.to_view(dot.position), dot.radius * pixel_scale(camera),
                    to_linear(dot.color) * dot.opacity, dot.opacity);
    }
    for (const DrawnBody& body : view.bodies) {
        const Vec3 seen = camera.to_view(body.position);
        if (body.glow == Glow::none || -seen.z <= body.radius) continue;
        const double radius = camera.focal_length() * body.radius /
                              std::sqrt(seen.z * seen.z - body.radius * body.radius);
        sprites.add(seen, radius, to_linear(body.color) * (body.glow == Glow::star ? 1 : 0.3F), 0,
                    true);
    }
    sprites.draw();
}

void OverlayPass::draw_path(const Camera& camera, const DrawnPath& path) const {
    std::vector<Vec3f> starts;
    std::vector<Vec3f> ends;
    const auto projected = [&](const Vec3& seen) {
        const Vec3 screen = camera.to_screen(seen);
        return Vec3f(screen.x, screen.y, std::log2(screen.z));
    };
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        Vec3 from = camera.to_view(path.points[i - 1]);
        Vec3 to = camera.to_view(path.points[i]);
        if (!clip(camera, from, to)) continue;
        starts.push_back(projected(from));
        ends.push_back(projected(to));
    }
    gl::Geometry geometry;
    geometry.add_attribute(starts);
    geometry.add_attribute(ends);
    lines_.set("color", to_linear(path.color) * 0.5F);
    geometry.draw_quads();
}

}  // namespace nebula
