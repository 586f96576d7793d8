#pragma once

#include <QElapsedTimer>
#include <QMainWindow>

#include "editor/files/autosave.h"
#include "editor/viewport/viewport.h"
#include "editor/window_shell.h"

namespace nebula::editor {

class Outliner;

/// Puts the panels and commands together, and keeps them in step with the session.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(EditorContext& context);
    ~MainWindow() override;

    Viewport& viewport() { return *viewport_; }
    FileActions& files() { return files_; }
    void offer_recovery() { autosave_.offer_recovery(*this); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    // window_commands.cpp
    static const Names& file_menu_names();
    std::vector<Command> own_commands();
    void add_all_commands();
    void refresh_commands();
    void escape();

    // main_window.cpp
    void add_docks();
    void add_menus();
    void add_toolbar();
    void follow_lesson();
    void tick();
    void keep_house();

    EditorContext& context_;
    Commands commands_;
    FileActions files_;
    WindowShell shell_;
    Autosave autosave_;
    Viewport* viewport_ = nullptr;
    Outliner* outliner_ = nullptr;
    std::pair<std::uint64_t, std::uint64_t> lesson_shown_{
        UINT64_MAX, 0};  ///< The generation, and the guide's graph requests.
    std::vector<Panel*> panels_;
    QByteArray usual_layout_;

    QElapsedTimer clock_;
    QElapsedTimer slow_clock_;
    std::pair<std::uint64_t, std::uint64_t>
        shown_;  ///< The context's generation and the session's version.
};

}  // namespace nebula::editor
