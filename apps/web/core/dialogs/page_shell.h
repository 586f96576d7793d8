#pragma once

#include "web/core/controls/sheet.h"
#include "web/core/files/browser_files.h"

namespace nebula::web {

class CommandSet;

/// The workbench's dialogs, on the page. Each keeps the editor's thread until it is answered, and
/// lets `pump` take the page's messages meanwhile.
class PageShell : public Shell {
public:
    /// What it is given by reference must outlive it.
    PageShell(Workbench& bench, const Link& link, BrowserFiles& files, Json preferences)
        : bench_(bench), link_(link), files_(files), preferences_(std::move(preferences)) {}

    // For the editor to set.
    std::function<void()> pump;
    std::function<std::optional<Vec2>()> find_cursor;
    /// Whether the page has said that it cannot keep the project.
    bool storage_fails = false;

    /// The open dialog, or null.
    Sheet* dialog() const { return dialog_; }
    /// Another thread may be reading the session.
    bool is_working() const { return is_working_; }
    void show_keys(CommandSet& commands);

    std::size_t ask(const std::string& question, const std::string& details,
                    const Names& answers) override;
    std::optional<std::string> ask_text(const std::string& title,
                                        const std::string& label) override {
        return ask_line(title, label, "");
    }
    bool ask_settings(const std::string& title, const Table& table, void* settings, Units units,
                      const std::string& accept) override;
    bool offer_chart(const std::string& title, const BoxChart& chart, const std::string& summary,
                     const std::string& accept, const std::function<void()>& save) override;
    void ask_new_body() override;
    void begin_renaming() override;
    void run_job(const std::string& title,
                 const std::function<void(const Progress&)>& work) override;

    FilePath folder() const override { return files_.new_folder(); }
    bool may_leave() override;
    void remember() override { files_.begin_project(); }
    FilePath examples() const override { return files_.examples(); }
    FilePath choose_input(const std::string& title, const FilePath& beside) override;
    FilePath choose_output(const std::string& /*title*/, const FilePath& name,
                           const std::string& /*kind*/) override {
        return files_.output(name);
    }
    FilePath choose_folder(const std::string& name, const std::string& /*contents*/) override {
        return files_.output(name);
    }
    std::string hand_over(const FilePath& output) override { return files_.download(output); }

    std::optional<Vec2> cursor() const override { return find_cursor(); }
    std::string preference(const std::string& name) const override;
    void set_preference(const std::string& name, const std::string& value) override;

private:
    struct Dialog {
        std::string title;
        std::function<Nodes(Sheet&)> body = [](Sheet& /*sheet*/) { return Nodes(); };
        /// The first is the usual one, and Esc gives the last.
        Names answers;
        const char* look = "";
        /// Whether the dialog goes on this answer.
        std::function<bool(std::size_t)> takes = [](std::size_t /*answer*/) { return true; };
        /// It may also go by itself.
        std::function<bool()> is_over = [] { return false; };
    };
    /// Returns the place of the answer.
    std::size_t show(const Dialog& dialog);
    std::optional<std::string> ask_line(const std::string& title, const std::string& label,
                                        std::string line);

    Workbench& bench_;
    const Link& link_;
    BrowserFiles& files_;
    Json preferences_;
    Sheet* dialog_ = nullptr;
    std::size_t depth_ = 0;
    bool is_working_ = false;
};

}  // namespace nebula::web
