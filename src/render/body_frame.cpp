#include "render/body_frame.h"

#include <algorithm>

#include "render/shell_textures.h"

namespace nebula {
namespace {

// As in body_frame.glsl.
constexpr std::size_t max_lights = 4;
constexpr std::size_t max_occluders = 4;

}  // namespace

BodyFrame::BodyFrame(const View& view, const DrawnBody& body)
    : view_(view),
      body_(body),
      center_(view.camera.to_view(body.position)),
      distance_(std::max(length(center_), body.radius)) {}

bool BodyFrame::is_in_sight(double radii) const {
    const Camera& camera = view_.camera;
    const Vec2 slope = Vec2(camera.width, camera.height) / (2 * camera.focal_length());
    const Vec2 outside =
        (glm::abs(Vec2(center_)) + slope * center_.z) / glm::sqrt(1.0 + slope * slope);
    return std::max(outside.x, outside.y) < radii * body_.radius;
}

void BodyFrame::bake_shells() {
    const PlanetSettings& settings = body_.surface->settings();
    const auto seed = static_cast<std::uint64_t>(settings.seed);
    const auto size = static_cast<std::size_t>(std::clamp(1.6 * pixel_radius(), 16.0, 2048.0));
    if (settings.clouds) clouds_.emplace(cloud_texture(*settings.clouds, seed, size));
    if (settings.rings) rings_.emplace(ring_texture(*settings.rings, seed));
}

void BodyFrame::apply(const gl::Program& program) const {
    const Camera& camera = view_.camera;
    const PlanetSettings& settings = body_.surface->settings();
    program.use();
    program.set("lens", Vec2f(2 * camera.focal_length() / Vec2(camera.width, camera.height)));
    // In units of the body's distance, floats are exact enough at any scale.
    program.set("rotation", glm::mat3(glm::transpose(camera.axes) * body_.axes));
    program.set("center", Vec3f(center_ / distance_));
    program.set("radius", static_cast<float>(body_.radius / distance_));
    program.set("log_unit", static_cast<float>(std::log2(distance_)));
    program.set("fill_light", view_.fill_light);
    program.set("cloud_map", 4);
    program.set("ring_map", 5);
    program.set("cloud_radius", clouds_ ? static_cast<float>(1 + settings.clouds->height) : 0);
    program.set(
        "ring_radii",
        rings_ ? Vec2f(settings.rings->inner_radius, settings.rings->outer_radius) : Vec2f(0));
    if (clouds_) gl::bind_texture(4, *clouds_, GL_TEXTURE_CUBE_MAP);
    if (rings_) gl::bind_texture(5, *rings_);
    apply_lights(program);
}

void BodyFrame::apply_lights(const gl::Program& program) const {
    std::vector<Light> nearest = view_.lights;
    std::erase_if(nearest, [&](const Light& light) { return light.position == body_.position; });
    std::ranges::sort(nearest, {}, [&](const Light& light) {
        return length_squared(light.position - body_.position);
    });
    nearest.resize(std::min(nearest.size(), max_lights));
    std::vector<Vec3f> directions;
    std::vector<Vec3f> colors;
    for (const Light& light : nearest) {
        directions.emplace_back(normalize(light.position - body_.position) * body_.axes);
        colors.push_back(light.color);
    }
    program.set("light_count", static_cast<int>(nearest.size()));
    program.set("light_directions", directions);
    program.set("light_colors", colors);
    if (nearest.empty()) return;
    const Vec3 to_light = nearest.front().position - body_.position;
    program.set("light_size", static_cast<float>(std::clamp(
                                  nearest.front().radius / length(to_light), 0.002, 1.0)));
    apply_occluders(program, to_light);
}

/// The bodies whose shadows from the nearest light come closest to this one.
void BodyFrame::apply_occluders(const gl::Program& program, const Vec3& to_light) const {
    std::vector<std::pair<double, const DrawnBody*>> between;
    for (const DrawnBody& other : view_.bodies) {
        const Vec3 apart = other.position - body_.position;
        const double along = dot(apart, normalize(to_light));
        if (!view_.eclipses || other.glow == Glow::star || along <= 0 || along >= length(to_light))
            continue;
        between.emplace_back(length(cross(apart, normalize(to_light))) - other.radius, &other);
    }
    std::ranges::sort(between);
    between.resize(std::min(between.size(), max_occluders));
    std::vector<Vec3f> places;
    std::vector<Vec3f> sizes;
    for (const auto& [miss, other] : between) {
        places.emplace_back((other->position - body_.position) * body_.axes / body_.radius);
        sizes.emplace_back(other->radius / body_.radius);
    }
    program.set("occluder_count", static_cast<int>(places.size()));
    program.set("occluder_places", places);
    program.set("occluder_radii", sizes);
}

}  // namespace nebula
