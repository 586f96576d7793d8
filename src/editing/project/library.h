#pragma once

#include "editing/edits/look_edits.h"

namespace nebula {

/// A preset, or a file in the project's folder.
struct LibraryItem {
    std::string name;
    FilePointer file;                  ///< Null for a preset.
    FileRole role = FileRole::planet;  ///< What the file has: only a shape, only colors, or more.
    bool has_terrain = false;
};

/// The seed that presets are shown with.
inline constexpr std::int64_t library_seed = 7;

/// The presets, and then the files by name.
std::vector<LibraryItem> list_library(const Revision& revision);

/// Whether the body's planet is that file, or takes its shape or colors from it.
bool is_attached(const Revision& revision, std::size_t body, const LibraryItem& item);

/// The planet and system files beside the root, saved or not. Other files are passed over.
std::vector<FilePointer> files_in_folder(const Revision& revision);

std::vector<FilePath> planets_named_by(const Revision& revision, const OpenFile& file);

}  // namespace nebula
