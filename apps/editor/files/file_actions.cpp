#include "editor/files/file_actions.h"

#include <QCoreApplication>
#include <QFileDialog>

#include "core/disk.h"
#include "core/text.h"
#include "editor/widgets/parts.h"
#include "workbench/files/projects.h"

namespace nebula::editor {
namespace {

void move_to_trash(const FilePath& path) {
    if (!QFile::moveToTrash(qt(path.string())))
        throw Failure("all is saved, but " + quote(path.filename().string()) +
                      " could not be moved to the trash; delete it yourself");
}

QString name_of(const FilePath& path) {
    return qt(path.filename().string());
}

}  // namespace

FilePath examples_folder() {
    const FilePath program = QCoreApplication::applicationDirPath().toStdString();
    for (const FilePath& folder : {program / "examples", program / "../share/nebula/examples"}) {
        if (std::filesystem::is_directory(folder)) return disk()->normal(folder);
    }
    return {};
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

void FileActions::open() {
    const QString path =
        QFileDialog::getOpenFileName(&window_, "Open", qt(folder().string()),
                                     "Systems and planets (*.toml *.csv *.tsv);;All files (*)");
    if (!path.isEmpty()) open(path.toStdString());
}

void FileActions::open(const FilePath& path) {
    open_project(context_, path);
}

void FileActions::import_files() {
    const QStringList chosen = QFileDialog::getOpenFileNames(
        &window_, "Choose Horizons tables, a catalogue's system, or Unity's shape and color assets",
        qt(folder().string()),
        "All that can be imported (*.txt *.json *.csv *.tsv *.xml *.asset);;JPL Horizons tables "
        "(*.txt *.csv *.json);;Open Exoplanet Catalogue (*.xml);;Unity assets (*.asset);;All files "
        "(*)");
    std::vector<FilePath> paths;
    for (const QString& path : chosen) paths.emplace_back(path.toStdString());
    nebula::import_files(context_, paths);
}

void FileActions::check_planets() {
    context_.shell().run_job("Checking the planets…", [&](const Progress& progress) {
        checked_looks(context_.session(), progress);
    });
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
    context_.attempt("It could not be saved.", [&] {
        if (!may_replace_others_work(true)) return;
        check_planets();
        context_.session().with_project([](Project& project) { project.save(move_to_trash); });
        context_.notify(
            {"Saved " + context_.now().root().filename().string() +
             (context_.session().player().playback() ? ", as it is at the start." : ".")});
        saved = true;
    });
    return saved;
}

bool FileActions::save_as() {
    bool saved = false;
    context_.attempt("It could not be saved.", [&] {
        const bool system = context_.now().is_system();
        const FilePath path = context_.shell().choose_output(
            system ? "Save the system; its planet files go beside it"
                   : "Save the planet; beside a system, it is in that one's library",
            context_.now().root().filename(), "Nebula Forge file");
        if (path.empty()) return;
        // In the same folder, its planets' files are the same ones.
        const bool beside =
            disk()->normal(path).parent_path() == context_.now().root().parent_path();
        if (beside && !may_replace_others_work(false)) return;
        check_planets();
        context_.session().with_project(
            [&](Project& project) { project.save_as(path, move_to_trash); });
        remember();
        context_.notify({"Saved " + path.string() + '.'});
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
    const std::string news = names.join(", ").toStdString() + " changed on disk.";
    const bool reloads =
        !session.project().has_edits() ||
        ask(&window_, qt(news),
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
    if (context_.attempt(news + " It has mistakes, so what is open stays.", reload))
        context_.notify({news + " It is reloaded."});
}

}  // namespace nebula::editor
