#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planet/settings/planet_settings.h"

namespace nebula {

/// What sets a seed apart from others of its preset, beyond where its landforms lie.
enum class Character {
    // Of `moon`.
    maria,
    battered,
    two_faced,
    giant_basin,
    grooved,
    // Of `ice`.
    rifted,
    lined,
    tiger_striped,
    tarred,
    dimpled,
    // Of `lava`.
    molten_seas,
    magma_ocean,
    sulfurous,
    cracked,
    ashen,
    // Of `desert`.
    plateaus,
    dune_seas,
    rusty,
    salt_pans,
    canyonlands,
    // Of `gas-giant`, from hot to cold.
    scorched,
    cloudless,
    water_clouds,
    ammonia_clouds,
    methane_haze,
};

/// What someone asks of a preset, in plain terms. The seed decides whatever is left open.
struct Wishes {
    std::optional<double> ocean;   ///< The share of the surface under sea.
    std::optional<double> relief;  ///< 1 is the preset's usual.
    std::optional<int> warmth;     ///< From -2, frozen, to 2, hot.
    bool populated = false;        ///< A toy planet always is.
    std::optional<double> radius;
    bool geography = false;              ///< A tectonic planet always has one.
    std::optional<Character> character;  ///< It must be one of the preset's own.
};

inline constexpr double most_relief = 20;
inline constexpr int coldest_warmth = -2;

/// From the coldest_warmth on.
std::vector<std::string> warmth_names();

std::vector<std::string> preset_names();

/// Those that a batch takes in turn, unless it is given one: all that are quick to build.
std::vector<std::string> batch_presets();

/// Throws InputError for an unknown name, or a wish that makes no sense for it. Presets may improve
/// between releases, which changes no saved planet: a file holds the expanded settings.
PlanetSettings make_preset(std::string_view name, std::int64_t seed, const Wishes& wishes = {});

struct BatchPlanet {
    std::string preset;
    std::string name;  ///< No other of the batch has it, in any case of letters.
    std::int64_t seed = 0;
};

/// Takes the presets in turn. A larger count only adds to the end.
std::vector<BatchPlanet> plan_batch(const std::vector<std::string>& presets, std::size_t count,
                                    std::int64_t seed);

}  // namespace nebula
