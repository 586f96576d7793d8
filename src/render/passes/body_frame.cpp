#include "render/passes/body_frame.h"

#include <algorithm>

#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

constexpr std::size_t max_occluders = 4;

}  // namespace

void CastShadows::apply(gl::Program& program) const {
    program.set("shadow_axes", axes);
    program.set("shadow_focus", focus);
    program.set("shadow_warp", warp);
    program.set("shadow_map", *map);
}

BodyFrame::BodyFrame(const Frame& frame, const ReadyBody& ready, int rank)
    : frame_(frame),
      ready_(ready),
      rank_(rank),
      eye_((frame.camera.position - body().position) * body().axes / body().radius),
      altitude_(altitude_over(body(), frame.camera.position)) {
    const std::vector<Light> lights = lights_near(frame.view, body().position);
    for (const Light& light : lights) {
        light_directions_.emplace_back(normalize(light.position - body().position) * body().axes);
        light_colors_.push_back(light.color * body().tint);
    }
    const Vec3 light = lights.front().position - body().position;
    light_size_ = std::clamp(lights.front().radius / length(light), 0.002, 1.0);
    if (frame.view.eclipses) find_occluders(light);
}

/// The bodies whose shadows from the nearest light fall most squarely on this one.
void BodyFrame::find_occluders(const Vec3& light) {
    const Vec3 direction = normalize(light);
    std::vector<std::pair<double, const DrawnBody*>> between;
    for (const DrawnBody& other : frame_.view.bodies) {
        const Vec3 apart = other.position - body().position;
        const double along = dot(apart, direction);
        if (other.glow == Glow::star || along <= 0 || along >= length(light)) continue;
        const double miss = length(cross(apart, direction)) - other.radius - along * light_size_;
        const bool shows = other.radius > 0.05 * along * light_size_;
        if (shows && miss < 1.2 * reach_of(planet()) * body().radius)
            between.emplace_back(miss, &other);
    }
    std::ranges::sort(between);
    between.resize(std::min(between.size(), max_occluders));
    for (const auto& [miss, other] : between) {
        occluders_.emplace_back((other->position - body().position) * body().axes / body().radius,
                                other->radius / body().radius);
        const PlanetSettings& look = other->surface->settings();
        const bool bends_light =
            look.atmosphere && look.has_ground() && other->radius > body().radius;
        occluder_airs_.emplace_back(bends_light ? 1.0F : 0.0F);
    }
}

void BodyFrame::fill_limb(gl::Program& program, double outer, double margin_pixels) const {
    constexpr int segments = 64;
    const double margin = margin_pixels * length(eye_) / frame_.camera.focal_length();
    place_frame(program, frame_, body().position, body().axes, body().radius);
    program.set("radii", Vec2f(std::max(0.98 * core_radius(planet().shape()) - margin, 0.0),
                               std::min(outer + margin, 0.999 * length(eye_))));
    program.set("segments", segments);
    frame_.programs.draw_quads(segments);
}

double BodyFrame::cloud_closeness() const {
    const double thickness = planet().settings().clouds->thickness;
    return thickness > 0 ? (1 - ramp(3.0, 5.0, std::log(altitude_ / thickness))) *
                               (1 - ramp(0.5 * close_altitude, close_altitude, altitude_))
                         : 0;
}

int BodyFrame::cloud_steps() const {
    return is_close() && ready_.clouds != nullptr && cloud_closeness() > 0
               ? std::max(5 * frame_.quality.air_steps / 2, 1)
               : 0;
}

double BodyFrame::meters() const {
    return planet().shape().fine()->radius();
}

void BodyFrame::place(gl::Program& program) const {
    place_frame(program, frame_, body().position, body().axes, body().radius);
    program.set("rank", rank_);
    program.set("tint", body().tint);
    program.set("sea_level", sea_level());
    program.set("to_light", Vec3f(to_light()));
    if (is_close()) program.set("meters", meters());
}

gl::Program& BodyFrame::use(std::string_view vertex_file, std::string_view fragment_file,
                            gl::Switches switches) const {
    const PlanetSettings& settings = planet().settings();
    const LookupTextures& textures = *ready_.textures;
    switches.insert(switches.end(), {{"FINE", frame_.quality.fine},
                                     {"LIGHTS", light_directions_.size()},
                                     {"OCCLUDERS", occluders_.size()},
                                     {"AIR", textures.air != nullptr},
                                     {"CLOUDS", ready_.clouds != nullptr},
                                     {"RINGS", textures.rings.has_value()},
                                     {"CLOSE", is_close()},
                                     {"CLOUD_STEPS", cloud_steps()},
                                     {"SHADOWS", shadows || cascades}});
    gl::Program& program = frame_.programs.use(vertex_file, fragment_file, switches);
    place(program);
    program.set("fill_light", frame_.view.fill_light);
    program.set("light_directions", light_directions_);
    program.set("light_colors", light_colors_);
    program.set("light_size", light_size_);
    program.set("occluders", occluders_);
    program.set("occluder_airs", occluder_airs_);
    if (textures.air) {
        program.set("air_floor", air_floor(planet().shape()));
        program.set("air_height", settings.atmosphere->height);
        program.set("sunlight_table", textures.air->sunlight);
        program.set("skylight_table", textures.air->skylight);
        program.set("sky_hue", textures.air->sky_hue);
        program.set("glow_table", textures.air->glow);
    }
    if (ready_.clouds != nullptr) {
        const double turned = std::fmod(settings.clouds->drift * body().days, 360) * degree;
        program.set("cloud_map", *ready_.clouds);
        program.set("cloud_radius", 1 + settings.clouds->height);
        program.set("cloud_turn", Vec2f(std::cos(turned), std::sin(turned)));
        program.set("cloud_thickness", settings.clouds->thickness);
        program.set("cloud_coverage", settings.clouds->coverage);
        program.set("cloud_opacity", settings.clouds->opacity);
        program.set("cloud_softness", planet().shape().fine() != nullptr
                                          ? std::clamp(settings.clouds->height / 0.014, 1e-4, 1.0)
                                          : 1.0);
        program.set("closeness", cloud_closeness());
    }
    if (textures.rings) {
        program.set("ring_map", *textures.rings);
        program.set("ring_radii",
                    Vec2f(settings.rings->inner_radius, settings.rings->outer_radius));
    }
    if (shadows) shadows->apply(program);
    if (cascades) cascades->apply(program);
    return program;
}

}  // namespace nebula
