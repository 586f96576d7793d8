#include "editing/edits/look_edits.h"

#include <algorithm>

#include "document/settings_writer.h"
#include "editing/edits/body_edits.h"
#include "editing/edits/setting_edits.h"
#include "presets/presets.h"

namespace nebula {
namespace {

void use_planet_file(Revision& revision, std::size_t body, const FilePath& file) {
    const double radius = revision.system().bodies[body].radius;
    const double own_radius =
        revision.open(file).is_system() ? 0 : revision.file(file).planet().radius;
    revise_system(revision, [&](SystemSettings& settings) {
        BodySettings& given = settings.bodies[body];
        given.planet = revision.written_path(revision.root(), file);
        if (!given.radius && radius > 0 && radius != own_radius) given.radius = radius;
    });
}

}  // namespace

std::vector<std::string> look_names() {
    std::vector<std::string> names = preset_names();
    names.insert(names.begin(), {"terrain", "plain sphere"});
    return names;
}

PlanetSettings make_look(const std::string& look, std::int64_t seed, double radius) {
    if (look == "plain sphere")
        return {.seed = seed, .color = {.gradient = {{0, color_of(0x8fa6c4)}}}};
    if (look != "terrain")
        return make_preset(look, seed,
                           {.radius = radius > 0 ? std::optional(radius) : std::nullopt});
    return {.seed = seed,
            .layers = {{.name = "continents",
                        .seed = 1,
                        .strength = 0.08,
                        .octaves = 6,
                        .frequency = 1.2,
                        .ground_level = 0.98}},
            .color = {.gradient = {{0, color_of(0xc9b887)},
                                   {0.2, color_of(0x5f8f3e)},
                                   {0.55, color_of(0x35602f)},
                                   {0.78, color_of(0x7a6a58)},
                                   {1, color_of(0xf2f4f5)}}}};
}

FilePath give_file(Revision& revision, std::size_t body, PlanetSettings planet) {
    const Body& owner = revision.system().bodies[body];
    planet.name = owner.name;
    if (owner.radius > 0) planet.radius = owner.radius;
    FilePath file = file_for(revision, unused_name(owner.name, [&](const std::string& name) {
                                 return revision.exists(file_for(revision, name));
                             }));
    revision.write(file, write_settings(planet_file_table(), &planet));
    use_planet_file(revision, body, file);
    return file;
}

void apply_look(Revision& revision, std::size_t body, const std::string& look, std::int64_t seed) {
    PlanetSettings planet = make_look(look, seed, revision.system().bodies[body].radius);
    const auto file = revision.planet_file(body);
    if (!file || !others_using(revision, *file, body).empty()) {
        give_file(revision, body, std::move(planet));
        return;
    }
    planet.name = revision.file(*file).planet().name;
    planet.radius = revision.file(*file).planet().radius;
    revision.write(*file, write_settings(planet_file_table(), &planet));
}

void reroll(Revision& revision, std::size_t body, std::int64_t seed) {
    const auto file = revision.planet_file(body);
    if (!file)
        throw InputError("a plain sphere has no seed; give it a planet from the library first");
    for (const FilePath& path : {*file, revision.shape_file(*file)})
        set_value(revision, Address{path} / "planet" / "seed", seed);
}

void attach(Revision& revision, std::size_t body, const FilePath& file, FileRole role) {
    if (role == FileRole::planet) {
        if (!revision.is_system())
            throw InputError(
                "a lone planet can take another's shape or palette, but not the whole");
        if (revision.planet_file(body) != file) use_planet_file(revision, body, file);
        return;
    }
    const auto present = revision.planet_file(body);
    const FilePath own = present ? *present : give_file(revision, body, {});
    set_value(revision, Address{own} / "planet" / (role == FileRole::shape ? "shape" : "palette"),
              revision.written_path(own, file));
}

std::vector<std::string> others_using(const Revision& revision, const FilePath& file,
                                      std::size_t body) {
    std::vector<std::string> others;
    for (std::size_t i = 0; i < revision.system().bodies.size(); ++i) {
        const auto planet = revision.planet_file(i);
        if (i != body && planet &&
            (planet == file || revision.shape_file(*planet) == file ||
             revision.palette_file(*planet) == file))
            others.push_back(revision.system().bodies[i].name);
    }
    return others;
}

}  // namespace nebula
