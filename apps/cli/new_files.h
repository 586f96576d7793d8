#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"
#include "presets/presets.h"
#include "scene/new_system.h"

/// What the commands that make planet and system files have in common.
namespace nebula::cli {

std::int64_t seed_of(const Arguments& arguments);
Wishes wishes_of(const Arguments& arguments);
SystemWishes system_wishes_of(const Arguments& arguments);

/// Its files as they will be in a folder, which this makes, and with --set applied.
std::vector<NewFile> system_files(const NewSystem& system, const std::string& folder,
                                  const Arguments& arguments);

/// Throws InputError unless `name` is a preset or one of `others`.
void check_preset(const std::string& name, const std::vector<std::string>& others = {});

/// The file's text, with --set applied. Throws InputError unless it would open.
NewFile planet_file(const std::string& path, const PlanetSettings& settings,
                    const Arguments& arguments);

/// The same for a system, whose `planets` will be written with it.
NewFile system_file(const NewFile& file, const Arguments& arguments,
                    const std::vector<NewFile>& planets = {});

void make_folder(const std::string& path);

/// Refuses, before it writes any, to replace a different file unless --force was given.
void write_new_files(const std::vector<NewFile>& files, const Arguments& arguments);

}  // namespace nebula::cli
