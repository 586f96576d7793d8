#pragma once

#include "editor/files/file_actions.h"

namespace nebula::editor {

/// The workbench's dialogs, in Qt.
class WindowShell : public Shell {
public:
    WindowShell(EditorContext& context, FileActions& files, QWidget& window)
        : context_(context), files_(files), window_(window) {}

    // For the window to set.
    std::function<void()> on_rename;
    std::function<std::optional<Vec2>()> find_cursor;

    std::size_t ask(const std::string& question, const std::string& details,
                    const Names& answers) override;
    std::optional<std::string> ask_text(const std::string& title,
                                        const std::string& label) override;
    bool ask_settings(const std::string& title, const Table& table, void* settings, Units units,
                      const std::string& accept) override;
    bool offer_chart(const std::string& title, const BoxChart& chart, const std::string& summary,
                     const std::string& accept, const std::function<void()>& save) override;
    void ask_new_body() override;
    void begin_renaming() override { on_rename(); }
    void run_job(const std::string& title,
                 const std::function<void(const Progress&)>& work) override;

    FilePath folder() const override { return files_.folder(); }
    bool may_leave() override { return files_.may_leave(); }
    void remember() override { files_.remember(); }
    FilePath examples() const override { return examples_folder(); }
    FilePath choose_input(const std::string& title, const FilePath& beside) override;
    FilePath choose_output(const std::string& title, const FilePath& name,
                           const std::string& kind) override;
    FilePath choose_folder(const std::string& name, const std::string& contents) override;
    std::string hand_over(const FilePath& output) override { return output.string(); }

    std::optional<Vec2> cursor() const override { return find_cursor(); }
    std::string preference(const std::string& name) const override;
    void set_preference(const std::string& name, const std::string& value) override;

private:
    EditorContext& context_;
    FileActions& files_;
    QWidget& window_;
};

}  // namespace nebula::editor
