#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "export/png_file.h"
#include "flag_values.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "render/staging.h"
#include "run_report.h"
#include "scene/saving.h"

namespace nebula::cli {
namespace {

StagingOptions options_of(const Arguments& arguments) {
    const std::size_t cross = arguments.size.find_first_of("xX");
    if (cross == std::string::npos) {
        throw InputError(fmt::format("--size is {}; write it as 1920x1080", quote(arguments.size)));
    }
    const auto pixels = [](const char* what, const std::string& text) {
        return static_cast<std::size_t>(whole_number(what, text, 1, max_picture_size));
    };
    return {.width = pixels("the width in --size", arguments.size.substr(0, cross)),
            .height = pixels("the height in --size", arguments.size.substr(cross + 1)),
            .orbits = arguments.orbits};
}

View stage(const Content& content, const Arguments& arguments, StagingOptions options,
           Terminal& terminal) {
    if (const auto* planet = std::get_if<PlanetPointer>(&content)) {
        if (arguments.focus || arguments.time || arguments.orbits) {
            terminal.note({"--focus, --time and --orbits do nothing for a planet file"});
        }
        return stage_planet(*planet, options);
    }
    const auto& scene = std::get<Scene>(content);
    if (arguments.focus) options.focus = body_named("--focus", *arguments.focus, scene.system);
    std::vector<std::string> notices;
    if (!arguments.time) return stage_system(scene, start_simulation(scene, notices), options);
    Simulation simulation = RunReport(terminal).start(scene);
    simulation.advance_to(time_value("--time", *arguments.time, scene.system.units),
                          terminal.progress("simulating"));
    if (options.focus && !simulation.is_alive(*options.focus)) {
        options.focus = simulation.heir(*options.focus);
        terminal.warn(fmt::format("by then {} has had an impact; showing {}",
                                  quote(*arguments.focus), quote(simulation.name(*options.focus))));
    }
    return stage_system(scene, simulation, options);
}

}  // namespace

void run_render(const Arguments& arguments, Terminal& terminal) {
    require_extension(arguments.output, ".png");
    const StagingOptions options = options_of(arguments);
    const Content content = open_content(arguments, terminal);
    OutputFile file(arguments.output);
    const View view = stage(content, arguments, options, terminal);
    const HeadlessContext context;
    file.write(encode_png(render(view, terminal.progress("rendering"))));
    file.commit();
    terminal.say("wrote " + arguments.output);
}

}  // namespace nebula::cli
