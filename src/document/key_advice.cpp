#include "document/key_advice.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/fields/spelling.h"
#include "core/text.h"
#include "planet/settings/planet_settings.h"
#include "simulation/model/system_settings.h"

namespace nebula {
namespace {

struct Translation {
    std::vector<std::string_view> words;
    std::string_view ours;    ///< The advice is for tables that have this key.
    std::string_view advice;  ///< If empty, the words simply mean `ours`.
};

/// docs/planets.md lists the tutorials' words.
const std::vector<Translation>& glossary() {
    static const std::vector<Translation> all{
        {{"rigid", "ridgid", "ridged", "rigid_noise_settings", "ridgid_noise_settings"},
         "ridge_weight",
         R"(for the tutorials' rigid noise, write kind = "ridged")"},
        {{"simple", "simple_noise_settings"},
         "ridge_weight",
         R"(for the tutorials' simple noise, write kind = "fractal")"},
        {{"filter_type", "filter"},
         "ridge_weight",
         R"(write kind = "fractal" for the simple filter, or kind = "ridged" for the rigid one)"},
        {{"base_roughness", "base_frequency"}, "frequency"},
        {{"roughness"}, "lacunarity"},
        {{"num_layers", "number_of_layers", "num_octaves", "octave_count"}, "octaves"},
        {{"min_value"},
         "ground_level",
         R"(here that is called "ground_level"; add clamp = true to cut off what lies below it)"},
        {{"center", "centre"},
         "offset",
         R"(here that is called "offset", and Unity's x, y, z are its x, z, y)"},
        {{"weight_multiplier"}, "ridge_weight"},
        {{"use_first_layer_as_mask"},
         "mask",
         R"(give the first layer a name, and write mask = "that name")"},
        {{"gain"}, "persistence"},
        {{"noise_strength"}, "strength"},
        {{"noise_layers"}, "layer", "start each layer with [[layer]]"},
        {{"planet_radius"}, "radius"},
        {{"start_height"}, "start"},
        {{"tint_percent"}, "tint_strength"},
        {{"blend_amount"}, "biome_blend"},
        {{"ocean_color", "ocean_colour"}, "sea"},

        {{"gravity"}, "surface_gravity"},
        {{"mu"}, "gm"},
        {{"tilt", "obliquity"}, "axial_tilt"},
        {{"rotation_period"}, "spin_period"},
        {{"orbital_period"}, "period"},
        {{"a", "sma", "semi_major"}, "semi_major_axis"},
        {{"e", "ecc"}, "eccentricity"},
        {{"i", "inc"}, "inclination"},
        {{"longitude_of_ascending_node", "raan", "lan"}, "ascending_node"},
        {{"argument_of_perihelion", "argument_of_perigee", "argument_of_periastron",
          "argument_of_pericenter", "arg_periapsis"},
         "argument_of_periapsis"},
        {{"perihelion", "perigee", "periastron", "pericenter"}, "periapsis"},
        {{"aphelion", "apogee", "apastron", "apocenter"}, "apoapsis"},

        {{"diameter"}, "radius", "give half of it as the radius"},
        {{"semi_minor_axis"},
         "semi_major_axis",
         "divide it by the square root of (1 - eccentricity^2) to get the semi-major axis"},
        {{"longitude_of_periapsis", "longitude_of_perihelion"},
         "argument_of_periapsis",
         "subtract the ascending node from it to get the argument of periapsis"},
        {{"mean_longitude"},
         "mean_anomaly",
         "subtract the ascending node and the argument of periapsis from it to get the mean "
         "anomaly"},
        {{"descending_node"}, "ascending_node", "add 180 degrees to get the ascending node"}};
    return all;
}

/// `slips` is the most that may lie between the key and one of the glossary's words.
std::optional<std::string> look_up(std::string_view key, const Table& table, std::size_t slips) {
    for (const auto& [words, ours, advice] : glossary()) {
        const auto fits = [&](std::string_view word) {
            return slips_between(key, word).value_or(SIZE_MAX) <= slips;
        };
        if ((table.field(ours) == nullptr && table.section(ours) == nullptr) ||
            std::ranges::none_of(words, fits))
            continue;
        return advice.empty() ? "here that is called " + quote(ours) : std::string(advice);
    }
    return std::nullopt;
}

void gather_key_words(const Table& table, std::set<std::string>& words) {
    for (const std::string& key : table.keys()) {
        for (std::string& word : words_of(key)) words.insert(std::move(word));
    }
    for (const Section& section : table.sections) gather_key_words(*section.table, words);
}

/// "speed" is a letter away from "seed", but it is a word of our files, so it was meant as typed.
bool is_another_word(std::string_view typed, std::string_view near) {
    std::set<std::string> known;
    gather_key_words(planet_file_table(), known);
    gather_key_words(system_file_table(), known);
    const auto singular = [](std::string_view key) {
        std::vector<std::string> words = words_of(key);
        for (std::string& word : words) word.resize(word.size() - (word.ends_with('s') ? 1 : 0));
        return joined_words(words);
    };
    return singular(typed) != singular(near) &&
           std::ranges::all_of(words_of(typed),
                               [&](const std::string& word) { return known.contains(word); });
}

}  // namespace

std::optional<std::string> translate_key(std::string_view key, const Table& table) {
    if (auto advice = look_up(key, table, 0)) return advice;
    // A bare "radius" in a belt could be any of three, and is not the radius of a body.
    std::vector<std::string> kinds = table.keys();
    std::erase_if(kinds,
                  [&](const std::string& own) { return !own.ends_with(fmt::format("_{}", key)); });
    return kinds.size() > 1 ? std::optional("choose " + list_of(kinds)) : std::nullopt;
}

std::string suggest_key(std::string_view key, const Table& table) {
    if (const auto advice = translate_key(key, table)) return *advice;
    const std::vector<std::string> keys = table.keys();
    const std::string* const near = likely_meant(key, keys);
    if (near != nullptr && !is_another_word(key, *near)) return suggest(key, keys);
    // Short words are too easily a slip away from one another.
    return look_up(key, table, key.size() > 5 ? 2 : 0).value_or("choose " + list_of(keys));
}

std::string suggest_choice(std::string_view word, const Field& field) {
    for (const auto& [theirs, ours] :
         {std::pair{"rigid", "ridged"}, {"ridgid", "ridged"}, {"simple", "fractal"}}) {
        if (slips_between(word, theirs) == 0 && std::ranges::count(field.choices, ours) > 0)
            return "here that is called " + quote(ours);
    }
    return suggest(word, field.choices);
}

}  // namespace nebula
