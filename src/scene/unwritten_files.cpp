#include "scene/unwritten_files.h"

#include "scene/opening.h"

namespace nebula {

PlanetReader reader_with(const Sources& sources, const std::vector<NewFile>& beside,
                         const std::filesystem::path& folder) {
    const auto open = [&sources, &beside, folder](const std::filesystem::path& path) {
        for (const NewFile& file : beside) {
            if ((folder / file.name).lexically_normal() != path.lexically_normal()) continue;
            Document planet(path, file.text);
            refuse_system(planet);
            return planet;
        }
        return open_planet_document(*sources.files, path);
    };
    return PlanetReader(sources, open);
}

Scene open_unwritten(const Sources& sources, const NewSystem& system) {
    PlanetReader planets = reader_with(sources, system.files);
    return read_scene(planets, {system.files.front().name, system.files.front().text});
}

void check_unwritten(const Sources& sources, Document document,
                     const std::vector<NewFile>& beside) {
    refuse_other_contents(document);
    PlanetReader planets = reader_with(sources, beside);
    if (holds_system(document)) {
        read_scene(planets, std::move(document));
    } else {
        planets.read(std::move(document));
    }
}

}  // namespace nebula
