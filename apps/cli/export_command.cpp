#include <algorithm>

#include <fmt/core.h>

#include "bake/model.h"
#include "core/files.h"
#include "export/model_export.h"
#include "flag_values.h"

namespace nebula::cli {

void run_export(const Arguments& arguments, Terminal& terminal) {
    require_extension(arguments.output, ".glb");
    ExportOptions options;
    if (arguments.resolution) {
        options.resolution =
            whole_number("--resolution", *arguments.resolution, min_resolution, max_resolution);
    }
    if (arguments.texture_size) {
        options.texture_size =
            whole_number("--texture-size", *arguments.texture_size, min_tile_size, max_tile_size);
    }
    const Content content = open_content(arguments, terminal);
    OutputFile file(arguments.output);
    const Progress progress = terminal.progress("exporting");
    const Scene* scene = std::get_if<Scene>(&content);
    const ExportedModel model =
        scene != nullptr ? export_scene(*scene, options, progress)
                         : export_planet(*std::get<PlanetPointer>(content), options, progress);
    file.write(model.bytes);
    file.commit();
    const std::vector planets =
        scene != nullptr ? scene->planets : std::vector{std::get<PlanetPointer>(content)};
    if (std::ranges::any_of(planets, [](const PlanetPointer& planet) {
            return planet && planet->settings().population;
        }))
        terminal.note({"the model has no props; `nebula props` lists them"});
    terminal.say(fmt::format("wrote {}: {} triangles, {:.1f} MB", arguments.output, model.triangles,
                             static_cast<double>(model.bytes.size()) / 1e6));
}

}  // namespace nebula::cli
