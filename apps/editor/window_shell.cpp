#include "editor/window_shell.h"

#include <QFileDialog>
#include <QInputDialog>

#include "core/text.h"
#include "editor/dialogs/chart_dialog.h"
#include "editor/dialogs/job.h"
#include "editor/dialogs/new_body_dialog.h"
#include "editor/dialogs/settings_dialog.h"

namespace nebula::editor {

std::size_t WindowShell::ask(const std::string& question, const std::string& details,
                             const Names& answers) {
    QStringList buttons;
    for (const std::string& answer : answers) buttons.append(menu_text(answer));
    return static_cast<std::size_t>(editor::ask(&window_, qt(question), qt(details), buttons));
}

std::optional<std::string> WindowShell::ask_text(const std::string& title,
                                                 const std::string& label) {
    bool accepted = false;
    const QString text =
        QInputDialog::getText(&window_, qt(title), qt(label), QLineEdit::Normal, {}, &accepted);
    return accepted ? std::optional(text.toStdString()) : std::nullopt;
}

bool WindowShell::ask_settings(const std::string& title, const Table& table, void* settings,
                               Units units, const std::string& accept) {
    return editor::ask_settings(&window_, qt(title), table, settings, units, qt(accept));
}

bool WindowShell::offer_chart(const std::string& title, const BoxChart& chart,
                              const std::string& summary, const std::string& accept,
                              const std::function<void()>& save) {
    return editor::offer_chart(&window_, qt(title), chart, qt(summary), qt(accept), save);
}

void WindowShell::ask_new_body() {
    NewBodyDialog(context_, &window_).exec();
}

void WindowShell::run_job(const std::string& title,
                          const std::function<void(const Progress&)>& work) {
    editor::run_job(&window_, qt(title), work);
}

FilePath WindowShell::choose_input(const std::string& title, const FilePath& beside) {
    return QFileDialog::getOpenFileName(&window_, qt(title), qt(beside.parent_path().string()))
        .toStdString();
}

FilePath WindowShell::choose_output(const std::string& title, const FilePath& name,
                                    const std::string& kind) {
    QFileDialog dialog(&window_, qt(title), qt((folder() / name).string()),
                       qt(kind + " (*" + name.extension().string() + ')'));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(qt(name.extension().string()));
    if (dialog.exec() != QDialog::Accepted) return {};
    FilePath path = dialog.selectedFiles().front().toStdString();
    if (ascii_lowercase(path.extension().string()) != name.extension())
        throw InputError("its name must end in " + name.extension().string());
    return path;
}

FilePath WindowShell::choose_folder(const std::string& name, const std::string& contents) {
    const QString chosen = QFileDialog::getExistingDirectory(
        &window_, qt("Choose where the folder of " + contents + " goes"), qt(folder().string()));
    if (chosen.isEmpty()) return {};
    FilePath place = FilePath(chosen.toStdString()) / name;
    if (std::filesystem::exists(place) &&
        ask("Replace the " + contents + " in " + name + '?', {}, {"Replace", "Cancel"}) != 0)
        return {};
    return place;
}

std::string WindowShell::preference(const std::string& name) const {
    return context_.preferences().value(qt(name)).toString().toStdString();
}

void WindowShell::set_preference(const std::string& name, const std::string& value) {
    context_.preferences().setValue(qt(name), qt(value));
}

}  // namespace nebula::editor
