#include "cli/command_files.h"
#include "cli/output/descriptions.h"
#include "simulation/analysis/run_advice.h"

namespace nebula::cli {

void run_info(const Arguments& arguments, Terminal& terminal) {
    const Content content = open_content(arguments, terminal);
    if (const Scene* scene = std::get_if<Scene>(&content)) {
        terminal.print(arguments.json ? system_as_json(*scene)
                                      : system_as_text(scene->system) + light_as_text(*scene));
        for (const Advice& advice : advise(scene->system)) terminal.warn(advice.text);
    } else {
        const Planet& planet = *std::get<PlanetPointer>(content);
        const Population population = populate(planet, terminal.progress("placing"));
        terminal.print(arguments.json ? planet_as_json(planet, population)
                                      : planet_as_text(planet, population));
        for (const std::string& shortfall : population.shortfalls()) terminal.warn(shortfall);
    }
}

}  // namespace nebula::cli
