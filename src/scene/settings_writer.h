#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/fields.h"
#include "scene/document.h"

namespace nebula {

/// As TOML that reads back exactly.
std::string to_literal(const Value& value);

/// The text of a new file for the struct that `table` describes. The first use of each key has
/// its help as a comment.
std::string write_settings(const Table& table, const void* settings);

/// The assignments that write_settings() would put right under the table's header, without
/// comments.
std::vector<std::string> assignments_of(const Table& table, const void* settings);

/// Notices for the keys that are not at their defaults, yet have no effect.
std::vector<std::string> idle_keys(const Table& table, const void* settings,
                                   const std::string& prefix = {});

/// Sets a field, in place of any that it excludes.
Edit edit_field(const Table& table, const Field& field, KeyPath table_path, std::string literal);

/// The edits that turn a document that reads as `before` into one that reads as `after`. Lists
/// must be equally long in both.
std::vector<Edit> edits_between(const Table& table, const void* before, const void* after);

/// The edits that keep relative paths right when a file moves from one path to another.
std::vector<Edit> edits_for_move(const Table& table, const void* settings,
                                 const std::filesystem::path& from,
                                 const std::filesystem::path& to);

/// Where a path that is written in a file leads.
std::filesystem::path resolve_path(const std::filesystem::path& file, std::string written);

}  // namespace nebula
