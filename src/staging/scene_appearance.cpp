#include "staging/scene_appearance.h"

#include "core/math/hash.h"
#include "core/math/places.h"
#include "scene/appearance.h"
#include "scene/scars.h"
#include "simulation/breakup/craters.h"
#include "staging/swarm_looks.h"

namespace nebula {
namespace {

/// More rocks of one belt would add nothing to a picture.
constexpr std::size_t most_rocks = 100000;

}  // namespace

SceneAppearance::SceneAppearance(const Scene& scene, const SceneAppearance* former)
    : sky_{scene.settings.sky, scene.sky_image}, sky_lights_(sky_lights_of(scene)) {
    // Thousands of bodies share a few plain colors, and each planet takes a while to make.
    const auto remembered = [&](auto member, const auto& key, const auto& make) {
        if (!(this->*member).contains(key)) {
            const bool known = former != nullptr && (former->*member).contains(key);
            (this->*member).emplace(key, known ? (former->*member).at(key) : make());
        }
        return (this->*member).at(key);
    };
    for (std::size_t i = 0; i < scene.system.bodies.size(); ++i) {
        const bool hole = scene.system.bodies[i].kind == BodyKind::black_hole;
        const PlanetPointer planet = scene.planets[i] ? scene.planets[i]->planet() : nullptr;
        const Color color = planet && !hole && !scene.settings.bodies[i].color
                                ? remembered(&SceneAppearance::mean_colors_, planet,
                                             [&] { return mean_color(*planet); })
                                : body_color(scene, i);
        const PlanetPointer surface = planet ? planet
                                             : remembered(&SceneAppearance::plain_planets_,
                                                          hole ? std::string() : to_hex(color),
                                                          [&] { return body_surface(scene, i); });
        scarred_.push_back({scene.planets[i]});
        looks_.push_back({.surface = surface,
                          .glow = hole               ? Glow::black_hole
                                  : shines(scene, i) ? Glow::star
                                                     : Glow::none,
                          .color = color,
                          .id = i,
                          .disk_radius = hole ? scene.settings.bodies[i].disk_radius : 0});
    }
    const auto stars = stars_of(scene);
    if (!stars.empty()) brightest_ = stars.front();
    if (std::ranges::none_of(looks_, [](const DrawnBody& look) {
            return look.surface->shape().climate() != nullptr;
        }))
        return;
    lights_ = light_on_bodies(scene);
}

DrawnBody SceneAppearance::body(const Simulation& simulation, std::size_t number) const {
    const System& system = simulation.system();
    const Body& physical = system.bodies[number];
    const double day = physical.spin.period != 0   ? physical.spin.period
                       : system.units == Units::si ? 86400
                                                   : usual_day;
    DrawnBody drawn = looks_[number];
    drawn.radius = physical.radius;
    drawn.axes = physical.spin.axes(simulation.time());
    drawn.days = simulation.time() / day;
    if (!lights_.empty() && lights_[number] && simulation.is_alive(number) &&
        simulation.is_alive(brightest_->body))
        drawn.season = lights_[number]->season(simulation.state(brightest_->body).position -
                                               simulation.state(number).position);
    add_scars(drawn, simulation);
    // What is left of a shattering is molten all over: a crater whose lake reaches its far side.
    for (const Swarm& swarm : system.swarms) {
        const double heat =
            crater_heat({.size = 1, .time = swarm.settings.formed}, physical, simulation.time());
        if (heat > 0 && drawn.glow == Glow::none && swarm.settings.around == physical.name &&
            swarm.mass() > 0.1 * physical.mass)
            drawn.embers.insert(drawn.embers.begin(), {Vec3(1, 0, 0), 4, 0.62 * heat});
    }
    // What only says where a swarm is would be a speck in the middle of it.
    if (physical.radius == 0 &&
        std::ranges::any_of(
            system.swarms,
            [&](const Swarm& swarm) { return swarm.settings.around == physical.name; }) &&
        drawn.glow == Glow::none)
        drawn.point_light = 0;
    return drawn;
}

void SceneAppearance::add_scars(DrawnBody& drawn, const Simulation& simulation) const {
    const Body& physical = simulation.system().bodies[*drawn.id];
    std::vector<CraterSettings> now = scars_of(simulation.system(), physical.name);
    std::erase_if(now, [&](const CraterSettings& scar) { return scar.time > simulation.time(); });
    auto& [source, scars, planet] = scarred_[*drawn.id];
    const auto& features = drawn.surface->settings().features;
    if (drawn.glow != Glow::none || (now.empty() && (features.empty() || !features.back().is_scar)))
        return;
    if (!planet || now != scars) {
        scars = std::move(now);
        PlanetSettings settings = with_scars(drawn.surface->settings(), scars);
        planet = source ? source->changed_to(std::move(settings))->planet()
                        : std::make_shared<Planet>(std::move(settings));
    }
    drawn.surface = planet;
    for (const CraterSettings& scar : scars) {
        if (const double heat = crater_heat(scar, physical, simulation.time()); heat > 0)
            drawn.embers.push_back({direction_at(scar.at.x, scar.at.y), scar.size, heat});
    }
}

void SceneAppearance::add_to(View& view, const Simulation& simulation) const {
    view.time = simulation.time();
    view.sky = sky_;
    for (std::size_t i = 0; i < looks_.size(); ++i) {
        if (!simulation.is_alive(i)) continue;
        DrawnBody& drawn = view.bodies.emplace_back(body(simulation, i));
        drawn.position = simulation.state(i).position;
        if (drawn.glow != Glow::star) continue;
        // Eyes adapt to the light that they live in, so it is whiter than the star looks.
        view.lights.push_back({drawn.position,
                               glm::mix(to_linear(drawn.color), Vec3f(1), 0.85F) * sunlight,
                               drawn.radius});
    }
    for (Light& light : view.lights)
        light.color /= std::sqrt(static_cast<float>(std::min<std::size_t>(view.lights.size(), 4)));
    add_belts(view, simulation);
    add_swarms(view, simulation.swarms(), simulation.time());
}

void SceneAppearance::show_from(View& view, const Simulation& simulation,
                                std::size_t number) const {
    const State home = simulation.state(number);
    std::vector<PlacedBody> stars;
    for (DrawnBody& body : view.bodies) {
        if (!body.id || body.id == number) continue;
        const Vec3 seen =
            as_seen(simulation.state(*body.id) - home, simulation.system().speed_of_light).position;
        for (Light& light : view.lights)
            light.position =
                light.position == body.position ? home.position + seen : light.position;
        body.position = home.position + seen;
        if (sky_lights_.shines(*body.id)) stars.push_back({*body.id, seen});
    }
    for (DrawnBody& body : view.bodies) {
        if (!body.id || body.id == number || body.glow != Glow::none || body.radius == 0 ||
            stars.empty())
            continue;
        // The range is narrowed, as it is for the stars behind.
        const double magnitude = magnitude_of(
            sky_lights_, {*body.id, body.position - home.position, body.radius}, stars);
        body.point_light = static_cast<float>(std::min(0.6 * std::pow(10, -0.3 * magnitude), 6.0));
    }
}

void SceneAppearance::add_habitable_zone(View& view, const Simulation& simulation) const {
    if (!brightest_ || !simulation.is_alive(brightest_->body) || brightest_->habitable_zone.x == 0)
        return;
    for (const auto& [radius, color] : {std::pair(brightest_->habitable_zone.x, 0x9be07aU),
                                        {brightest_->habitable_zone.y, 0x52d6a8U}}) {
        DrawnPath& ring = view.paths.emplace_back(DrawnPath{{}, color_of(color)});
        for (int angle = 0; angle <= 360; ++angle)
            ring.points.push_back(simulation.state(brightest_->body).position +
                                  direction_at(angle, 0) * radius);
    }
}

void SceneAppearance::add_belts(View& view, const Simulation& simulation) const {
    const std::vector<Belt>& belts = simulation.system().belts;
    for (std::size_t belt = 0; belt < belts.size(); ++belt) {
        const BeltSettings& given = belts[belt].settings;
        const std::size_t count = std::min(static_cast<std::size_t>(given.count), most_rocks);
        const float opacity = std::min(0.7F, 60 / std::sqrt(static_cast<float>(count + 1)));
        // The quickest tumble 100 times in an orbit, whatever the units.
        const double orbits = simulation.time() * std::sqrt(belts[belt].gm / given.inner_radius) /
                              (2 * pi * given.inner_radius);
        const auto turns = static_cast<float>(std::fmod(100 * orbits, 16));
        for (std::size_t i = 0; i < count; ++i) {
            const auto rock = simulation.rock(belt, i);
            if (!rock) continue;
            view.rocks.push_back({rock->state.position, rock->radius, given.color,
                                  static_cast<std::uint32_t>(hash(belt, i)), turns, opacity});
        }
    }
}

}  // namespace nebula
