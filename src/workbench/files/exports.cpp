#include "workbench/files/exports.h"

#include <fmt/core.h>

#include "core/text.h"
#include "export/atlas/atlas.h"
#include "export/maps/maps.h"
#include "export/model/model_export.h"
#include "export/region/region_export.h"
#include "export/region/region_survey.h"
#include "workbench/files/projects.h"

namespace nebula {
namespace {

Table export_table_without(const Names& keys) {
    Table table = export_table();
    std::erase_if(table.fields,
                  [&](const Field& field) { return std::ranges::count(keys, field.key) > 0; });
    return table;
}

}  // namespace

void Exports::tell(std::string news, const Names& notices) {
    for (const std::string& notice : notices) news += ' ' + sentence(notice);
    bench_.notify({news});
}

std::optional<std::string> Exports::planet_name() {
    const auto body = bench_.session().selection().body();
    if (const auto file = body ? bench_.now().planet_file(*body) : std::nullopt)
        return file->stem().string();
    bench_.notify({"Select a body that has a planet file first."});
    return std::nullopt;
}

PlanetPointer Exports::selected_planet(const Progress& progress) const {
    return checked_looks(bench_.session(), progress.part(0, 0))
        .of_body(bench_.now(), *bench_.session().selection().body())
        ->planet(progress);
}

std::optional<std::string> Exports::write_folder(
    const std::string& name, const std::string& doing,
    const std::function<void(const Planet&, const FilePath&, OutputSet&, const Progress&)>& write) {
    const FilePath place = bench_.shell().choose_folder(name, "maps");
    if (place.empty()) return std::nullopt;
    bench_.shell().run_job(doing, [&](const Progress& progress) {
        const PlanetPointer planet = selected_planet(progress.part(0, 0));
        OutputSet files(planet->settings().sources);
        files.add_folder(place);
        write(*planet, place, files, progress);
        files.commit();
    });
    return bench_.shell().hand_over(place);
}

void Exports::model() {
    bench_.attempt("The model could not be exported.", [&] {
        Shell& shell = bench_.shell();
        const std::shared_ptr<const Revision> revision = bench_.session().project().shared_now();
        const auto body = bench_.session().selection().body();
        std::optional<FilePath> planet = body ? revision->planet_file(*body) : std::nullopt;
        if (planet && revision->is_system()) {
            const std::size_t answer = shell.ask(
                "What should the model hold?", {},
                {"Only " + revision->system().bodies[*body].name, "The whole system", "Cancel"});
            if (answer == 2) return;
            if (answer == 1) planet.reset();
        }
        if (!shell.ask_settings(
                "Export a model",
                export_table_without(planet ? Names{"until", "duration"} : Names{"shaders"}),
                &model_, revision->system().units, "Export…"))
            return;
        ExportOptions options = model_;
        if (planet) options.until.reset();
        if (!planet) options.shaders = false;
        const FilePath path =
            shell.choose_output("Export a model",
                                planet.value_or(revision->root())
                                    .filename()
                                    .replace_extension(extension_of(options.format)),
                                "Model");
        if (path.empty()) return;
        ExportReport report;
        shell.run_job("Exporting " + path.filename().string() + "…", [&](const Progress& progress) {
            const Progress first = progress.part(0, 0.05);
            const Progress rest = progress.part(0.05, 1);
            report = planet
                         ? export_planet(*selected_planet(first), options, path, rest)
                         : export_scene(scene_of(*revision, checked_looks(bench_.session(), first),
                                                 revision->system()),
                                        options, path, rest);
        });
        tell(fmt::format("Exported {}, with {} triangles.",
                         FilePath(shell.hand_over(path)).filename().string(), report.triangles()),
             report.notices);
    });
}

void Exports::maps() {
    const auto name = planet_name();
    if (!name) return;
    const FilePath file = *bench_.now().planet_file(*bench_.session().selection().body());
    const auto& shown = bench_.session().looks().current().planets;
    if (shown.contains(file) && shown.at(file)) {
        const std::vector<MapKind> usual = usual_maps(*shown.at(file)->planet());
        maps_.maps = {usual.begin(), usual.end()};
    }
    MapOptions options;
    if (!bench_.shell().ask_settings("Export maps", map_choices_table(), &maps_, Units::game,
                                     "Export…") ||
        !bench_.attempt([&] { options = maps_.options(); }))
        return;
    bench_.attempt("The maps could not be exported.", [&] {
        if (const auto place = write_folder(
                *name + "-maps", "Exporting maps…",
                [&](const Planet& planet, auto&... rest) { write_maps(planet, options, rest...); }))
            bench_.notify({"Exported the maps to " + *place + '.'});
    });
}

void Exports::atlas() {
    const auto name = planet_name();
    if (!name || !bench_.shell().ask_settings("Export an atlas", atlas_options_table(), &atlas_,
                                              Units::si, "Export…"))
        return;
    bench_.attempt("The atlas could not be exported.", [&] {
        if (const auto place = write_folder(
                *name + "-atlas", "Drawing the atlas…",
                [&](const Planet& planet, auto&... rest) { write_atlas(planet, atlas_, rest...); }))
            bench_.notify(
                {"Exported the atlas to " + *place + ". Open its index.html in a browser."});
    });
}

void Exports::region() {
    const auto name = planet_name();
    if (!name) return;
    bench_.attempt("The region could not be exported.", [&] {
        Shell& shell = bench_.shell();
        PlanetPointer planet;
        shell.run_job("Building the planet…",
                      [&](const Progress& progress) { planet = selected_planet(progress); });
        if (region_refusal(*planet, region_.extent))
            region_.extent = round_to_digits(std::min(0.8 * widest_region(*planet), 2000.0), 2);
        const SessionView& view = bench_.session().view();
        if (const auto place = view.standing_place();
            place && view.followed() == bench_.session().selection().body())
            region_.center = glm::round(*place * 1e4) / 1e4;
        if (!shell.ask_settings("Export a region", region_table(), &region_, Units::si, "Next…"))
            return;
        if (const auto refusal = region_refusal(*planet, region_.extent))
            throw InputError(*refusal);
        const std::size_t answer = shell.ask("What should the region become?", {},
                                             {"A model", "Maps for a terrain", "Cancel"});
        if (answer == 0) region_model(*planet, *name);
        if (answer == 1) terrain_maps(*name);
    });
}

void Exports::region_model(const Planet& planet, const std::string& name) {
    Shell& shell = bench_.shell();
    if (!shell.ask_settings("Export a region as a model",
                            export_table_without({"until", "duration", "shaders", "style"}),
                            &region_model_, Units::si, "Export…"))
        return;
    const FilePath path = shell.choose_output(
        "Export a region", name + "-region" + extension_of(region_model_.format), "Model");
    if (path.empty()) return;
    ExportReport report;
    shell.run_job("Exporting " + path.filename().string() + "…", [&](const Progress& progress) {
        report = export_region(planet, region_, region_model_, path, progress);
    });
    shell.hand_over(path);
    tell("Exported " + path.filename().string() + ", with its other files beside it.",
         report.notices);
}

void Exports::terrain_maps(const std::string& name) {
    if (!bench_.shell().ask_settings("Export a terrain", terrain_options_table(), &terrain_,
                                     Units::si, "Export…"))
        return;
    Names notices;
    if (const auto place = write_folder(
            name + "-terrain", "Exporting the terrain…", [&](const Planet& planet, auto&... rest) {
                notices = write_terrain_maps(planet, region_, terrain_, rest...);
            }))
        tell("Exported the terrain to " + *place + ". Its README.txt has the numbers to type in.",
             notices);
}

}  // namespace nebula
