#include "editor/dialogs/job.h"
#include "editor/dialogs/settings_dialog.h"
#include "editor/files/file_actions.h"
#include "editor/widgets/parts.h"
#include "export/region/region_export.h"
#include "export/region/region_survey.h"

namespace nebula::editor {

void FileActions::export_region() {
    const auto body = context_.session().selection().body();
    const auto file = body ? context_.now().planet_file(*body) : std::nullopt;
    if (!file) return context_.notify({"Select a body that has a planet file first."});
    attempt("The region could not be exported.", [&] {
        PlanetPointer planet;
        run_job(&window_, "Building the planet…", [&](const Progress& progress) {
            planet =
                checked_looks(progress.part(0, 0)).of_body(context_.now(), *body)->planet(progress);
        });
        if (region_refusal(*planet, region_options_.extent))
            region_options_.extent =
                round_to_digits(std::min(0.8 * widest_region(*planet), 2000.0), 2);
        if (!ask_settings(&window_, "Export a region", region_table(), &region_options_, Units::si,
                          "Next…"))
            return;
        if (const auto refusal = region_refusal(*planet, region_options_.extent))
            throw InputError(*refusal);
        const int answer = ask(&window_, "What should the region become?", {},
                               {"A model", "Maps for a terrain", "Cancel"});
        if (answer == 0) export_region_model(*planet, file->stem().string());
        if (answer == 1) export_terrain_maps(*planet, file->stem().string());
    });
}

void FileActions::export_region_model(const Planet& planet, const std::string& name) {
    Table table = export_table();
    std::erase_if(table.fields, [](const Field& field) {
        return field.key == "until" || field.key == "duration" || field.key == "shaders" ||
               field.key == "style";
    });
    if (!ask_settings(&window_, "Export a region as a model", table, &region_model_, Units::si,
                      "Export…"))
        return;
    const FilePath path = choose_output(
        "Export a region", name + "-region" + extension_of(region_model_.format), "Model");
    if (path.empty()) return;
    ExportReport report;
    run_job(&window_, "Exporting " + name_of(path) + "…", [&](const Progress& progress) {
        report = nebula::export_region(planet, region_options_, region_model_, path, progress);
    });
    tell_of_export("Exported " + name_of(path) + ", with its other files beside it.",
                   report.notices);
}

void FileActions::export_terrain_maps(const Planet& planet, const std::string& name) {
    if (!ask_settings(&window_, "Export a terrain", terrain_options_table(), &terrain_options_,
                      Units::si, "Export…"))
        return;
    const FilePath place = choose_folder(name + "-terrain", "maps");
    if (place.empty()) return;
    std::vector<std::string> notices;
    run_job(&window_, "Exporting the terrain…", [&](const Progress& progress) {
        OutputSet files(planet.settings().sources);
        files.add_folder(place);
        notices =
            write_terrain_maps(planet, region_options_, terrain_options_, place, files, progress);
        files.commit();
    });
    tell_of_export("Exported the terrain. " + qt((place / "README.txt").string()) +
                       " has the numbers to type in.",
                   notices);
}

}  // namespace nebula::editor
