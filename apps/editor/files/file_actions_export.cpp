#include <QFileDialog>

#include "editor/dialogs/job.h"
#include "editor/dialogs/settings_dialog.h"
#include "editor/files/file_actions.h"
#include "editor/widgets/parts.h"
#include "export/almanac/almanac_page.h"
#include "export/almanac/almanac_tables.h"
#include "export/atlas/atlas.h"
#include "export/maps/maps.h"
#include "export/model/model_export.h"
#include "export/plots/graph_files.h"
#include "export/png_file.h"
#include "platform/graphics/headless_context.h"
#include "render/renderer.h"

namespace nebula::editor {

void FileActions::export_model() {
    attempt("The model could not be exported.", [&] {
        const std::shared_ptr<const Revision> revision = context_.session().project().shared_now();
        const auto body = context_.session().selection().body();
        std::optional<FilePath> planet = body ? revision->planet_file(*body) : std::nullopt;
        if (planet && revision->is_system()) {
            const int answer = ask(&window_, "What should the model hold?", {},
                                   {"Only " + menu_text(revision->system().bodies[*body].name),
                                    "The whole system", "Cancel"});
            if (answer == 2) return;
            if (answer == 1) planet.reset();
        }
        Table table = export_table();
        std::erase_if(table.fields, [&](const Field& field) {
            return planet ? field.key == "until" || field.key == "duration"
                          : field.key == "shaders";
        });
        if (!ask_settings(&window_, "Export a model", table, &export_options_,
                          revision->system().units, "Export…"))
            return;
        ExportOptions options = export_options_;
        if (planet) options.until.reset();
        if (!planet) options.shaders = false;
        const FilePath path = choose_output("Export a model",
                                            planet.value_or(revision->root())
                                                .filename()
                                                .replace_extension(extension_of(options.format)),
                                            "Model");
        if (path.empty()) return;
        ExportReport report;
        run_job(&window_, "Exporting " + name_of(path) + "…", [&](const Progress& progress) {
            const Looks looks = checked_looks(progress.part(0, 0.05));
            report = planet
                         ? export_planet(
                               *looks.of_body(*revision, *body)->planet(progress.part(0.05, 0.05)),
                               options, path, progress.part(0.05, 1))
                         : export_scene(scene_of(*revision, looks, revision->system()), options,
                                        path, progress.part(0.05, 1));
        });
        tell_of_export(QString("Exported %1, with %2 triangles.")
                           .arg(name_of(path), QString::number(report.triangles())),
                       report.notices);
    });
}

void FileActions::tell_of_export(QString news, const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) news += ' ' + sentence(notice);
    context_.notify({news});
}

FilePath FileActions::choose_folder(const std::string& name, const QString& contents) {
    const QString chosen = QFileDialog::getExistingDirectory(
        &window_, "Choose where the folder of " + contents + " goes", qt(folder().string()));
    if (chosen.isEmpty()) return {};
    FilePath place = FilePath(chosen.toStdString()) / name;
    if (std::filesystem::exists(place) &&
        ask(&window_, "Replace the " + contents + " in " + name_of(place) + '?', {},
            {"Replace", "Cancel"}) != 0)
        return {};
    return place;
}

void FileActions::export_atlas() {
    const auto body = context_.session().selection().body();
    const auto file = body ? context_.now().planet_file(*body) : std::nullopt;
    if (!file) return context_.notify({"Select a body that has a planet file first."});
    if (!ask_settings(&window_, "Export an atlas", atlas_options_table(), &atlas_options_,
                      Units::si, "Export…"))
        return;
    const FilePath place = choose_folder(file->stem().string() + "-atlas", "maps");
    if (place.empty()) return;
    attempt("The atlas could not be exported.", [&] {
        run_job(&window_, "Drawing the atlas…", [&](const Progress& progress) {
            const PlanetPointer planet = checked_looks(progress.part(0, 0))
                                             .of_body(context_.now(), *body)
                                             ->planet(progress.part(0, 0));
            OutputSet files(planet->settings().sources);
            files.add_folder(place);
            write_atlas(*planet, atlas_options_, place, files, progress);
            files.commit();
        });
        context_.notify(
            {"Exported the atlas. Open " + qt((place / "index.html").string()) + " in a browser."});
    });
}

void FileActions::export_almanac(const Almanac& almanac) {
    const int answer = ask(&window_, "What should the file hold?", {},
                           {"A page to print", "A table of events", "Cancel"});
    if (answer == 2) return;
    attempt("The almanac could not be saved.", [&] {
        const FilePath path =
            choose_output("Save the almanac", answer == 0 ? "almanac.html" : "almanac.csv",
                          answer == 0 ? "Page" : "Table");
        if (path.empty()) return;
        const auto body = context_.now().find_body(almanac.heavens.home().name);
        const LazyPlanetPointer planet =
            body ? context_.session().looks().current().of_body(context_.now(), *body) : nullptr;
        run_job(&window_, "Saving the almanac…", [&](const Progress& progress) {
            write_file(
                path, answer == 0 ? almanac_page(almanac, planet, progress) : almanac_csv(almanac));
        });
        context_.notify({"Saved " + qt(path.string()) + '.'});
    });
}

void FileActions::export_graph(const Graph& graph, ChartOptions options) {
    const int answer =
        ask(&window_, "What should the file hold?", {}, {"The picture", "Its numbers", "Cancel"});
    if (answer == 2) return;
    attempt("The graph could not be saved.", [&] {
        const FilePath path =
            choose_output("Save the graph", answer == 0 ? "graph.svg" : "graph.csv",
                          answer == 0 ? "Picture" : "Table");
        if (path.empty()) return;
        options.size = ChartOptions().size;
        write_file(path, answer == 0 ? graph_svg(graph, options) : graph_csv(graph));
        context_.notify({"Saved " + qt(path.string()) + '.'});
    });
}

void FileActions::export_maps() {
    const auto body = context_.session().selection().body();
    const auto file = body ? context_.now().planet_file(*body) : std::nullopt;
    if (!file) return context_.notify({"Select a body that has a planet file first."});
    const auto& shown = context_.session().looks().current().planets;
    if (shown.contains(*file) && shown.at(*file)) {
        const std::vector<MapKind> usual = usual_maps(*shown.at(*file)->planet());
        map_choices_.maps = {usual.begin(), usual.end()};
    }
    MapOptions options;
    if (!ask_settings(&window_, "Export maps", map_choices_table(), &map_choices_, Units::game,
                      "Export…") ||
        !context_.attempt([&] { options = map_choices_.options(); }))
        return;
    const FilePath place = choose_folder(file->stem().string() + "-maps", "maps");
    if (place.empty()) return;
    attempt("The maps could not be exported.", [&] {
        run_job(&window_, "Exporting maps…", [&](const Progress& progress) {
            const PlanetPointer planet = checked_looks(progress.part(0, 0))
                                             .of_body(context_.now(), *body)
                                             ->planet(progress.part(0, 0));
            OutputSet files(planet->settings().sources);
            files.add_folder(place);
            write_maps(*planet, options, place, files, progress);
            files.commit();
        });
        context_.notify({"Exported the maps to " + qt(place.string()) + '.'});
    });
}

void FileActions::screenshot() {
    View view = context_.session().view().compose();
    for (DrawnBody& body : view.bodies) body.highlight = Highlight::none;
    if (view.camera.height < 1080) {
        view.camera.width =
            std::min(view.camera.width * 1080 / view.camera.height, max_picture_size);
        view.camera.height = 1080;
    }
    attempt("The screenshot could not be saved.", [&] {
        const FilePath path = choose_output(
            "Save a screenshot", context_.now().root().filename().replace_extension(".png"),
            "PNG picture");
        if (path.empty()) return;
        run_job(&window_, "Drawing it at the best quality…", [&](const Progress& progress) {
            const HeadlessContext graphics;
            write_file(path, encode_png(Renderer().picture(view, progress)));
        });
        context_.notify({"Saved " + name_of(path) + '.'});
    });
}

}  // namespace nebula::editor
