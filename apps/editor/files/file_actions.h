#pragma once

#include <QWidget>

#include "editor/editor_context.h"

namespace nebula::editor {

/// The examples that come with the program, or an empty path if they are not found.
FilePath examples_folder();

/// Opening and saving on the disk, with their dialogs. Where one fails it says why, and what is
/// open stays as it was.
class FileActions {
public:
    FileActions(EditorContext& context, QWidget& window) : context_(context), window_(window) {}

    void open();
    void open(const FilePath& path);
    bool save();
    bool save_as();
    void import_files();

    /// Offers to save what has been edited, and returns whether to go on.
    bool may_leave();

    /// Reloads what has changed on disk, or asks if there are edits.
    void watch_disk();

    /// The latest first.
    QStringList recent() const;
    void remember();
    /// That of the latest file that is still there.
    FilePath folder() const;

private:
    bool may_replace_others_work(bool with_root);
    void check_planets();

    EditorContext& context_;
    QWidget& window_;
};

}  // namespace nebula::editor
