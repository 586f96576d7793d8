#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/file_store.h"
#include "core/notes.h"
#include "document/document.h"

/// What opening a planet and opening a system have in common. Each function throws InputError.
namespace nebula {

/// TOML, or a CSV system turned into it.
Document open_document(const FileStore& files, const std::filesystem::path& path,
                       std::vector<Note>& notes);

/// Unless it holds a planet or a system.
void refuse_other_contents(const Document& document);
void refuse_system(const Document& document);

bool holds_system(const Document& document);

/// A misspelled `units` counts as SI, so that it is reported once and not again at each quantity.
Units units_of(const Document& system);

Document open_planet_document(const FileStore& files, const std::filesystem::path& path);

/// Adds the problems of a file that is named at `place`. What concerns the whole file is shown
/// there.
void add_problems_of_named(const InputError& error, const Location& place,
                           std::vector<Problem>& problems);

/// Throws all that was found, if anything, in the order of the files.
void report_mistakes(const Document& document, const std::vector<Conflict>& conflicts,
                     std::vector<Problem> problems);

}  // namespace nebula
