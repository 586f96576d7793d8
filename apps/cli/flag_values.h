#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "commands.h"
#include "scene/scene.h"

/// Reading and checking what flags were given. Each function throws InputError, naming the flag.
namespace nebula::cli {

/// Those of --set, then those that other flags stand for.
std::vector<Assignment> assignments_of(const Arguments& arguments);

/// "texture_size" gives "--texture-size".
std::string flag_for(std::string key);

std::int64_t whole_number(const char* flag, const std::string& text, std::int64_t low,
                          std::int64_t high);

double number_between(const char* flag, const std::string& text, double low, double high);

struct Shard {
    std::size_t number = 1;
    std::size_t of = 1;
};

Shard shard_of(const OptionalText& text);

/// Which of the words it is, in any case of letters.
std::size_t choice(const char* flag, const std::string& text,
                   const std::vector<std::string>& words);

double quantity(const char* flag, const std::string& text, Dimension dimension, Units units);

inline double time_value(const char* flag, const std::string& text, Units units) {
    return quantity(flag, text, Dimension::time, units);
}

std::size_t body_named(const char* flag, const std::string& name, const System& system);

/// `others` ends the message, where other extensions would have done too.
void require_extension(const std::string& output, const char* extension, const char* others = "");

/// A table may have any name but that of another of our formats.
void refuse_other_formats(const std::string& table);

/// Refuses outputs that would replace an input or each other. Empty ones were not asked for.
void refuse_overwriting(std::vector<std::filesystem::path> inputs,
                        const std::vector<std::string>& outputs);

PlanetPointer open_named_planet(const Arguments& arguments, Terminal& terminal);

/// Every file that was read for it.
const std::vector<std::filesystem::path>& inputs_of(const Content& content);

/// Opens the planet or system that the command names, and checks its output against it.
Content open_content(const Arguments& arguments, Terminal& terminal);

}  // namespace nebula::cli
