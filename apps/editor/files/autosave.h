#pragma once

#include <QLockFile>

#include "editor/files/file_actions.h"

namespace nebula::editor {

/// Keeps a copy of unsaved work for as long as there is any, so that a crash loses little. Each
/// running editor has its own, under a lock.
class Autosave {
public:
    explicit Autosave(EditorContext& context);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;

    /// Leaves the copy, unless discard() was called.
    ~Autosave() = default;

    /// Brings the copy up to date.
    void update();
    void discard();

    /// Offers what an editor that is no longer running left behind.
    void offer_recovery(QWidget& window);

private:
    void write();

    EditorContext& context_;
    QString path_;
    QLockFile lock_;
    std::string written_;
    bool failing_ = false;
};

}  // namespace nebula::editor
