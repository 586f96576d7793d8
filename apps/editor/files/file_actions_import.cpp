#include <QFileDialog>

#include "core/files.h"
#include "document/settings_writer.h"
#include "editing/edits/body_edits.h"
#include "editing/edits/look_edits.h"
#include "editor/dialogs/job.h"
#include "editor/files/file_actions.h"
#include "editor/widgets/parts.h"
#include "import/system_import.h"
#include "import/unity/unity_import.h"
#include "scene/foreign_formats.h"

namespace nebula::editor {
namespace {

/// Of two files, either may be the shape.
Import import_assets(const std::vector<DataFile>& files, std::optional<ElevationRule> rule) {
    if (files.size() > 2)
        throw InputError("choose one shape asset, and at most one color asset with it");
    const auto asset = [&](std::size_t i) { return AssetFile{files[i].path, files[i].text}; };
    if (files.size() == 1) return nebula::import_unity(asset(0), std::nullopt, rule);
    try {
        return nebula::import_unity(asset(1), asset(0), rule);
    } catch (const InputError&) {
        return nebula::import_unity(asset(0), asset(1), rule);
    }
}

QString as_sentences(const std::vector<std::string>& warnings,
                     const std::vector<std::string>& notices) {
    QStringList notes;
    for (const auto* list : {&warnings, &notices}) {
        for (const std::string& note : *list) notes.append(sentence(note));
    }
    return notes.join('\n');
}

}  // namespace

void FileActions::import_bodies(const std::vector<DataFile>& files, const QString& headline) {
    ImportedSystem imported;
    run_job(&window_, "Importing…",
            [&](const Progress& /*progress*/) { imported = import_system(files); });
    const QString assumed = as_sentences(imported.warnings, imported.notices);
    if (!assumed.isEmpty() &&
        ask(&window_, "Open the imported system?", assumed, {"Open", "Cancel"}) == 1)
        return;
    const Document document(folder() / file_for(context_.now(), imported.name).filename(),
                            imported.text);
    replace_project(headline, [&](const Progress& /*progress*/) {
        return LoadedProject(Project::untitled(disk_sources(), document, true));
    });
}

void FileActions::tell_of_table(const FilePath& path) {
    if (!is_named_as_table(path)) return;
    attempt(name_of(path) + " could not be read again.", [&] {
        const Scene scene = open_scene(disk_sources(), path);
        const QString notes = as_sentences(scene.warnings, scene.notices);
        if (!notes.isEmpty()) context_.notify({notes, !scene.warnings.empty()});
    });
}

void FileActions::import_files() {
    const QStringList paths = QFileDialog::getOpenFileNames(
        &window_, "Choose Horizons tables, a catalogue's system, or Unity's shape and color assets",
        qt(folder().string()),
        "All that can be imported (*.txt *.json *.csv *.tsv *.xml *.asset);;JPL Horizons tables "
        "(*.txt *.csv *.json);;Open Exoplanet Catalogue (*.xml);;Unity assets (*.asset);;All files "
        "(*)");
    if (paths.isEmpty()) return;
    const QString headline = "That could not be imported.";
    attempt(headline, [&] {
        std::vector<DataFile> files;
        for (const QString& path : paths)
            files.push_back({path.toStdString(), read_file(path.toStdString())});
        if (holds_system_data(files[0])) return import_bodies(files, headline);
        Import imported;
        run_job(&window_, "Importing…", [&](const Progress& /*progress*/) {
            imported = import_assets(files, std::nullopt);
        });
        if (imported.rule_is_guessed) {
            const int rule = ask(&window_, "Did this planet have a sea floor in Unity?",
                                 "The asset does not say. Early in the tutorials each layer is cut "
                                 "off flat; later ones go below the radius, under a sea.",
                                 {"Cut off flat", "With a sea floor", "Cancel"});
            if (rule == 2) return;
            imported = import_assets(files, static_cast<ElevationRule>(rule));
        }
        const auto body =
            context_.now().is_system() ? context_.session().selection().body() : std::nullopt;
        const int answer =
            !body ? 1
                  : ask(&window_, "Where should the imported planet go?", {},
                        {"Onto " + menu_text(context_.now().system().bodies[*body].name),
                         "Open by itself", "Cancel"});
        if (answer == 2) return;
        if (answer == 0) {
            context_.session().change("Import", [&](Revision& revision) {
                give_file(revision, *body, imported.settings);
            });
        } else {
            const Document document(
                folder() / file_for(context_.now(), imported.settings.name).filename(),
                write_settings(planet_file_table(), &imported.settings));
            replace_project(headline, [&](const Progress& /*progress*/) {
                return LoadedProject(Project::untitled(disk_sources(), document, true));
            });
        }
        const QString notes = as_sentences(imported.warnings, imported.notices);
        if (!notes.isEmpty()) context_.notify({notes, !imported.warnings.empty()});
    });
}

}  // namespace nebula::editor
