#include <algorithm>
#include <limits>
#include <list>

#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "flag_values.h"
#include "planet/presets.h"
#include "scene/new_system.h"
#include "scene/settings_reader.h"
#include "scene/settings_writer.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

/// Applies --set to a new file, and checks each value that it gives.
template <class Settings>
Document customized(const fs::path& path, const std::string& text, const Table& table,
                    const Arguments& arguments) {
    Document document(path, text);
    std::vector<Problem> problems;
    apply_assignments(document, table, assignments_of(arguments), problems);
    Settings settings;
    read_settings(document, table, Units::si, &settings, problems);
    if constexpr (std::is_same_v<Settings, SystemSettings>) {
        if (problems.empty()) build_system(settings);
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return document;
}

std::vector<NewFile> planet_files(const Arguments& arguments, std::int64_t seed) {
    std::vector<std::string> known = preset_names();
    known.emplace_back("system");
    if (std::ranges::count(known, arguments.preset) == 0) {
        throw InputError(fmt::format("there is no preset {}; {}", quote(arguments.preset),
                                     suggest(arguments.preset, known)));
    }
    const PlanetSettings settings = make_preset(arguments.preset, seed);
    const Table& table = planet_file_table();
    const Document document = customized<PlanetSettings>(
        arguments.output, write_settings(table, &settings), table, arguments);
    read_planet(document);
    return {{arguments.output, document.text()}};
}

std::vector<NewFile> system_files(const Arguments& arguments, std::int64_t seed,
                                  Terminal& terminal) {
    std::vector<NewFile> files = new_system_files(seed, terminal.progress("checking the orbits"));
    for (NewFile& file : files) file.name = (fs::path(arguments.output) / file.name).string();
    files[0].text =
        customized<SystemSettings>(files[0].name, files[0].text, system_file_table(), arguments)
            .text();
    std::error_code error;
    fs::create_directories(arguments.output, error);
    if (error)
        throw Failure(
            fmt::format("cannot make the folder {}: {}", arguments.output, error.message()));
    return files;
}

}  // namespace

void run_new(const Arguments& arguments, Terminal& terminal) {
    const std::int64_t seed = whole_number("--seed", arguments.seed.value_or("0"), 0,
                                           std::numeric_limits<std::int64_t>::max());
    const auto files = arguments.preset == "system" ? system_files(arguments, seed, terminal)
                                                    : planet_files(arguments, seed);
    std::list<OutputFile> outputs;
    for (const NewFile& file : files) {
        // What is there may be an evening of someone's tuning.
        std::error_code unknown;
        const bool holds_other = fs::is_regular_file(file.name, unknown) &&
                                 fs::file_size(file.name) > 0 && read_file(file.name) != file.text;
        if (holds_other && !arguments.force) {
            throw InputError(
                {file.name},
                "this file already exists; choose another name, or add --force to replace it");
        }
        outputs.emplace_back(file.name).write(file.text);
    }
    for (OutputFile& output : outputs) output.commit();
    for (const NewFile& file : files) terminal.say("wrote " + file.name);
}

}  // namespace nebula::cli
