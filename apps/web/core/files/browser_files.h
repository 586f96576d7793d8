#pragma once

#include <set>

#include "web/core/link.h"
#include "workbench/workbench.h"

namespace nebula::web {

/// The files of the open project, on their ways in and out. The worker puts what a user brings in
/// folders of the program's own file system, and takes from there what is kept or downloaded.
class BrowserFiles {
public:
    /// All of its folders lie in `root`.
    BrowserFiles(Workbench& bench, const Link& link, FilePath root)
        : bench_(bench), link_(link), root_(std::move(root)) {}

    FilePath examples() const { return root_ / "examples"; }
    FilePath new_folder() const;

    /// For a message of the type "files". Returns whether a project was opened.
    bool open(const Json& event);
    /// Takes files from where the worker has put them to beside another. Returns the one that the
    /// others belong to, as materials do to a model. It gets a free name.
    FilePath adopt(const FilePath& folder, const FilePath& beside);

    /// Before another project is opened, which may name this one's files.
    void write_in_place();
    /// After one has been.
    void begin_project();

    /// Has the page keep the project, if that has changed since.
    void keep();
    /// The first planet is nobody's work until it is chosen.
    bool is_only_offered = false;
    /// `purpose` is "download" or "share".
    void send_project(const char* purpose);

    /// An empty place to write an output, with what goes along with it.
    FilePath output(const FilePath& name) const;
    /// Returns the name of what is downloaded.
    std::string download(const FilePath& output) const;

private:
    std::optional<FilePath> choose_root(const std::vector<FilePath>& files);
    bool open_brought(const std::vector<FilePath>& files);
    std::set<FilePath> named_files() const;
    std::set<FilePath> stored_files() const;

    Workbench& bench_;
    const Link& link_;
    FilePath root_;
    Json opening_;               ///< The message that is being acted on.
    std::set<FilePath> extras_;  ///< They came with the project, which does not name them.
    std::multimap<FilePath, FilePath> companions_;  ///< They stay while the first is named.
    bool is_users_ = false;  ///< As against an example that nobody has touched.
    std::shared_ptr<const Revision> kept_;
    std::set<FilePath> kept_files_;
};

}  // namespace nebula::web
