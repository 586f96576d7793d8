#pragma once

#include <filesystem>

#include "core/fields/fields.h"
#include "core/file_store.h"
#include "document/document.h"

namespace nebula {

/// The edits that keep relative paths right when a file moves from one path to another.
std::vector<Edit> edits_for_move(const FileStore& files, const Table& table, const void* settings,
                                 const std::filesystem::path& from,
                                 const std::filesystem::path& to);

/// Where a path that is written in a file leads.
std::filesystem::path resolve_path(const std::filesystem::path& file, std::string written);

}  // namespace nebula
