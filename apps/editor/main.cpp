#include <clocale>
#include <cstdio>

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QStandardPaths>

#include "editing/edits/body_edits.h"
#include "editor/main_window.h"
#include "editor/widgets/theme.h"
#include "workbench/files/projects.h"

namespace nebula::editor {
namespace {

/// Qt would abort with a message about its plugins.
bool has_display() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

int run(const QStringList& files) {
    const FilePath examples = examples_folder();
    const FilePath path = !files.isEmpty()   ? FilePath(files.front().toStdString())
                          : examples.empty() ? FilePath()
                                             : examples / "halcyon/system.toml";
    std::optional<LoadedProject> first;
    std::exception_ptr mistake;
    try {
        if (!path.empty()) first.emplace(load_project(path, examples));
    } catch (const InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        mistake = std::current_exception();
    }
    if (!first)
        first.emplace(
            Project::untitled(disk_sources(), new_system_document(QDir::homePath().toStdString())));
    EditorContext context(std::move(*first),
                          QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    MainWindow window(context);
    window.show();
    if (mistake)
        context.attempt(path.filename().string() + " could not be opened.",
                        [&] { std::rethrow_exception(mistake); });
    window.offer_recovery();
    return QApplication::exec();
}

}  // namespace
}  // namespace nebula::editor

int main(int argc, char** argv) {
    using namespace nebula::editor;
    const bool displayed = has_display();
    const std::unique_ptr<QCoreApplication> application(
        displayed ? new QApplication(argc, argv) : new QCoreApplication(argc, argv));
    std::setlocale(LC_NUMERIC, "C");
    QCoreApplication::setApplicationName("nebula-forge");
    QCoreApplication::setApplicationVersion(NEBULA_VERSION);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "The Nebula Forge editor: shape a system, see its future, press Play.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A system or a planet; by default the example system.",
                                 "[FILE]");
    parser.process(*application);
    if (!displayed || parser.positionalArguments().size() > 1) {
        std::fprintf(stderr, "nebula-editor: %s\n",
                     displayed ? "name one file at most"
                               : "there is no display; `nebula render` draws pictures without one");
        return displayed ? 2 : 1;
    }
    theme::apply();
    try {
        return run(parser.positionalArguments());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "nebula-editor: %s\n", error.what());
        return 1;
    }
}
