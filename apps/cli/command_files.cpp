#include "cli/command_files.h"

#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "core/text.h"
#include "import/importers.h"
#include "platform/files.h"
#include "scene/planets/planet_notices.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

PlanetPointer planet_of_body(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_scene(disk_sources(), arguments.file, assignments_of(arguments),
                                   terminal.progress("opening"));
    const LazyPlanetPointer& planet =
        scene.planets[body_named("--body", *arguments.body, scene.system)];
    if (!planet)
        throw InputError(fmt::format("{} is a plain sphere; name a body that has a planet file",
                                     quote(*arguments.body)));
    refuse_overwriting(scene.inputs, {arguments.output});
    return planet->planet(terminal.progress("building the planet"));
}

void tell_of_doubts(const Scene& scene, Terminal& terminal) {
    terminal.note(scene.notices);
    for (const std::string& warning : scene.warnings) terminal.warn(warning);
}

}  // namespace

void require_extension(const std::string& output, const char* extension, const char* others) {
    const std::string given = ascii_lowercase(fs::path(output).extension().string());
    if (given == extension || is_device_name(output)) return;
    throw InputError(fmt::format(
        "{} is not named for a format that this writes; choose a name that ends in {}{}",
        quote(output), extension, others));
}

void refuse_other_formats(const std::string& table) {
    const std::string given = ascii_lowercase(fs::path(table).extension().string());
    for (const char* other : {".toml", ".svg", ".png", ".glb", ".json"}) {
        if (given == other) require_extension(table, ".csv");
    }
}

void refuse_overwriting(std::vector<fs::path> inputs, const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) {
        if (output.empty() || is_null_device_name(output)) continue;
        for (const fs::path& other : inputs) {
            std::error_code unknown;
            if (fs::equivalent(other, output, unknown) || real_path(other) == real_path(output)) {
                throw InputError(
                    fmt::format("{} would replace a file that this command reads or writes; "
                                "choose another name",
                                quote(output)));
            }
        }
        inputs.emplace_back(output);
    }
}

PlanetPointer open_named_planet(const Arguments& arguments, Terminal& terminal) {
    PlanetPointer planet =
        arguments.body ? planet_of_body(arguments, terminal)
                       : open_planet(disk_sources(), arguments.file, assignments_of(arguments),
                                     terminal.progress("building the planet"));
    terminal.note(planet_notices(*planet));
    refuse_overwriting(planet->settings().sources, {arguments.output});

    return planet;
}

const std::vector<fs::path>& inputs_of(const Content& content) {
    const Scene* scene = std::get_if<Scene>(&content);
    return scene != nullptr ? scene->inputs : std::get<PlanetPointer>(content)->settings().sources;
}

Scene open_named_scene(const Arguments& arguments, Terminal& terminal) {
    Scene scene = open_scene(disk_sources(), arguments.file, assignments_of(arguments),
                             terminal.progress("opening"));
    tell_of_doubts(scene, terminal);
    return scene;
}

Content open_content(const Arguments& arguments, Terminal& terminal) {
    if (arguments.body) return open_named_planet(arguments, terminal);
    Content content = open_file(disk_sources(), arguments.file, assignments_of(arguments),
                                terminal.progress("opening"));
    const Scene* scene = std::get_if<Scene>(&content);
    scene != nullptr ? tell_of_doubts(*scene, terminal)
                     : terminal.note(planet_notices(*std::get<PlanetPointer>(content)));
    refuse_overwriting(inputs_of(content), {arguments.output});
    return content;
}

}  // namespace nebula::cli
