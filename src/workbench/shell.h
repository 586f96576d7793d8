#pragma once

#include "core/work/progress.h"
#include "editing/project/place.h"
#include "export/plots/box_chart.h"

namespace nebula {

/// What an editor's toolkit does for the workbench: dialogs, the choice of files, and preferences.
/// A function that asks returns once it has the answer.
class Shell {
public:
    Shell() = default;
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    virtual ~Shell() = default;

    /// Returns the place of the answer. Esc gives the last.
    virtual std::size_t ask(const std::string& question, const std::string& details,
                            const Names& answers) = 0;
    virtual std::optional<std::string> ask_text(const std::string& title,
                                                const std::string& label) = 0;
    /// For a struct's numbers, switches, choices and colors, as its table describes them. Returns
    /// whether they were accepted; the struct is changed either way.
    virtual bool ask_settings(const std::string& title, const Table& table, void* settings,
                              Units units, const std::string& accept) = 0;
    /// Shows a chart, with a button that calls `save`. Returns whether `accept` was pressed; if
    /// that is empty, there is no such button.
    virtual bool offer_chart(const std::string& title, const BoxChart& chart,
                             const std::string& summary, const std::string& accept,
                             const std::function<void()>& save) = 0;
    /// Lets a NewBodyDraft be filled in.
    virtual void ask_new_body() = 0;
    /// Lets the selected body's name be typed over.
    virtual void begin_renaming() = 0;

    /// Runs the work on another thread and, unless it is quick, shows its progress with a Cancel
    /// button. Throws what the work threw, which is Canceled if it was.
    virtual void run_job(const std::string& title,
                         const std::function<void(const Progress&)>& work) = 0;

    /// Where new projects would go.
    virtual FilePath folder() const = 0;
    /// Whether what is open may be replaced. It may offer to save first.
    virtual bool may_leave() = 0;
    /// After another project has been opened.
    virtual void remember() = 0;
    /// The examples that come with the program, or an empty path if they are not found.
    virtual FilePath examples() const = 0;

    /// A file that `beside` is to name. This and the next two are empty if that is canceled.
    virtual FilePath choose_input(const std::string& title, const FilePath& beside) = 0;
    /// Where to write, starting from this name. Throws InputError.
    virtual FilePath choose_output(const std::string& title, const FilePath& name,
                                   const std::string& kind) = 0;
    virtual FilePath choose_folder(const std::string& name, const std::string& contents) = 0;
    /// Once a chosen output is written. Returns where its user will find it.
    virtual std::string hand_over(const FilePath& output) = 0;

    /// In the picture's pixels, if it is over that.
    virtual std::optional<Vec2> cursor() const = 0;

    /// Empty if it has never been set.
    virtual std::string preference(const std::string& name) const = 0;
    virtual void set_preference(const std::string& name, const std::string& value) = 0;
};

}  // namespace nebula
