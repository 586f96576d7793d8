#pragma once

#include <string>
#include <vector>

#include <toml++/toml.h>

#include "core/fields/fields.h"
#include "document/source_map.h"

namespace nebula {

/// A text and its parse, with positions as byte offsets. Only this folder sees toml++.
class TomlTree {
public:
    /// Throws InputError if the text is not TOML.
    TomlTree(std::string text, const SourceMap& sources);
    TomlTree(const TomlTree&) = delete;
    TomlTree& operator=(const TomlTree&) = delete;

    const std::string& text() const { return text_; }
    const toml::table& root() const { return root_; }

    std::size_t begin(const toml::source_region& region) const {
        return lines_.offset(region.begin.line, region.begin.column);
    }
    std::size_t end(const toml::source_region& region) const {
        return lines_.offset(region.end.line, region.end.column);
    }

    /// A value as the user typed it.
    std::string_view spelling(const toml::node& value) const;

    /// The root, then the nodes along the path for as far as they exist.
    std::vector<const toml::node*> walk(const KeyPath& path) const;

private:
    std::string text_;
    LineIndex lines_;
    toml::table root_;
};

}  // namespace nebula
