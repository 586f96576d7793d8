#include "editor/file_actions.h"

#include <QCoreApplication>
#include <QFileDialog>

#include "core/files.h"
#include "core/text.h"
#include "editing/body_edits.h"
#include "editing/look_edits.h"
#include "editor/job.h"
#include "editor/parts.h"
#include "editor/settings_dialog.h"
#include "export/maps.h"
#include "export/model_export.h"
#include "export/png_file.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "scene/settings_writer.h"
#include "scene/unity_import.h"

namespace nebula::editor {
namespace {

QString name_of(const FilePath& path) {
    return qt(path.filename().string());
}

void move_to_trash(const FilePath& path) {
    if (!QFile::moveToTrash(qt(path.string())))
        throw Failure("all is saved, but " + quote(path.filename().string()) +
                      " could not be moved to the trash; delete it yourself");
}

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

FilePath examples_folder() {
    const FilePath program = QCoreApplication::applicationDirPath().toStdString();
    for (const FilePath& folder : {program / "examples", program / "../share/nebula/examples"}) {
        if (std::filesystem::is_directory(folder)) return normal_path(folder);
    }
    return {};
}

LoadedProject load_project(const FilePath& path, const Progress& progress) {
    Project project = Project::open(path);
    const FilePath examples = examples_folder();
    if (!examples.empty() && *project.now().root().lexically_relative(examples).begin() != "..")
        project.leave_home();
    return LoadedProject(std::move(project), progress);
}

bool FileActions::attempt(const QString& headline, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Canceled&) {
        desk_.notify({"Canceled."});
    } catch (const std::exception& error) {
        const QStringList lines = QString(error.what()).split('\n');
        ask(&window_, headline,
            lines.size() > 1 ? lines.mid(0, 8).join("\n\n") + (lines.size() > 8 ? "\n\n…" : "")
                             : sentence(error.what()),
            {"Close"});
    }
    return false;
}

QStringList FileActions::recent() const {
    return desk_.preferences().value("recent").toStringList();
}

void FileActions::remember() {
    if (!desk_.session().project().has_home()) return;
    QStringList paths = recent();
    paths.prepend(qt(desk_.now().root().string()));
    paths.removeDuplicates();
    desk_.preferences().setValue("recent", paths.mid(0, 10));
}

FilePath FileActions::folder() const {
    for (const QString& path : recent()) {
        if (QFileInfo::exists(path)) return FilePath(path.toStdString()).parent_path();
    }
    return QDir::homePath().toStdString();
}

bool FileActions::may_leave() {
    if (!desk_.session().project().has_edits()) return true;
    const int answer = ask(&window_, "Save the changes to " + qt(desk_.now().settings().name) + '?',
                           {}, {"Save", "Discard", "Cancel"});
    return answer == 1 || (answer == 0 && save());
}

void FileActions::replace_project(const QString& headline,
                                  const std::function<LoadedProject(const Progress&)>& load) {
    if (!may_leave()) return;
    attempt(headline, [&] {
        std::optional<LoadedProject> loaded;
        run_job(&window_, "Making the planets…",
                [&](const Progress& progress) { loaded.emplace(load(progress)); });
        desk_.open(std::move(*loaded));
        remember();
    });
}

void FileActions::new_system() {
    replace_project("No system could be made.", [place = folder()](const Progress& /*progress*/) {
        return LoadedProject(Project::untitled(new_system_document(place)));
    });
}

void FileActions::new_planet() {
    replace_project("No planet could be made.", [place = folder()](const Progress& /*progress*/) {
        const PlanetSettings planet = make_look("earth", Desk::fresh_seed());
        return LoadedProject(Project::untitled({place / (ascii_lowercase(planet.name) + ".toml"),
                                                write_settings(planet_file_table(), &planet)}));
    });
}

void FileActions::open() {
    const QString path =
        QFileDialog::getOpenFileName(&window_, "Open", qt(folder().string()),
                                     "Systems and planets (*.toml *.csv *.tsv);;All files (*)");
    if (!path.isEmpty()) open(path.toStdString());
}

void FileActions::open(const FilePath& path) {
    replace_project(name_of(path) + " could not be opened.",
                    [path](const Progress& progress) { return load_project(path, progress); });
}

/// Throws if a planet cannot be made, since such a file could not be opened again.
Looks FileActions::checked_looks(const Progress& progress) const {
    Looks looks = Wardrobe().dress(desk_.now(), progress);
    if (!looks.problems.empty()) throw InputError(looks.problems);
    return looks;
}

FilePath FileActions::choose_output(const QString& title, const FilePath& name,
                                    const QString& kind) {
    QFileDialog dialog(&window_, title, qt((folder() / name).string()),
                       kind + " (*" + qt(name.extension().string()) + ')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(qt(name.extension().string()));
    if (dialog.exec() != QDialog::Accepted) return {};
    FilePath path = dialog.selectedFiles().front().toStdString();
    if (ascii_lowercase(path.extension().string()) != name.extension())
        throw InputError("its name must end in " + name.extension().string());
    return path;
}

bool FileActions::save() {
    if (!desk_.session().project().has_home()) return save_as();
    watch_disk();
    QStringList contested;
    for (const FilePath& path : desk_.session().project().contested())
        contested.append(name_of(path));
    if (!contested.isEmpty() &&
        ask(&window_,
            "Replace what was written to " + contested.join(", ") + " outside the editor?",
            "Those changes would be lost.", {"Replace", "Cancel"}) != 0)
        return false;
    return attempt("It could not be saved.", [&] {
        run_job(&window_, "Checking the planets…",
                [&](const Progress& progress) { checked_looks(progress); });
        desk_.session().with_project([](Project& project) { project.save(move_to_trash); });
        desk_.notify({"Saved " + name_of(desk_.now().root()) +
                      (desk_.session().playback() ? ", as it is at the start." : ".")});
    });
}

bool FileActions::save_as() {
    bool saved = false;
    attempt("It could not be saved.", [&] {
        const bool system = desk_.now().is_system();
        const FilePath path =
            choose_output(system ? "Save the system; its planet files go beside it"
                                 : "Save the planet; beside a system, it is in that one's library",
                          desk_.now().root().filename(), "Nebula Forge file");
        if (path.empty()) return;
        run_job(&window_, "Checking the planets…",
                [&](const Progress& progress) { checked_looks(progress); });
        desk_.session().with_project(
            [&](Project& project) { project.save_as(path, move_to_trash); });
        remember();
        desk_.notify({"Saved " + qt(path.string()) + '.'});
        saved = true;
    });
    return saved;
}

void FileActions::watch_disk() {
    Session& session = desk_.session();
    std::vector<FilePath> changed;
    try {
        changed = session.project().changed_on_disk();
    } catch (const InputError&) {
        return;  // It cannot be read just now; saving would tell.
    }
    if (changed.empty()) return;
    QStringList names;
    for (const FilePath& path : changed) names.append(name_of(path));
    const QString news = names.join(", ") + " changed on disk.";
    const bool reloads =
        !session.project().has_edits() ||
        ask(&window_, news,
            "You have unsaved edits too. Reloading replaces those in that file, and can be undone.",
            {"Reload", "Keep mine"}) == 0;
    const bool reloaded = reloads && attempt(news + " It has mistakes, so what is open stays.",
                                             [&] { session.with_project(&Project::reload); });
    reloaded ? desk_.notify({news + " It is reloaded."})
             : session.with_project(&Project::pass_over_disk);
}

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

void FileActions::export_model() {
    attempt("The model could not be exported.", [&] {
        const std::shared_ptr<const Revision> revision = desk_.session().project().shared_now();
        const auto body = desk_.session().selection().body();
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
            report = planet ? export_planet(*looks.planets.at(*planet), options, path,
                                            progress.part(0.05, 1))
                            : export_scene(scene_of(*revision, looks, revision->system()), options,
                                           path, progress.part(0.05, 1));
        });
        QString news = QString("Exported %1, with %2 triangles.")
                           .arg(name_of(path), QString::number(report.triangles()));
        for (const std::string& notice : report.notices) news += ' ' + sentence(notice);
        desk_.notify({news});
    });
}

void FileActions::export_maps() {
    const auto body = desk_.session().selection().body();
    const auto file = body ? desk_.now().planet_file(*body) : std::nullopt;
    if (!file) return desk_.notify({"Select a body that has a planet file first."});
    const QString chosen = QFileDialog::getExistingDirectory(
        &window_, "Choose where the folder of maps goes", qt(folder().string()));
    if (chosen.isEmpty()) return;
    const FilePath place = FilePath(chosen.toStdString()) / (file->stem().string() + "-maps");
    if (std::filesystem::exists(place) &&
        ask(&window_, "Replace the maps in " + name_of(place) + '?', {}, {"Replace", "Cancel"}) !=
            0)
        return;
    attempt("The maps could not be exported.", [&] {
        run_job(&window_, "Exporting maps…", [&](const Progress& progress) {
            const PlanetPointer planet = Wardrobe().planet(desk_.now(), *file);
            OutputSet files(planet->settings().sources);
            files.add_folder(place);
            write_maps(*planet, {.maps = usual_maps(*planet)}, place, files, progress);
            files.commit();
        });
        desk_.notify({"Exported the maps to " + qt(place.string()) + '.'});
    });
}

void FileActions::screenshot() {
    View view = desk_.session().view();
    for (DrawnBody& body : view.bodies) body.highlight = Highlight::none;
    if (view.camera.height < 1080) {
        view.camera.width =
            std::min(view.camera.width * 1080 / view.camera.height, max_picture_size);
        view.camera.height = 1080;
    }
    attempt("The screenshot could not be saved.", [&] {
        const FilePath path =
            choose_output("Save a screenshot",
                          desk_.now().root().filename().replace_extension(".png"), "PNG picture");
        if (path.empty()) return;
        run_job(&window_, "Drawing it at the best quality…", [&](const Progress& progress) {
            const HeadlessContext context;
            write_file(path, encode_png(Renderer().picture(view, progress)));
        });
        desk_.notify({"Saved " + name_of(path) + '.'});
    });
}

}  // namespace nebula::editor
