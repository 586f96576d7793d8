#include "cli/new_files.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "core/files.h"
#include "core/output_set.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "import/importers.h"
#include "platform/links.h"
#include "scene/foreign_formats.h"
#include "scene/unwritten_files.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

NewFile checked_file(const NewFile& file, const Table& table, const Arguments& arguments,
                     const std::vector<NewFile>& beside) {
    // Such a name would be read back as a table.
    if (is_named_as_table(file.name)) require_extension(file.name, ".toml");
    std::vector<Problem> problems;
    try {
        Document document(file.name, file.text);
        apply_assignments(document, table, assignments_of(arguments), problems);
        if (!problems.empty()) throw InputError(problems);
        check_unwritten(disk_sources(), document, beside);
        return {file.name, document.text()};
    } catch (const InputError& error) {
        problems = error.problems();
    }
    // The file does not exist yet, so its lines would tell nobody anything.
    for (Problem& problem : problems) {
        if (problem.where.source == file.name) problem.where = {arguments.file};
    }
    throw InputError(std::move(problems));
}

}  // namespace

std::int64_t seed_of(const Arguments& arguments) {
    return whole_number("--seed", arguments.seed.value_or("0"), 0,
                        std::numeric_limits<std::int64_t>::max());
}

SystemWishes system_wishes_of(const Arguments& arguments) {
    if (arguments.ocean || arguments.relief || arguments.temperature || arguments.radius ||
        arguments.geography) {
        throw InputError(
            "--ocean, --relief, --temperature, --radius and --geography are for one planet; leave "
            "them out for a system");
    }
    SystemWishes wishes{.populate = arguments.populate, .seed = seed_of(arguments)};
    if (arguments.kind)
        wishes.kind =
            static_cast<SystemKind>(choice("--kind", *arguments.kind, system_kind_names()));
    if (arguments.units)
        wishes.units = static_cast<Units>(choice("--units", *arguments.units, {"game", "si"}));
    if (arguments.planets)
        wishes.planets = whole_number("--planets", *arguments.planets, 1, most_new_planets);
    return wishes;
}

std::vector<NewFile> system_files(const NewSystem& system, const std::string& folder,
                                  const Arguments& arguments) {
    std::vector<NewFile> files = system.files;
    for (NewFile& file : files) file.name = (fs::path(folder) / file.name).string();
    // A path such as ../sky.png leads nowhere until the folder is there.
    const bool is_new = !fs::exists(folder);
    make_folder(folder);
    try {
        files[0] = system_file(files[0], arguments, files);
    } catch (const InputError&) {
        if (is_new) fs::remove(folder);
        throw;
    }
    return files;
}

Wishes wishes_of(const Arguments& arguments) {
    if (arguments.kind || arguments.units || arguments.planets)
        throw InputError(
            "--kind, --units and --planets are for a system; name `system` in place of a preset");
    const auto number = [](const char* flag, const OptionalText& text,
                           double most) -> std::optional<double> {
        if (!text) return std::nullopt;
        const bool percent = text->ends_with('%');
        const double value =
            parse_number(text->substr(0, text->size() - (percent ? 1 : 0))).value_or(NAN) /
            (percent ? 100 : 1);
        if (value >= 0 && value <= most) return value;
        throw InputError(fmt::format("{} is {}; choose a number from 0 to {}{}", flag, quote(*text),
                                     percent ? 100 * most : most, percent ? "%" : ""));
    };
    Wishes wishes{number("--ocean", arguments.ocean, 1),
                  number("--relief", arguments.relief, most_relief)};
    if (arguments.temperature)
        wishes.warmth =
            static_cast<int>(choice("--temperature", *arguments.temperature, warmth_names())) +
            coldest_warmth;
    wishes.populated = arguments.populate;
    wishes.geography = arguments.geography;
    if (arguments.radius) {
        wishes.radius = quantity("--radius", *arguments.radius, Dimension::length, Units::si);
        if (!(*wishes.radius > 0 && std::isfinite(*wishes.radius)))
            throw InputError(
                fmt::format("--radius is {}; choose a length above 0", quote(*arguments.radius)));
    }
    return wishes;
}

void check_preset(const std::string& name, const std::vector<std::string>& others) {
    std::vector<std::string> known = preset_names();
    known.insert(known.end(), others.begin(), others.end());
    if (std::ranges::count(known, name) == 0)
        throw InputError(
            fmt::format("there is no preset {}; {}", quote(name), suggest(name, known)));
}

NewFile planet_file(const std::string& path, const PlanetSettings& settings,
                    const Arguments& arguments) {
    return checked_file({path, write_settings(planet_file_table(), &settings)}, planet_file_table(),
                        arguments, {});
}

NewFile system_file(const NewFile& file, const Arguments& arguments,
                    const std::vector<NewFile>& planets) {
    return checked_file(file, system_file_table(), arguments, planets);
}

void make_folder(const std::string& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw Failure(fmt::format("cannot make the folder {}: {}", path, error.message()));
}

void write_new_files(const std::vector<NewFile>& files, const Arguments& arguments) {
    for (const NewFile& file : files) {
        // What is there may be an evening of someone's tuning.
        std::error_code unknown;
        if (!arguments.force && !descriptor_named(file.name) &&
            fs::is_regular_file(file.name, unknown) && fs::file_size(file.name) > 0 &&
            read_file(file.name) != file.text) {
            throw InputError(
                {file.name},
                "this file already exists; choose another name, or add --force to replace it");
        }
    }
    OutputSet outputs({});
    for (const NewFile& file : files) outputs.write(file.name, file.text);
    outputs.commit();
}

}  // namespace nebula::cli
