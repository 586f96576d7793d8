#include "editor/files/file_actions.h"

#include <QCoreApplication>
#include <QFileDialog>

#include "core/files.h"
#include "core/text.h"
#include "editing/edits/body_edits.h"
#include "editing/edits/look_edits.h"
#include "editor/dialogs/job.h"
#include "editor/dialogs/settings_dialog.h"
#include "editor/widgets/parts.h"

#include "core/disk.h"
#include "document/settings_writer.h"

namespace nebula::editor {
namespace {

void move_to_trash(const FilePath& path) {
    if (!QFile::moveToTrash(qt(path.string())))
        throw Failure("all is saved, but " + quote(path.filename().string()) +
                      " could not be moved to the trash; delete it yourself");
}

}  // namespace

QString name_of(const FilePath& path) {
    return qt(path.filename().string());
}

FilePath examples_folder() {
    const FilePath program = QCoreApplication::applicationDirPath().toStdString();
    for (const FilePath& folder : {program / "examples", program / "../share/nebula/examples"}) {
        if (std::filesystem::is_directory(folder)) return disk()->normal(folder);
    }
    return {};
}

LoadedProject load_project(const FilePath& path, const Progress& progress) {
    Project project = Project::open(disk_sources(), path);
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
        context_.notify({"Canceled."});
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
    return context_.preferences().value("recent").toStringList();
}

void FileActions::remember() {
    if (!context_.session().project().has_home()) return;
    QStringList paths = recent();
    paths.prepend(qt(context_.now().root().string()));
    paths.removeDuplicates();
    context_.preferences().setValue("recent", paths.mid(0, 10));
}

FilePath FileActions::folder() const {
    for (const QString& path : recent()) {
        if (QFileInfo::exists(path)) return FilePath(path.toStdString()).parent_path();
    }
    return QDir::homePath().toStdString();
}

bool FileActions::may_leave() {
    if (!context_.session().project().has_edits()) return true;
    const int answer =
        ask(&window_, "Save the changes to " + qt(context_.now().settings().name) + '?', {},
            {"Save", "Discard", "Cancel"});
    return answer == 1 || (answer == 0 && save());
}

bool FileActions::replace_project(const QString& headline,
                                  const std::function<LoadedProject(const Progress&)>& load) {
    if (!may_leave()) return false;
    return attempt(headline, [&] {
        std::optional<LoadedProject> loaded;
        run_job(&window_, "Making the planets…",
                [&](const Progress& progress) { loaded.emplace(load(progress)); });
        context_.open(std::move(*loaded));
        remember();
    });
}

void FileActions::new_system(Units units) {
    replace_project("No system could be made.", [place = folder(),
                                                 units](const Progress& /*progress*/) {
        return LoadedProject(Project::untitled(disk_sources(), new_system_document(place, units)));
    });
}

void FileActions::generate_system() {
    SystemWishes wishes{.seed = EditorContext::fresh_seed()};
    if (!ask_settings(&window_, "Generate a system", system_wishes_table(), &wishes, Units::game,
                      "Generate"))
        return;
    replace_project(
        "No system could be made.", [place = folder(), wishes](const Progress& progress) {
            return LoadedProject(
                Project::untitled(disk_sources(), nebula::new_system(wishes, progress.part(0, 0.5)),
                                  place),
                progress.part(0.5, 1));
        });
}

void FileActions::new_planet() {
    replace_project("No planet could be made.", [place = folder()](const Progress& /*progress*/) {
        const PlanetSettings planet = make_look("earth", EditorContext::fresh_seed());
        return LoadedProject(
            Project::untitled(disk_sources(), {place / (ascii_lowercase(planet.name) + ".toml"),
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
    if (replace_project(name_of(path) + " could not be opened.",
                        [path](const Progress& progress) { return load_project(path, progress); }))
        tell_of_table(path);
}

/// Throws if a planet has mistakes, since such a file could not be opened again. It builds none.
Looks FileActions::checked_looks(const Progress& progress) const {
    return ProjectPlanets(disk_sources(), context_.session().looks().cache())
        .read_checked(context_.now(), progress);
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

bool FileActions::may_replace_others_work(bool with_root) {
    QStringList contested;
    for (const FilePath& path : context_.session().project().contested()) {
        if (with_root || path != context_.now().root()) contested.append(name_of(path));
    }
    return contested.isEmpty() ||
           ask(&window_,
               "Replace what was written to " + contested.join(", ") + " outside the editor?",
               "Those changes would be lost.", {"Replace", "Cancel"}) == 0;
}

bool FileActions::save() {
    if (!context_.session().project().has_home()) return save_as();
    watch_disk();
    bool saved = false;
    attempt("It could not be saved.", [&] {
        if (!may_replace_others_work(true)) return;
        run_job(&window_, "Checking the planets…",
                [&](const Progress& progress) { checked_looks(progress); });
        context_.session().with_project([](Project& project) { project.save(move_to_trash); });
        context_.notify(
            {"Saved " + name_of(context_.now().root()) +
             (context_.session().player().playback() ? ", as it is at the start." : ".")});
        saved = true;
    });
    return saved;
}

bool FileActions::save_as() {
    bool saved = false;
    attempt("It could not be saved.", [&] {
        const bool system = context_.now().is_system();
        const FilePath path =
            choose_output(system ? "Save the system; its planet files go beside it"
                                 : "Save the planet; beside a system, it is in that one's library",
                          context_.now().root().filename(), "Nebula Forge file");
        if (path.empty()) return;
        // In the same folder, its planets' files are the same ones.
        const bool beside =
            disk()->normal(path).parent_path() == context_.now().root().parent_path();
        if (beside && !may_replace_others_work(false)) return;
        run_job(&window_, "Checking the planets…",
                [&](const Progress& progress) { checked_looks(progress); });
        context_.session().with_project(
            [&](Project& project) { project.save_as(path, move_to_trash); });
        remember();
        context_.notify({"Saved " + qt(path.string()) + '.'});
        saved = true;
    });
    return saved;
}

void FileActions::watch_disk() {
    Session& session = context_.session();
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
    if (!reloads) return session.with_project(&Project::pass_over_disk);
    const auto reload = [&] {
        try {
            session.with_project(&Project::reload);
        } catch (const std::exception&) {
            // Before the message, since the file may be mended while that is up.
            session.with_project(&Project::pass_over_disk);
            throw;
        }
    };
    if (attempt(news + " It has mistakes, so what is open stays.", reload))
        context_.notify({news + " It is reloaded."});
}

}  // namespace nebula::editor
