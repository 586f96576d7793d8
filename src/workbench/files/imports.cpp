#include "core/files.h"
#include "document/settings_writer.h"
#include "editing/edits/look_edits.h"
#include "import/importers.h"
#include "import/system_import.h"
#include "import/unity/unity_import.h"
#include "workbench/files/projects.h"

namespace nebula {
namespace {

const char* const import_failed = "That could not be imported.";

/// Of two files, either may be the shape.
Import import_assets(const std::vector<DataFile>& files, std::optional<ElevationRule> rule) {
    if (files.size() > 2)
        throw InputError("choose one shape asset, and at most one color asset with it");
    const auto asset = [&](std::size_t i) { return AssetFile{files[i].path, files[i].text}; };
    if (files.size() == 1) return import_unity(asset(0), std::nullopt, rule);
    try {
        return import_unity(asset(1), asset(0), rule);
    } catch (const InputError&) {
        return import_unity(asset(0), asset(1), rule);
    }
}

void open_imported(Workbench& bench, const std::string& name, const std::string& text) {
    const Document document(bench.shell().folder() / file_for(bench.now(), name).filename(), text);
    replace_project(bench, import_failed, [&](const Progress& /*progress*/) {
        return LoadedProject(Project::untitled(disk_sources(), document, true));
    });
}

void import_bodies(Workbench& bench, const std::vector<DataFile>& files) {
    ImportedSystem imported;
    bench.shell().run_job("Importing…",
                          [&](const Progress& /*progress*/) { imported = import_system(files); });
    const std::string assumed = as_sentences(imported.warnings, imported.notices);
    if (assumed.empty() ||
        bench.shell().ask("Open the imported system?", assumed, {"Open", "Cancel"}) == 0)
        open_imported(bench, imported.name, imported.text);
}

void import_planet(Workbench& bench, const std::vector<DataFile>& files) {
    Shell& shell = bench.shell();
    Import imported;
    shell.run_job("Importing…", [&](const Progress& /*progress*/) {
        imported = import_assets(files, std::nullopt);
    });
    if (imported.rule_is_guessed) {
        const std::size_t rule =
            shell.ask("Did this planet have a sea floor in Unity?",
                      "The asset does not say. Early in the tutorials each layer is cut off flat; "
                      "later ones go below the radius, under a sea.",
                      {"Cut off flat", "With a sea floor", "Cancel"});
        if (rule == 2) return;
        imported = import_assets(files, static_cast<ElevationRule>(rule));
    }
    const auto body = bench.now().is_system() ? bench.session().selection().body() : std::nullopt;
    const std::size_t answer = !body ? 1
                                     : shell.ask("Where should the imported planet go?", {},
                                                 {"Onto " + bench.now().system().bodies[*body].name,
                                                  "Open by itself", "Cancel"});
    if (answer == 2) return;
    if (answer == 0) {
        bench.session().change(
            "Import", [&](Revision& revision) { give_file(revision, *body, imported.settings); });
    } else {
        open_imported(bench, imported.settings.name,
                      write_settings(planet_file_table(), &imported.settings));
    }
    const std::string notes = as_sentences(imported.warnings, imported.notices);
    if (!notes.empty()) bench.notify({notes, !imported.warnings.empty()});
}

}  // namespace

void import_files(Workbench& bench, const std::vector<FilePath>& paths) {
    if (paths.empty()) return;
    bench.attempt(import_failed, [&] {
        std::vector<DataFile> files;
        files.reserve(paths.size());
        for (const FilePath& path : paths) files.push_back({path.string(), read_file(path)});
        holds_system_data(files[0]) ? import_bodies(bench, files) : import_planet(bench, files);
    });
}

}  // namespace nebula
