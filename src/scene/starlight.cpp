#include "scene/starlight.h"

#include "core/math/portable_math.h"
#include "core/text.h"
#include "planet/climate/climate_model.h"
#include "scene/appearance.h"
#include "simulation/model/center.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

constexpr double suns_mass = 1.98841e30;
constexpr double suns_temperature = 5772;

double power_of_mass(double mass, double exponent) {
    return mass > 0 ? portable::exp(exponent * portable::log(mass)) : 0;
}

/// On the main sequence, in Suns.
double usual_luminosity(double mass) {
    return mass < 0.43 ? 0.23 * power_of_mass(mass, 2.3)
           : mass < 2  ? power_of_mass(mass, 4)
                       : std::min(1.4 * power_of_mass(mass, 3.5), 32000 * mass);
}

double usual_temperature(double mass) {
    const double radius = power_of_mass(mass, mass < 1 ? 0.85 : 0.6);
    return radius > 0
               ? suns_temperature * portable::root(usual_luminosity(mass) / (radius * radius), 4)
               : suns_temperature;
}

/// One au, or 0 where nothing gives a scale.
double light_scale(const Scene& scene, const Body& heaviest) {
    return scene.settings.au.value_or(scene.system.units == Units::si ? si::au
                                                                      : 14 * heaviest.radius);
}

/// The stars' numbers, the heaviest first.
std::vector<std::size_t> shining_bodies(const Scene& scene) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < scene.system.bodies.size(); ++i) {
        if (shines(scene, i)) found.push_back(i);
    }
    std::ranges::stable_sort(found, std::greater(),
                             [&](std::size_t i) { return scene.system.bodies[i].mass; });
    return found;
}

/// `orbit` is the one around the stars, which may be that of the body's planet.
void add_seasons(const Osculation& orbit, const Body& body, bool is_own, bool true_times,
                 BodysLight& light) {
    const auto& [position, velocity] = orbit.state;
    const Vec3 turning = cross(position, velocity);
    if (!orbit.elements.is_bound() || length(turning) == 0) return;
    Orbiting& orbiting = light.orbiting;
    const Vec3 normal = normalize(turning);
    const Vec3 pole = body.spin.pole();
    const Vec3 lean = pole - normal * dot(pole, normal);
    orbiting.axial_tilt = portable::atan2(length(lean), dot(pole, normal)) / degree;
    light.summer = normalize(length(lean) > 1e-9 ? lean : position);
    light.spring = cross(light.summer, normal);
    const Vec3 from_periapsis = normalize(position) - cross(velocity, turning) / orbit.mu;
    orbiting.eccentricity = std::min(std::round(1000 * orbit.elements.eccentricity) / 1000, 0.95);
    if (orbiting.eccentricity > 0)
        orbiting.periapsis_angle =
            std::fmod(std::round(portable::atan2(dot(from_periapsis, light.summer),
                                                 dot(from_periapsis, light.spring)) /
                                 degree) +
                          360,
                      360);
    const double period = orbit.elements.period(orbit.mu);
    if (true_times) orbiting.year = round_to_digits(period, 4);
    orbiting.locked = is_own && body.spin.is_locked(normal, period);
    // Rounded, so that rounding elsewhere does not make a new climate.
    orbiting.axial_tilt = std::round(100 * orbiting.axial_tilt) / 100;
}

}  // namespace

std::vector<Star> stars_of(const Scene& scene) {
    const std::vector<std::size_t> shining = shining_bodies(scene);
    std::vector<Star> stars;
    for (const std::size_t i : shining) {
        const Body& heaviest = scene.system.bodies[shining.front()];
        const double unit = scene.system.units == Units::si ? suns_mass : heaviest.mass;
        const double mass = unit > 0 ? scene.system.bodies[i].mass / unit : 1;
        const BodySettings& given = scene.settings.bodies[i];
        const auto look = scene.planets[i] ? scene.planets[i]->settings().color.star : std::nullopt;
        const double luminosity = given.luminosity.value_or(usual_luminosity(mass));
        stars.push_back(
            {i, luminosity,
             given.temperature.value_or(look ? look->temperature : usual_temperature(mass)),
             glm::sqrt(luminosity / Vec2(1.107, 0.356)) * light_scale(scene, heaviest)});
    }
    std::ranges::stable_sort(stars, std::greater(), &Star::luminosity);
    return stars;
}

double BodysLight::bare_temperature() const {
    return portable::root(0.7 * orbiting.sunlight / (4 * 5.670374e-8), 4) - 273.15;
}

double BodysLight::season(const Vec3& to_star) const {
    return share_of_year(orbiting, std::atan2(dot(to_star, summer), dot(to_star, spring)) / degree);
}

std::vector<std::optional<BodysLight>> light_on_bodies(const Scene& scene) {
    const System& system = scene.system;
    std::vector<std::optional<BodysLight>> lights(system.bodies.size());
    const std::vector<Star> stars = stars_of(scene);
    // A cluster has no orbits to speak of.
    if (stars.empty() || stars.size() > 64) return lights;
    const double au = light_scale(scene, system.bodies[shining_bodies(scene).front()]);
    const Osculations orbits = osculating_orbits(system);
    const auto has_star = [&](const Center& center) {
        return std::ranges::any_of(stars,
                                   [&](const Star& star) { return includes(center, star.body); });
    };
    for (std::size_t i = 0; i < lights.size() && au > 0; ++i) {
        if (has_star({i})) continue;
        std::size_t carrier = i;
        for (int depth = 0; depth < 16 && orbits[carrier] && !has_star(orbits[carrier]->center);
             ++depth)
            carrier = orbits[carrier]->primary;
        const Body& body = system.bodies[i];
        const std::optional<Osculation>& orbit = orbits[carrier];
        BodysLight& light = lights[i].emplace();
        double sunlight = 0;
        for (const Star& star : stars) {
            const bool circled =
                orbit && orbit->elements.is_bound() && includes(orbit->center, star.body);
            const double apart =
                circled ? orbit->elements.semi_major_axis()
                        : distance(body.state.position, system.bodies[star.body].state.position);
            sunlight += Orbiting().sunlight * star.luminosity * (au / apart) * (au / apart);
        }
        light.orbiting.sunlight = round_to_digits(sunlight < 1e9 ? sunlight : 1e9, 4);
        // A game's clock is too quick to judge by, and a body that does not spin seldom means it.
        const bool true_times = system.units == Units::si;
        if (body.spin.period != 0)
            light.orbiting.day =
                true_times ? body.spin.period : std::copysign(light.orbiting.day, body.spin.period);
        if (orbit) add_seasons(*orbit, body, carrier == i, true_times, light);
    }
    return lights;
}

SkyLights sky_lights_of(const Scene& scene) {
    SkyLights lights;
    lights.bodies.reserve(scene.system.bodies.size());
    for (std::size_t i = 0; i < scene.system.bodies.size(); ++i) {
        const Body& body = scene.system.bodies[i];
        const PlanetSettings* look = scene.planets[i] ? &scene.planets[i]->settings() : nullptr;
        // With no looks to go by, it has air if things need more than Mars's speed to leave it.
        const bool has_air =
            look != nullptr ? look->atmosphere.has_value()
                            : scene.system.units == Units::si && 2 * body.gm > 25e6 * body.radius;
        const bool is_cloudy = look == nullptr ? has_air : look->clouds || look->color.gas;
        const double albedo = body.kind == BodyKind::black_hole ? 0
                              : is_cloudy                       ? 0.45
                              : has_air                         ? 0.25
                                                                : 0.12;
        lights.bodies.push_back({0, scene.settings.bodies[i].albedo.value_or(albedo), has_air});
    }
    const std::vector<Star> stars = stars_of(scene);
    for (const Star& star : stars) lights.bodies[star.body].luminosity = star.luminosity;
    if (!stars.empty())
        lights.au = light_scale(scene, scene.system.bodies[shining_bodies(scene).front()]);
    return lights;
}

void light_planets(Scene& scene) {
    const auto has_climate = [](const LazyPlanetPointer& planet) {
        return planet && planet->settings().climate;
    };
    if (std::ranges::none_of(scene.planets, has_climate)) return;
    const auto lights = light_on_bodies(scene);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (lights[i] && has_climate(scene.planets[i]))
            scene.planets[i] = scene.planets[i]->under(lights[i]->orbiting);
    }
}

}  // namespace nebula
