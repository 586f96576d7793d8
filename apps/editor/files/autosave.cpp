#include "editor/files/autosave.h"

#include <QDateTime>
#include <QDir>
#include <QUuid>

#include "core/files.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

/// By its file, or by its name if it has never had one.
QString describe_copy(const QFileInfo& copy) {
    QString what = "it";
    try {
        const Project project =
            Project::recover(disk_sources(), read_file(copy.filePath().toStdString()));
        what = project.has_home() ? qt(project.now().root().string())
                                  : "“" + qt(project.now().settings().name) + "” (no file yet)";
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): recovering it tells why.
    }
    return "A copy of " + what + " from " + copy.lastModified().toString("yyyy-MM-dd hh:mm") +
           " was kept.";
}

}  // namespace

Autosave::Autosave(EditorContext& context)
    : context_(context),
      path_(context.state_folder() + "/recovery/" + QUuid::createUuid().toString(QUuid::Id128) +
            ".toml"),
      lock_(path_ + ".lock") {
    QDir().mkpath(QFileInfo(path_).path());
    lock_.tryLock();
}

void Autosave::write() {
    const Project& project = context_.session().project();
    if (!project.has_edits()) return discard();
    std::string text = project.recovery_text();
    if (text != written_) write_file(path_.toStdString(), text);
    written_ = std::move(text);
}

void Autosave::update() {
    try {
        write();
        failing_ = false;
    } catch (const Failure& failure) {
        if (!std::exchange(failing_, true))
            context_.notify(
                {"Unsaved work is not being kept for recovery: " + std::string(failure.what()),
                 true});
    }
}

void Autosave::discard() {
    if (!std::exchange(written_, {}).empty()) QFile::remove(path_);
}

void Autosave::offer_recovery(QWidget& window) {
    for (const QFileInfo& left :
         QFileInfo(path_).dir().entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        // A lock whose program is gone can be taken, and no other, however old.
        QLockFile lock(left.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (left.filePath() == path_ || !lock.tryLock()) continue;
        const int answer = ask(&window, "The editor stopped with unsaved work.",
                               describe_copy(left), {"Recover it", "Discard it", "Not now"});
        const bool recovered =
            answer == 0 &&
            context_.attempt(
                "It could not be recovered. The copy stays at " + left.filePath().toStdString(),
                [&] {
                    context_.open(LoadedProject(Project::recover(
                        disk_sources(), read_file(left.filePath().toStdString()))));
                });
        if (recovered) update();
        // The old copy goes only once there is a new one.
        if ((recovered && !failing_) || answer == 1) QFile::remove(left.filePath());
        if (recovered) return;
    }
}

}  // namespace nebula::editor
