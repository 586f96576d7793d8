#include "scene/new_system.h"

#include <fmt/core.h>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "presets/presets.h"
#include "simulation/making/system_maker.h"

namespace nebula {
namespace {

/// Above 1 a body keeps its air. Sunlight strips it off, and the fourth power of the escape speed
/// holds it (Zahnle and Catling, 2017). Mars has 2, and the Moon 0.04.
double hold_on_air(const BodyNature& nature) {
    const double escape_squared = nature.mass / nature.radius;
    return escape_squared * escape_squared / (0.047 * nature.sunlight);
}

/// The preset that suits a body, with what it must then be asked for.
const char* preset_for(const BodyNature& nature, bool is_real, Random& random, Wishes& wishes) {
    using enum Character;
    const auto either = [&](const char* first, const char* second) {
        return random.below(2) == 0 ? first : second;
    };
    const double light = nature.sunlight;
    if (nature.mass >= 6) {
        wishes.character = light > 25         ? scorched
                           : light > 1.6      ? cloudless
                           : nature.mass < 40 ? methane_haze
                           : light > 0.45     ? water_clouds
                                              : ammonia_clouds;
        return "gas-giant";
    }
    if (nature.is_kneaded) wishes.character = sulfurous;
    if (nature.is_kneaded || light > 9) return "lava";
    if (hold_on_air(nature) < 1 || nature.mass < 0.05)
        return light > 0.3 ? "moon" : either("ice", "moon");
    if (light < 0.2) return "ice";
    if (light < 0.36) return either("ice", "desert");
    if (light > 1.8 || nature.mass < 0.15) return "desert";
    if (is_real && light > 0.9 && light < 1.12 && nature.mass < 2.5) return "tectonic";
    wishes.warmth = light < 0.5 ? -2 : light < 0.75 ? -1 : light < 1.15 ? 0 : light < 1.5 ? 1 : 2;
    return nature.mass > 2.5 ? either("ocean", "alien") : either("earth", either("earth", "alien"));
}

PlanetSettings star_for(const BodySettings& body, std::int64_t seed) {
    const double kelvins = *body.temperature;
    PlanetSettings star = make_preset("star", seed,
                                      {.warmth = kelvins < 3300    ? -2
                                                 : kelvins < 4800  ? -1
                                                 : kelvins < 7300  ? 0
                                                 : kelvins < 14000 ? 1
                                                                   : 2});
    star.color.star->temperature = kelvins;
    return star;
}

PlanetSettings planet_for(const BodySettings& body, const BodyNature& nature,
                          const SystemWishes& asked, Random& random) {
    const auto seed = static_cast<std::int64_t>(random.below(1000000));
    if (body.kind == BodyKind::star) return star_for(body, seed);
    const bool is_real = asked.units == Units::si;
    Wishes wishes{.radius = is_real ? body.radius : std::nullopt};
    const std::string_view preset = preset_for(nature, is_real, random, wishes);
    wishes.populated = asked.populate && preset != "lava";
    PlanetSettings planet = make_preset(preset, seed, wishes);
    // Frost does not last near a star.
    if (preset == "desert" && nature.sunlight > 1.8) {
        planet.color.biomes.clear();
        planet.color.biome_noise.reset();
    }
    if (hold_on_air(nature) < 1) {
        planet.atmosphere.reset();
        planet.clouds.reset();
    } else if (planet.atmosphere && nature.mass < 6) {
        planet.atmosphere->density =
            round_to_digits(planet.atmosphere->density * portable::root(nature.mass, 4), 2);
    }
    return planet;
}

}  // namespace

NewSystem new_system(const SystemWishes& wishes, const Progress& progress) {
    MadeSystem made = make_system(wishes, progress.part(0, 0.6));
    SystemSettings& system = made.settings;
    system.sky.seed = wishes.seed;
    NewSystem whole{
        system.name,
        fmt::format("{}, {}", system_kind_names().at(static_cast<std::size_t>(made.kind)),
                    made.stars),
        {{"system.toml", ""}}};
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        progress.part(0.6, 1).item(i, system.bodies.size()).report(0);
        BodySettings& body = system.bodies[i];
        if (body.kind == BodyKind::black_hole) continue;
        Random random(
            hash(static_cast<std::uint64_t>(wishes.seed), static_cast<std::uint64_t>(wishes.kind)),
            ~i);
        PlanetSettings planet = planet_for(body, made.natures[i], wishes, random);
        planet.name = body.name;
        planet.radius = *body.radius;
        body.planet = ascii_lowercase(body.name) + ".toml";
        whole.files.push_back({*body.planet, write_settings(planet_file_table(), &planet)});
    }
    whole.files.front().text =
        fmt::format("# {}: {}. Made from seed {}.\n", whole.name, whole.summary, wishes.seed) +
        write_settings(system_file_table(), &system);
    return whole;
}

SystemWishes batch_system(SystemWishes wishes, std::size_t number) {
    wishes.seed = static_cast<std::int64_t>(
        Random(static_cast<std::uint64_t>(wishes.seed), number).below(1'000'000));
    if (wishes.kind == SystemKind::any)
        wishes.kind = static_cast<SystemKind>(1 + number % (system_kind_names().size() - 1));
    return wishes;
}

}  // namespace nebula
