#pragma once

#include "workbench/workbench.h"

/// Starting, opening and importing projects, with their dialogs. Where one fails it says why, and
/// what is open stays as it was.
namespace nebula {

struct Example {
    const char* title;
    const char* file;  ///< In the folder of examples.
};
std::vector<Example> example_projects();
std::vector<Example> example_lessons();

/// One in the folder of examples has no home, so that it stays as it is. Throws InputError.
LoadedProject load_project(const FilePath& path, const FilePath& examples,
                           const Progress& progress = {});

/// A planet of a kind, which has no file yet.
Project fresh_planet(const FilePath& folder, const std::string& look, std::int64_t seed);

/// Returns whether it was replaced. `headline` is for a failure.
bool replace_project(Workbench& bench, const std::string& headline,
                     const std::function<LoadedProject(const Progress&)>& load);

bool open_project(Workbench& bench, const FilePath& path);
void start_system(Workbench& bench, Units units);
void generate_system(Workbench& bench);
void start_planet(Workbench& bench, const std::string& look);

/// Horizons tables, a catalogue's system, or Unity's shape and color assets.
void import_files(Workbench& bench, const std::vector<FilePath>& paths);

/// Throws if a planet has mistakes, since such a file could not be opened again. It builds none.
Looks checked_looks(const Session& session, const Progress& progress);

/// One to a line.
std::string as_sentences(const Names& warnings, const Names& notices);

}  // namespace nebula
