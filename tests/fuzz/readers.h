#pragma once

#include <string>

#include "document/settings_writer.h"
#include "import/catalogue/catalogue_system.h"
#include "import/horizons/horizons_system.h"
#include "import/unity/unity_import.h"
#include "scene/scene.h"
#include "scene/tables/csv_files.h"
#include "support/memory_store.h"

namespace nebula::test {

inline Sources no_files() {
    return {std::make_shared<MemoryStore>()};
}

/// Building a planet takes far longer than reading it, so only some light ones are really built.
inline PlanetSettings read_planet_text(const std::string& text) {
    const auto file = std::make_shared<PlanetFile>(Document("nowhere/p.toml", text));
    const auto refuse = [](const std::filesystem::path&) -> std::shared_ptr<const PlanetFile> {
        throw InputError("no other file is read");
    };
    PlanetSettings settings = PlanetResolver(no_files().files, refuse).resolve(file)->settings();
    std::int64_t work = 0;
    for (const Layer& layer : settings.layers) work += layer.octaves + layer.count / 100;
    if (work < 40 && std::hash<std::string>()(text) % 64 == 0)
        read_planet(no_files(), file->document);
    return settings;
}

/// Whatever the text, a reader may only return or throw InputError, and a planet that it accepts
/// must be written as valid TOML. Returns whether it was accepted.
inline bool try_reader(const std::string& reader, const std::string& text) {
    std::string written;
    try {
        std::vector<Note> notes;
        if (reader == "planet") {
            const PlanetSettings settings = read_planet_text(text);
            written = write_settings(planet_file_table(), &settings);
        } else if (reader == "unity") {
            const PlanetSettings settings =
                import_unity({"a", text}, AssetFile{"b", text}, {}).settings;
            read_planet_text(write_settings(planet_file_table(), &settings));
        } else if (reader == "csv") {
            try {
                directions_from_csv("d.csv", text);
            } catch (const InputError& error) {
                notes.push_back({error.what()});  // A flat system has no directions.
            }
            read_scene(no_files(), system_from_csv("nowhere/s.csv", text, notes));
        } else if (reader == "horizons" || reader == "catalogue") {
            const DraftSystem draft = reader == "horizons"
                                          ? draft_from_horizons(read_horizons("a", text), {})
                                          : draft_from_catalogue(read_catalogue("a", text, {}));
            read_scene(no_files(), Document("nowhere/s.toml", write_draft(draft).text));
        } else {
            read_scene(no_files(), Document("nowhere/s.toml", text));
        }
    } catch (const InputError&) {
        return false;
    }
    const Document again("p.toml", written);
    return true;
}

}  // namespace nebula::test
