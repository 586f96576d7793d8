#pragma once

#include <filesystem>

#include "cli/commands.h"
#include "scene/scene.h"

/// Opening what a command names, and guarding it from its outputs. Each function throws InputError.
namespace nebula::cli {

/// `others` ends the message, where other extensions would have done too.
void require_extension(const std::string& output, const char* extension, const char* others = "");

/// A table may have any name but that of another of our formats.
void refuse_other_formats(const std::string& table);

/// Refuses outputs that would replace an input or each other. Empty ones were not asked for.
void refuse_overwriting(std::vector<std::filesystem::path> inputs,
                        const std::vector<std::string>& outputs);

/// Checks the output against all that it read.
PlanetPointer open_named_planet(const Arguments& arguments, Terminal& terminal);

/// Every file that was read for it.
const std::vector<std::filesystem::path>& inputs_of(const Content& content);

/// Opens the planet or system that the command names, and checks its output against it.
Content open_content(const Arguments& arguments, Terminal& terminal);

/// It passes on the notices and warnings.
Scene open_named_scene(const Arguments& arguments, Terminal& terminal);

}  // namespace nebula::cli
