#include "game/making.h"

#include <fmt/core.h>

#include "core/fields/field_builder.h"
#include "document/settings_writer.h"
#include "game/given_settings.h"
#include "presets/presets.h"
#include "scene/unwritten_files.h"

namespace nebula {
namespace {

enum class Warmth {};

struct TypedWishes : Wishes {
    std::optional<Warmth> temperature;
};

const Table& planet_wishes_table() {
    using W = TypedWishes;
    using Number = std::optional<double> W::*;
    using Switch = bool W::*;
    static const Table table = make_table<W>(
        "What is asked of a preset.",
        {field("ocean", Number{&W::ocean}, "The share of the surface under sea.").range(0, 1),
         field("relief", Number{&W::relief}, "1 is the preset's usual.").range(0, most_relief),
         field("temperature", &W::temperature, "How warm it is.", warmth_names()),
         field("populate", Switch{&W::populated}, "Adds trees, towns and boats."),
         field("radius", Number{&W::radius}, "It gets true proportions for this size.")
             .positive()
             .unit(Dimension::length),
         field("geography", Switch{&W::geography}, "Adds plates, erosion and rivers.")});
    return table;
}

/// Reads the wishes, and returns the other assignments.
std::vector<Assignment> take_wishes(const Table& table, std::int64_t seed,
                                    const std::vector<Assignment>& assignments, void* wishes) {
    if (seed < 0) throw InputError(fmt::format("the seed is {}; choose 0 or more", seed));
    std::vector<Assignment> own;
    std::vector<Assignment> others;
    for (const Assignment& assignment : assignments)
        (key_of(assignment).find('.') == std::string_view::npos ? own : others)
            .push_back(assignment);
    read_given(table, "the wishes", "", own, Units::si, wishes);
    return others;
}

}  // namespace

PlanetPointer make_planet(const Sources& sources, const std::string& preset, std::int64_t seed,
                          const std::vector<Assignment>& assignments, const Progress& progress) {
    TypedWishes wishes;
    const std::vector<Assignment> changes =
        take_wishes(planet_wishes_table(), seed, assignments, &wishes);
    if (wishes.temperature) wishes.warmth = static_cast<int>(*wishes.temperature) + coldest_warmth;
    const PlanetSettings settings = make_preset(preset, seed, wishes);
    return read_planet(sources, {preset + ".toml", write_settings(planet_file_table(), &settings)},
                       changes, progress);
}

Game make_game(const Sources& sources, std::int64_t seed,
               const std::vector<Assignment>& assignments, std::vector<std::string>& notices,
               const Progress& progress) {
    SystemWishes wishes{.seed = seed};
    const std::vector<Assignment> changes =
        take_wishes(system_wishes_table(), seed, assignments, &wishes);
    std::vector<NewFile> files = new_system(wishes, progress).files;
    const NewFile root = files.front();
    files.erase(files.begin());
    PlanetReader planets = reader_with(sources, files);
    return {read_scene(planets, {root.name, root.text}, changes), notices, files};
}

}  // namespace nebula
