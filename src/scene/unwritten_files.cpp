#include "scene/unwritten_files.h"

#include "scene/opening.h"

namespace nebula {

void check_unwritten(const Sources& sources, Document document,
                     const std::vector<NewFile>& beside) {
    refuse_other_contents(document);
    const auto open = [&](const std::filesystem::path& path) {
        for (const NewFile& file : beside) {
            if (std::filesystem::path(file.name).lexically_normal() != path.lexically_normal())
                continue;
            Document planet(path, file.text);
            refuse_system(planet);
            return planet;
        }
        return open_planet_document(*sources.files, path);
    };
    PlanetReader planets(sources, open);
    if (holds_system(document)) {
        read_scene(planets, std::move(document));
    } else {
        planets.read(std::move(document));
    }
}

}  // namespace nebula
