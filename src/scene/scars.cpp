#include "scene/scars.h"

#include "core/math/hash.h"

namespace nebula {

std::vector<CraterSettings> scars_of(const System& system, const std::string& body) {
    std::vector<CraterSettings> own;
    std::ranges::copy_if(system.scars, std::back_inserter(own),
                         [&](const CraterSettings& scar) { return scar.body == body; });
    return own;
}

PlanetSettings with_scars(PlanetSettings planet, std::span<const CraterSettings> scars) {
    std::erase_if(planet.features, [](const FeatureSettings& feature) { return feature.is_scar; });
    if (planet.color.star || planet.color.gas) return planet;
    // Mountains on a real planet are a thousandth of its radius high, and on a toy a tenth.
    const double deepest =
        std::clamp(0.08 * std::sqrt(1000 / std::max(planet.radius, 1000.0)), 0.004, 0.05);
    for (const CraterSettings& scar : scars) {
        Fingerprint place;
        place.add(scar.at.x);
        place.add(scar.at.y);
        planet.features.push_back(
            {.kind = FeatureKind::crater,
             .at = scar.at,
             .size = scar.size / 0.7,  // A feature's size has its apron in it.
             .height = -0.3 * scar.size * deepest / (0.3 * scar.size + deepest),
             .blend = 0.45,
             .seed = static_cast<std::int64_t>(place.value() >> 1U),
             .tint = color_of(0x3d3733),
             .tint_strength = 0.85,
             .clear = true,
             .is_scar = true});
    }
    return planet;
}

void scar_planets(Scene& scene) {
    for (std::size_t i = 0; i < scene.planets.size() && !scene.system.scars.empty(); ++i) {
        const std::vector<CraterSettings> own = scars_of(scene.system, scene.system.bodies[i].name);
        if (LazyPlanetPointer& planet = scene.planets[i]; planet && !own.empty())
            planet = planet->changed_to(with_scars(planet->settings(), own));
    }
}

}  // namespace nebula
