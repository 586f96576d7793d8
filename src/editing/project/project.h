#pragma once

#include <cstdint>

#include "editing/project/revision.h"
#include "scene/new_system.h"

namespace nebula {

/// Changes with the same gesture, one after another, are one step to undo. 0 is none.
using Gesture = std::uint64_t;

/// A system or a lone planet being edited: its revisions, and what the disk has of them. Nothing is
/// written before save(). When a function throws, nothing has changed.
class Project {
public:
    /// Throws InputError. A CSV file becomes a system that has no file yet.
    static Project open(const Sources& sources, const FilePath& path);

    /// One that has no file yet. The document's path says where it would go.
    static Project untitled(const Sources& sources, const Document& root,
                            bool counts_as_edited = false);

    /// A new system with its planets, in a folder of its own within this one. None of it is written
    /// yet.
    static Project untitled(const Sources& sources, const NewSystem& system,
                            const FilePath& folder);

    /// From recovery_text(). Throws InputError.
    static Project recover(const Sources& sources, const std::string& text);

    const Revision& now() const { return *history_[at_].revision; }
    const std::shared_ptr<const Revision>& shared_now() const { return history_[at_].revision; }

    /// Within a gesture, each change starts from the revision before the first. Throws InputError.
    void change(const std::string& label, Gesture gesture,
                const std::function<void(Revision&)>& change);

    /// Takes back what the gesture has done, and leaves nothing to redo.
    void cancel(Gesture gesture);

    /// How many steps there are to undo.
    std::size_t depth() const { return at_; }

    /// Rises with each change() that has an effect, and not with undo or redo.
    std::uint64_t changes_made() const { return changes_made_; }

    /// Empty when there is no such step.
    std::string undo_label() const { return history_[at_].label; }
    std::string redo_label() const {
        return at_ + 1 < history_.size() ? history_[at_ + 1].label : "";
    }
    void undo();
    void redo();

    bool has_edits() const;

    /// Whether save() has a file to write to. An example has none, so that it stays as it is.
    bool has_home() const { return has_home_; }
    void leave_home() { has_home_ = false; }

    /// Moves a file to the trash, or throws Failure.
    using Discard = std::function<void(const FilePath&)>;

    /// No file is replaced until all are written. Throws Failure.
    void save(const Discard& discard);

    /// To another folder it also copies the planet files that lie in or under its own; paths to
    /// all else are rebased.  Throws InputError or Failure.
    void save_as(const FilePath& path, const Discard& discard);

    /// The files in use that someone else has written since they were last read or saved.
    std::vector<FilePath> changed_on_disk() const;

    /// Takes those files from disk, as one step to undo. Throws InputError.
    void reload();

    /// Takes note of them without reading them, so that they are not listed again until they change
    /// again.
    void pass_over_disk();

    /// The files that save() would replace although someone else has written them. Throws
    /// InputError.
    std::vector<FilePath> contested() const;

    /// All that is unsaved, as the text of one file.
    std::string recovery_text() const;

private:
    struct Change {
        std::string label;
        Gesture gesture = 0;
        std::shared_ptr<const Revision> revision;
    };

    Project(Revision first, bool has_home);
    void take_note_of_files(const Revision& revision);
    std::vector<FilePath> edited_files() const;

    std::vector<Change> history_;
    std::size_t at_ = 0;
    std::uint64_t changes_made_ = 0;
    bool has_home_;
    std::map<FilePath, std::optional<std::string>> on_disk_;  ///< As last read or written.
    std::map<FilePath, std::optional<std::string>> passed_over_;
};

}  // namespace nebula
