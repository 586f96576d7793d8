#include <QFileDialog>

#include "core/files.h"
#include "editing/body_edits.h"
#include "editing/look_edits.h"
#include "editor/file_actions.h"
#include "editor/job.h"
#include "editor/parts.h"
#include "scene/settings_writer.h"
#include "scene/unity_import.h"

namespace nebula::editor {
namespace {

/// Of two files, either may be the shape.
Import import_assets(const QStringList& paths, std::optional<ElevationRule> rule) {
    if (paths.size() > 2)
        throw InputError("choose one shape asset, and at most one color asset with it");
    std::vector<AssetFile> files;
    for (const QString& path : paths)
        files.push_back({path.toStdString(), read_file(path.toStdString())});
    if (files.size() == 1) return nebula::import_unity(files[0], std::nullopt, rule);
    try {
        return nebula::import_unity(files[1], files[0], rule);
    } catch (const InputError&) {
        return nebula::import_unity(files[0], files[1], rule);
    }
}

}  // namespace

void FileActions::import_unity() {
    const QStringList paths = QFileDialog::getOpenFileNames(
        &window_, "Choose a shape asset, and with it perhaps a color asset", qt(folder().string()),
        "Unity assets (*.asset);;All files (*)");
    if (paths.isEmpty()) return;
    const QString headline = "That could not be imported.";
    attempt(headline, [&] {
        Import imported;
        run_job(&window_, "Importing…", [&](const Progress& /*progress*/) {
            imported = import_assets(paths, std::nullopt);
        });
        // The importer says so when it had to guess.
        const auto is_guess = [](const std::string& note) {
            return note.find("--rule") != note.npos;
        };
        if (std::ranges::any_of(imported.notices, is_guess)) {
            const int rule = ask(&window_, "Did this planet have a sea floor in Unity?",
                                 "The asset does not say. Early in the tutorials each layer is cut "
                                 "off flat; later ones go below the radius, under a sea.",
                                 {"Cut off flat", "With a sea floor", "Cancel"});
            if (rule == 2) return;
            imported = import_assets(paths, static_cast<ElevationRule>(rule));
            std::erase_if(imported.notices, is_guess);
        }
        const auto body =
            desk_.now().is_system() ? desk_.session().selection().body() : std::nullopt;
        const int answer = !body
                               ? 1
                               : ask(&window_, "Where should the imported planet go?", {},
                                     {"Onto " + menu_text(desk_.now().system().bodies[*body].name),
                                      "Open by itself", "Cancel"});
        if (answer == 2) return;
        if (answer == 0) {
            desk_.session().change("Import", [&](Revision& revision) {
                give_file(revision, *body, imported.settings);
            });
        } else {
            const Document document(
                folder() / file_for(desk_.now(), imported.settings.name).filename(),
                write_settings(planet_file_table(), &imported.settings));
            replace_project(headline, [&](const Progress& /*progress*/) {
                return LoadedProject(Project::untitled(document, true));
            });
        }
        QStringList notes;
        for (const auto* list : {&imported.warnings, &imported.notices}) {
            for (const std::string& note : *list) notes.append(sentence(note));
        }
        if (!notes.isEmpty()) desk_.notify({notes.join('\n'), !imported.warnings.empty()});
    });
}

}  // namespace nebula::editor
