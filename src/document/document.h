#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/fields/fields.h"
#include "document/source_map.h"

namespace nebula {

class TomlTree;

struct Edit {
    KeyPath path;

    /// The new value as TOML. Nothing removes the key, table or list item.
    std::optional<std::string> literal;

    /// Keys beside it that it excludes. If one is there, the new key takes its place.
    std::vector<std::string> replaces;
};

/// A TOML file as its text. An edit patches the text, so comments, order and spelling survive.
class Document {
public:
    /// Throws InputError if the text is not TOML.
    Document(const std::filesystem::path& path, const std::string& text);
    Document(std::filesystem::path path, std::string text, SourceMap sources);

    /// Relative paths in the text start from this file's folder.
    const std::filesystem::path& path() const { return path_; }
    const std::string& text() const;
    const TomlTree& tree() const { return *tree_; }

    /// All paths count list items as they are before the edits. Mistakes in the new text will be
    /// reported at `origin`. If this throws, nothing has changed.
    void apply(const std::vector<Edit>& edits, const std::string& origin = {});

    /// Adds the table at `path`, or with `repeated` one more to the end of that list. The keys are
    /// whole assignments: "seed = 4".
    void add_table(const KeyPath& path, bool repeated, const std::vector<std::string>& keys);

    /// Adds a value, on a line of its own, to the end of a list that need not be there yet.
    void add_line(const KeyPath& list, const std::string& literal);

    /// Swaps a list's item with the next. The comments right above each go with it.
    void swap_with_next(const KeyPath& list, std::size_t index);

    /// The change to the text, if all that the edit does is add a line to a table at the top level.
    /// Several such with different keys can be spliced in together, which parses the text once.
    std::optional<Splice> line_added_by(const Edit& edit) const;
    void splice(std::vector<Splice> splices);

    /// Whether the text has this key or table.
    bool has(const KeyPath& path) const;

    Location locate(std::size_t offset) const { return sources_.locate(offset); }

    /// Of the value, or of the nearest table around it that exists.
    Location locate(const KeyPath& path) const;

private:
    std::filesystem::path path_;
    SourceMap sources_;
    std::shared_ptr<const TomlTree> tree_;
};

}  // namespace nebula
