#include "render/staging.h"

#include <algorithm>
#include <array>

#include "render/framing.h"
#include "render/orbit_lines.h"
#include "scene/appearance.h"
#include "simulation/hierarchy.h"

namespace nebula {
namespace {

constexpr float sunlight = 1.6F;

/// With more bodies than this, small ones are dots and only the first have paths.
constexpr std::size_t crowd = 200;

/// More rocks of one belt would add nothing to a picture.
constexpr std::size_t most_rocks = 100000;

/// For a planet alone, or a system with no star. It brings longitude 0 to face the camera.
Vec3 studio_light() {
    return normalize(Vec3(0.5, -0.866, 0.5));
}

/// Rings are seen at a slant, so a wide picture needs less room for them than their radius.
double framed_radius(const Planet& planet, const Camera& camera) {
    const double aspect =
        std::max(1.0, static_cast<double>(camera.width) / static_cast<double>(camera.height));
    return planet.settings().rings ? std::max(reach_of(planet) / aspect * 0.93, 1.15)
                                   : reach_of(planet);
}

class Stager {
public:
    Stager(const Scene& scene, const Simulation& simulation, const StagingOptions& options)
        : scene_(scene),
          simulation_(simulation),
          options_(options),
          now_(simulation.snapshot()),
          bodies_(now_.bodies),
          orbits_(osculating_orbits(now_)) {
        view_.camera.width = options.width;
        view_.camera.height = options.height;
        for (std::size_t number = 0; number < scene.system.bodies.size(); ++number) {
            if (number == options.focus) focus_ = numbers_.size();
            if (simulation.is_alive(number)) numbers_.push_back(number);
        }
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
        add_belts();
        focus_ ? frame_focus(*focus_) : frame_everything();
        for (std::size_t i = 0; i < bodies_.size(); ++i) add_body(i);
        return std::move(view_);
    }

private:
    void add_lights() {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (!shines(scene_, numbers_[i])) continue;
            // Eyes adapt to the light that they live in, so it is whiter than the star looks.
            const Vec3f color =
                glm::mix(to_linear(body_color(scene_, numbers_[i])), Vec3f(1), 0.8F);
            view_.lights.push_back(
                {bodies_[i].state.position, color * sunlight, bodies_[i].radius});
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
        for (OrbitLine& line : orbit_lines(now_, crowd, 3 * size_)) {
            view_.paths.push_back(
                {std::move(line.points), body_color(scene_, numbers_[line.body])});
        }
    }

    void add_belts() {
        for (std::size_t belt = 0; belt < now_.belts.size(); ++belt) {
            const BeltSettings& given = now_.belts[belt].settings;
            const std::size_t count = std::min(static_cast<std::size_t>(given.count), most_rocks);
            const float opacity = std::min(0.7F, 60 / std::sqrt(static_cast<float>(count + 1)));
            for (std::size_t i = 0; i < count; ++i) {
                if (const auto rock = simulation_.rock(belt, i))
                    view_.dots.push_back({rock->state.position, given.color, 0.6F, opacity});
            }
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
        double radius = body.radius *
                        framed_radius(*body_surface(scene_, numbers_[index]), view_.camera) *
                        (shines(scene_, numbers_[index]) ? 1.8 : 1);
        if (radius > 0) return frame_sphere(view_.camera, center, radius, to_light);
        // A point has no size to fill the picture with, so show it with what it goes around.
        if (!orbits_[index]) return frame_everything();
        const Body& primary = bodies_[orbits_[index]->primary];
        const double margin = 0.1 * length(orbits_[index]->state.position);
        frame_all(view_.camera,
                  std::array{Extent{center, margin},
                             Extent{primary.state.position, primary.radius + margin}});
    }

    void frame_everything() {
        std::vector<Extent> extents;
        extents.reserve(bodies_.size() + now_.belts.size());
        for (const Body& body : bodies_)
            extents.push_back({body.state.position, 1.2 * body.radius + 0.03 * size_});
        for (const Belt& belt : now_.belts) {
            for (int angle = 0; angle < 360; angle += 10) {
                const Vec3 outward(std::cos(angle * degree), std::sin(angle * degree), 0);
                extents.push_back(
                    {bodies_[belt.around].state.position + outward * belt.settings.outer_radius,
                     belt.settings.thickness});
            }
        }
        for (const DrawnPath& path : view_.paths) {
            for (const Vec3& point : path.points) extents.push_back({point});
        }
        frame_all(view_.camera, extents);
        view_.eclipses = false;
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
        const Color color = body_color(scene_, numbers_[index]);
        if (radius < 1.5 * pixel) {
            view_.dots.push_back({body.state.position, color, bodies_.size() > crowd ? 1 : 2.0F});
            return;
        }
        const Glow glow = shines(scene_, numbers_[index])     ? Glow::star
                          : body.kind == BodyKind::black_hole ? Glow::black
                                                              : Glow::none;
        view_.bodies.push_back({.surface = body_surface(scene_, numbers_[index]),
                                .position = body.state.position,
                                .radius = radius,
                                .axes = body.spin.axes(now_.time),
                                .glow = glow,
                                .color = color});
    }

    const Scene& scene_;
    const Simulation& simulation_;
    const StagingOptions& options_;
    System now_;
    const std::vector<Body>& bodies_;
    std::vector<std::size_t> numbers_;  ///< In the scene, of each of those living bodies.
    std::optional<std::size_t> focus_;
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
    const bool star = planet->settings().color.star.has_value();
    if (star) {
        view.bodies[0].glow = Glow::star;
        view.bodies[0].color = {mean_color(*planet).rgb * 0.6F};
    }
    frame_sphere(view.camera, Vec3(0), framed_radius(*planet, view.camera) * (star ? 1.2 : 1),
                 studio_light());
    return view;
}

View stage_system(const Scene& scene, const Simulation& simulation, const StagingOptions& options) {
    return Stager(scene, simulation, options).stage();
}

}  // namespace nebula
