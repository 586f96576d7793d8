#include "import/system_import.h"

#include <filesystem>

#include "core/notes.h"
#include "core/text.h"
#include "import/catalogue/catalogue_system.h"
#include "import/horizons/horizons_system.h"
#include "scene/foreign_formats.h"
#include "scene/scene.h"
#include "scene/tables/csv_files.h"

namespace nebula {
namespace {

ImportedSystem import_table(const DataFile& file) {
    ImportedSystem imported{.name = std::filesystem::path(file.path).stem().string()};
    std::vector<Note> notes;
    // Checked now, while a mistake can still be placed at its cell.
    const Scene scene = read_scene({}, system_from_csv(file.path, file.text, notes));
    imported.text = as_comments(notes) + scene.document.text();
    sort_notes(notes, imported.notices, imported.warnings);
    return imported;
}

}  // namespace

bool holds_system_data(const DataFile& file) {
    if (const auto format = foreign_format_of(file.text)) return format != ForeignFormat::unity;
    if (is_named_as_table(file.path)) return true;
    // Its own reader can say what is wrong with a Unity asset.
    if (ascii_lowercase(file.path).ends_with(".asset") ||
        file.text.find("MonoBehaviour") != std::string::npos)
        return false;
    throw InputError({file.path},
                     "this is nothing that can be imported; name a JPL Horizons table with its "
                     "header, an Open Exoplanet Catalogue XML file, a .csv or a Unity .asset");
}

ImportedSystem import_system(const std::vector<DataFile>& files, const ImportChoices& choices) {
    const DataFile& first = files.front();
    const auto format = foreign_format_of(first.text);
    if (choices.epoch && format != ForeignFormat::horizons)
        throw InputError("--epoch is for JPL Horizons tables; leave it out");
    if (choices.system && format != ForeignFormat::catalogue)
        throw InputError("--system is for the Open Exoplanet Catalogue; leave it out");
    if (format == ForeignFormat::horizons) {
        std::vector<HorizonsTable> tables;
        for (const DataFile& file : files) {
            for (HorizonsTable& table : read_horizons(file.path, file.text))
                tables.push_back(std::move(table));
        }
        return write_draft(draft_from_horizons(tables, choices.epoch));
    }
    if (files.size() > 1) {
        throw InputError({files[1].path},
                         "only JPL Horizons tables can be joined; import this file by itself");
    }
    if (format != ForeignFormat::catalogue) return import_table(first);
    return write_draft(
        draft_from_catalogue(read_catalogue(first.path, first.text, choices.system)));
}

}  // namespace nebula
