#include "scene/appearance.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// About 0.075 of the Sun's: the least that burns hydrogen.
constexpr double lightest_star_kg = 1.5e29;

}  // namespace

Color mean_color(const Planet& planet) {
    std::vector<Vec3f> directions;
    for (std::size_t i = 0; i < survey_directions().size(); i += 61)
        directions.push_back(survey_directions()[i]);
    Vec3f sum(1e-3F);
    for (const Material& material : planet.materials(directions, Sea::filled, survey_footprint))
        sum += material.color.rgb;
    return {sum * (0.85F / std::max({sum.r, sum.g, sum.b}))};
}

bool shines(const Scene& scene, std::size_t body) {
    const Body& physical = scene.system.bodies[body];
    if (scene.planets[body] && scene.planets[body]->settings().color.star) return true;
    if (physical.kind != BodyKind::planet || scene.planets[body])
        return physical.kind == BodyKind::star;
    if (scene.system.units == Units::si) return physical.mass > lightest_star_kg;
    const auto is_dwarfed = [&](const Body& other) {
        return &other == &physical || 20 * other.mass < physical.mass;
    };
    return ascii_lowercase(scene.document.path().extension().string()) != ".toml" &&
           std::ranges::all_of(scene.system.bodies, is_dwarfed);
}

Color body_color(const Scene& scene, std::size_t body) {
    if (const auto& own = scene.settings.bodies[body].color) return *own;
    if (scene.system.bodies[body].kind == BodyKind::black_hole) return color_of(0xffa557);
    if (scene.planets[body]) return mean_color(*scene.planets[body]->planet());
    if (shines(scene, body)) return color_of(0xffdf9e);
    constexpr std::array<std::uint32_t, 10> colors{0x8fd3c7, 0xc4b5a3, 0xe8c170, 0x5ea5e8,
                                                   0xbfc3cc, 0xe2795b, 0xd9a066, 0xb7cf6f,
                                                   0x7fd4e0, 0x9a8cf0};
    return color_of(colors[body % colors.size()]);
}

PlanetPointer body_surface(const Scene& scene, std::size_t body, const Progress& progress) {
    if (scene.planets[body]) return scene.planets[body]->planet(progress);
    const bool hole = scene.system.bodies[body].kind == BodyKind::black_hole;
    return std::make_shared<Planet>(
        PlanetSettings{.color = {.gradient = {{0, hole ? Color{} : body_color(scene, body)}}}});
}

Color swarm_color(const SwarmSettings& swarm) {
    constexpr std::array<std::uint32_t, 6> by_kind{0xffefd8, 0xb59c82, 0xd8ccb8,
                                                   0xa8a29a, 0x9dbcff, 0x8a7f76};
    return swarm.color.value_or(color_of(by_kind.at(static_cast<std::size_t>(swarm.kind))));
}

}  // namespace nebula
