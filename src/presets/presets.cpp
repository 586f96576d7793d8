#include "presets/presets.h"

#include <array>
#include <set>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/names.h"
#include "core/text.h"
#include "presets/characters.h"
#include "presets/geographies.h"
#include "presets/life.h"
#include "presets/recipes.h"
#include "presets/true_scale.h"

namespace nebula {
namespace {

struct Preset {
    std::string_view name;
    void (*make)(Draft&);
};

constexpr std::array recipes{Preset{"earth", make_earth},
                             Preset{"desert", make_desert},
                             Preset{"moon", make_moon},
                             Preset{"ice", make_ice},
                             Preset{"lava", make_lava},
                             Preset{"ocean", make_ocean},
                             Preset{"alien", make_alien},
                             Preset{"asteroid", make_asteroid},
                             Preset{"gas-giant", make_gas_giant},
                             Preset{"star", make_star},
                             Preset{"toy", make_toy},
                             Preset{"tectonic", make_tectonic}};

void grant(const Wishes& wishes, std::string_view name, PlanetSettings& planet) {
    const auto refuse = [&](const char* what) {
        throw InputError(fmt::format(
            "the {} preset has no {}; leave that out, or choose another preset", name, what));
    };
    if (!planet.has_terrain() && (wishes.ocean || wishes.relief))
        refuse("ground to raise or flood");
    if (!planet.has_terrain() && wishes.geography) refuse("ground for a geography");
    if (wishes.warmth && !planet.color.climate && !planet.color.star && !planet.color.lava)
        refuse("climate");
    if (wishes.radius) planet.radius = *wishes.radius;
    if (wishes.relief && !planet.terrain) planet.terrain.emplace();
    if (wishes.relief)
        planet.terrain->relief = round_to_digits(planet.terrain->relief * *wishes.relief, 3);
    if (wishes.ocean && !planet.ocean && !planet.geography)
        planet.ocean = {.coverage = wishes.ocean, .shelf = 0.15};
    if (wishes.ocean == 0.0) planet.ocean.reset();
    if (!wishes.warmth) return;
    if (planet.climate) {
        planet.climate->greenhouse =
            std::array{15, 28, 33, 39, 48}.at(static_cast<std::size_t>(2L + *wishes.warmth));
    } else if (auto& climate = planet.color.climate) {
        constexpr std::array equators{-6.0, 13.0, 27.0, 34.0, 44.0};
        constexpr std::array poles{-55.0, -38.0, -22.0, -8.0, 10.0};
        climate->equator_temperature = equators.at(static_cast<std::size_t>(2L + *wishes.warmth));
        climate->pole_temperature = poles.at(static_cast<std::size_t>(2L + *wishes.warmth));
        if (*wishes.warmth == 2) climate->moisture = round_to_digits(0.75 * climate->moisture, 2);
    }
    if (planet.color.lava) planet.color.lava->crust = (6 - 1.5 * *wishes.warmth) / 10;
}

}  // namespace

std::vector<std::string> warmth_names() {
    return {"frozen", "cold", "temperate", "warm", "hot"};
}

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    names.reserve(recipes.size());
    for (const Preset& preset : recipes) names.emplace_back(preset.name);
    return names;
}

std::vector<std::string> batch_presets() {
    std::vector<std::string> names = preset_names();
    std::erase(names, "tectonic");
    return names;
}

PlanetSettings make_preset(std::string_view name, std::int64_t seed, const Wishes& wishes) {
    for (const Preset& preset : recipes) {
        if (preset.name != name) continue;
        Draft draft(name, seed, wishes);
        preset.make(draft);
        give_character(draft, name);
        grant(wishes, name, draft.planet);
        const double radius = draft.planet.radius;
        if ((wishes.geography || has_true_geography(name, radius)) && !draft.planet.geography)
            give_geography(draft);
        if (draft.planet.geography) fit_to_geography(draft.planet);
        if (radius >= least_true_radius && radius <= greatest_ground_radius &&
            draft.planet.has_terrain())
            bring_to_true_scale(draft, name);
        if (wishes.populated || name == "toy") add_life(draft, name);
        return std::move(draft.planet);
    }
    throw InputError(
        fmt::format("there is no preset {}; {}", quote(name), suggest(name, preset_names())));
}

std::vector<BatchPlanet> plan_batch(const std::vector<std::string>& presets, std::size_t count,
                                    std::int64_t seed) {
    std::vector<BatchPlanet> batch;
    std::set<std::string> taken;
    for (std::size_t i = 0; i < count; ++i) {
        Random random(static_cast<std::uint64_t>(seed), i);
        const auto own_seed = static_cast<std::int64_t>(random.below(1'000'000'000));
        std::string name = make_name(random);
        if (taken.contains(name)) name += fmt::format("-{}", i + 1);
        taken.insert(name);
        batch.push_back({presets[i % presets.size()], name, own_seed});
    }
    return batch;
}

}  // namespace nebula
