#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/math/vec.h"
#include "core/notes.h"
#include "document/document.h"

namespace nebula {

/// Turns a table of bodies into the system file that says the same, so that one reader checks
/// both. Mistakes are still reported at their cells.
Document system_from_csv(const std::filesystem::path& path, const std::string& text,
                         std::vector<Note>& notes);

/// The columns x, y and z, normalized. Throws InputError.
std::vector<Vec3> directions_from_csv(const std::string& source, const std::string& text);

}  // namespace nebula
