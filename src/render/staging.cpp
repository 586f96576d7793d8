#include "render/staging.h"

#include <algorithm>

#include "orbit/kepler.h"
#include "render/framing.h"
#include "scene/appearance.h"
#include "simulation/hierarchy.h"

namespace nebula {
namespace {

constexpr float sunlight = 1.6F;

/// With more bodies than this, small ones are dots and only the first have paths.
constexpr std::size_t crowd = 200;

/// For a planet alone, or a system with no star. It brings longitude 0 to face the camera.
Vec3 studio_light() {
    return normalize(Vec3(0.5, -0.866, 0.5));
}

double reach_of(const Planet& planet) {
    return 1 + planet.surface(planet.highest());
}

/// One revolution of the conic from the body's place on, or until it is farther out than `limit`.
std::vector<Vec3> conic_points(const Osculation& orbit, const Vec3& center, double limit) {
    const double period = orbit.elements.period(orbit.mu);
    std::vector<Vec3> points{center + orbit.state.position};
    State state = orbit.state;
    for (double time = 0;
         time < period && length(state.position) < limit && points.size() < 5000;) {
        const double distance = length(state.position);
        const double pace = std::max(length(state.velocity), std::sqrt(orbit.mu / distance));
        time = std::min(time + 0.008 * distance / pace, period);
        state = propagate(orbit.state, orbit.mu, time);
        points.push_back(center + state.position);
    }
    return points;
}

class Stager {
public:
    Stager(const Scene& scene, const System& now, const StagingOptions& options)
        : scene_(scene), bodies_(now.bodies), options_(options), orbits_(osculating_orbits(now)) {
        view_.camera.width = options.width;
        view_.camera.height = options.height;
        for (const Body& body : bodies_) {
            size_ = std::max(
                size_, length(body.state.position - bodies_.front().state.position) + body.radius);
            largest_ = std::max(largest_, body.radius);
        }
        if (size_ == 0) size_ = 1;
    }

    View stage() {
        add_lights();
        if (options_.orbits) add_paths();
        options_.focus ? frame_focus(*options_.focus) : frame_everything();
        for (std::size_t i = 0; i < bodies_.size(); ++i) add_body(i);
        return std::move(view_);
    }

private:
    void add_lights() {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (!shines(scene_, i)) continue;
            // Eyes adapt to the light that they live in, so it is whiter than the star looks.
            const Vec3f color = glm::mix(to_linear(body_color(scene_, i)), Vec3f(1), 0.8F);
            view_.lights.push_back({bodies_[i].state.position, color * sunlight});
        }
        for (Light& light : view_.lights) {
            light.color /=
                std::sqrt(static_cast<float>(std::min<std::size_t>(view_.lights.size(), 4)));
        }
        if (view_.lights.empty()) {
            const Vec3 direction =
                options_.focus ? studio_light() : normalize(Vec3(-0.6, -0.5, 0.6));
            view_.lights.push_back(
                {bodies_.front().state.position + direction * size_ * 1e6, Vec3f(sunlight)});
        }
    }

    void add_paths() {
        for (std::size_t i = 0; i < std::min(bodies_.size(), crowd); ++i) {
            if (!orbits_[i]) continue;
            const Vec3& center = bodies_[orbits_[i]->primary].state.position;
            view_.paths.push_back(
                {conic_points(*orbits_[i], center, 3 * size_), body_color(scene_, i)});
        }
    }

    void frame_focus(std::size_t index) {
        const Body& body = bodies_[index];
        const Vec3& center = body.state.position;
        Vec3 to_light = studio_light();
        double nearest = INFINITY;
        for (const Light& light : view_.lights) {
            const double distance = length(light.position - center);
            if (distance == 0 || distance >= nearest) continue;
            nearest = distance;
            to_light = light.position - center;
        }
        double radius = body.radius * reach_of(*body_surface(scene_, index)) *
                        (shines(scene_, index) ? 1.8 : 1);
        // A point has no size to fill the picture with, so show it with what it goes around.
        if (radius == 0)
            radius = orbits_[index] ? 1.5 * length(orbits_[index]->state.position) : size_;
        frame_sphere(view_.camera, center, radius, to_light);
    }

    void frame_everything() {
        std::vector<Extent> extents;
        for (const Body& body : bodies_)
            extents.push_back({body.state.position, 1.2 * body.radius + 0.03 * size_});
        for (const DrawnPath& path : view_.paths) {
            for (const Vec3& point : path.points) extents.push_back({point});
        }
        frame_all(view_.camera, extents);
        view_.fill_light = 0.3F;  // The near half of a system shows its night sides.
    }

    /// Keeps the order of sizes, and stays well clear of the primary.
    double visible_radius(std::size_t index, double pixel) const {
        const double radius = bodies_[index].radius;
        if (options_.focus || bodies_.size() > crowd || radius == 0) return radius;
        const double height = static_cast<double>(std::min(options_.width, options_.height));
        double wanted = height * pixel * (0.003 + 0.011 * std::cbrt(radius / largest_));
        if (orbits_[index]) wanted = std::min(wanted, 0.2 * length(orbits_[index]->state.position));
        return std::max(radius, wanted);
    }

    void add_body(std::size_t index) {
        const Body& body = bodies_[index];
        const double pixel =
            length(body.state.position - view_.camera.position) / view_.camera.focal_length();
        const double radius = visible_radius(index, pixel);
        const Color color = body_color(scene_, index);
        if (radius < 1.5 * pixel) {
            view_.dots.push_back({body.state.position, color, bodies_.size() > crowd ? 1 : 2.0F});
            return;
        }
        const Glow glow = shines(scene_, index)               ? Glow::star
                          : body.kind == BodyKind::black_hole ? Glow::black
                                                              : Glow::none;
        view_.bodies.push_back({.surface = body_surface(scene_, index),
                                .position = body.state.position,
                                .radius = radius,
                                .glow = glow,
                                .color = color});
    }

    const Scene& scene_;
    const std::vector<Body>& bodies_;
    const StagingOptions& options_;
    std::vector<std::optional<Osculation>> orbits_;
    double size_ = 0;
    double largest_ = 0;
    View view_;
};

}  // namespace

View stage_planet(const PlanetPointer& planet, const StagingOptions& options) {
    View view{.camera = {.width = options.width, .height = options.height},
              .lights = {{studio_light() * 1e9, Vec3f(sunlight)}},
              .bodies = {{.surface = planet}}};
    frame_sphere(view.camera, Vec3(0), reach_of(*planet), studio_light());
    return view;
}

View stage_system(const Scene& scene, const System& now, const StagingOptions& options) {
    return Stager(scene, now, options).stage();
}

}  // namespace nebula
