#include "scene/scene.h"

#include <utility>

#include <fmt/core.h>

#include "core/notes.h"
#include "core/text.h"
#include "document/settings_reader.h"
#include "scene/grounds.h"
#include "scene/opening.h"
#include "scene/pictures/bitmap_file.h"

#include "document/file_paths.h"
#include "scene/scars.h"
#include "scene/starlight.h"
#include "simulation/analysis/run_advice.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

void open_planets(Scene& scene, PlanetReader& reader, std::vector<Problem>& problems,
                  const Progress& progress) {
    scene.planets = reader.read_bodies(scene.document, scene.settings.bodies, problems, progress);
    for (const LazyPlanetPointer& planet : scene.planets) {
        if (planet) std::ranges::copy(planet->settings().sources, std::back_inserter(scene.inputs));
    }
}

void open_sky(Scene& scene, std::vector<Problem>& problems) {
    if (!scene.settings.sky.image) return;
    scene.inputs.push_back(resolve_path(scene.document.path(), *scene.settings.sky.image));
    try {
        scene.sky_image =
            std::make_shared<Bitmap>(read_bitmap(scene.sources, scene.inputs.back(), 3));
    } catch (const InputError& error) {
        problems.push_back({scene.document.locate({"sky", "image"}), error.what()});
    }
}

/// What was noted of a table comes before all else.
Scene with_notes(Scene scene, std::vector<Note> notes) {
    if (scene.system.units != Units::si || scene.settings.gravitational_constant)
        std::erase_if(notes, [](const Note& note) { return note.kind == Note::Kind::not_like_si; });
    for (const std::string& notice : std::exchange(scene.notices, {})) notes.push_back({notice});
    for (const std::string& warning : std::exchange(scene.warnings, {}))
        notes.push_back({warning, Note::Kind::warning});
    sort_notes(notes, scene.notices, scene.warnings);
    return scene;
}

}  // namespace

void build_planets(const Scene& scene, const Progress& progress) {
    for (std::size_t i = 0; i < scene.planets.size(); ++i) {
        if (scene.planets[i]) scene.planets[i]->planet(progress.item(i, scene.planets.size()));
    }
}

PlanetPointer read_planet(const Sources& sources, Document document,
                          const std::vector<Assignment>& assignments, const Progress& progress) {
    return PlanetReader(sources).read(std::move(document), assignments, progress)->planet(progress);
}

Scene read_scene(const Sources& sources, Document document,
                 const std::vector<Assignment>& assignments, const Progress& progress) {
    PlanetReader planets(sources);
    return read_scene(planets, std::move(document), assignments, progress);
}

Scene read_scene(PlanetReader& planets, Document document,
                 const std::vector<Assignment>& assignments, const Progress& progress) {
    std::vector<Problem> problems;
    apply_assignments(document, system_file_table(), assignments, problems);
    Scene scene{.document = std::move(document), .sources = planets.sources()};
    scene.inputs.push_back(scene.document.path());
    read_settings(scene.document, system_file_table(), units_of(scene.document), &scene.settings,
                  problems);
    open_planets(scene, planets, problems, progress);
    open_sky(scene, problems);
    std::vector<Conflict> conflicts;
    scene.system = build_system(scene.settings, conflicts);
    report_mistakes(scene.document, conflicts, std::move(problems));
    light_planets(scene);
    report_mistakes(scene.document, lay_grounds(scene), {});
    scar_planets(scene);
    scene.notices = overlap_notices(scene.system);
    for (std::size_t i = 0; i < scene.planets.size(); ++i) {
        if (scene.planets[i] && scene.planets[i]->settings().climate &&
            !scene.planets[i]->settings().climate->sunlight && stars_of(scene).empty())
            scene.notices.push_back(
                fmt::format("there is no star, so the climate of {} has the Earth's sunlight",
                            quote(scene.system.bodies[i].name)));
    }
    for (const auto& [path, message] : enclosure_warnings(scene.settings, scene.system))
        scene.warnings.push_back(to_string({scene.document.locate(path), message}));
    for (std::size_t i = 0; i < scene.settings.swarms.size(); ++i) {
        for (const char* key : {"count", "mass"}) {
            const KeyPath path{"swarm", std::to_string(i), key};
            if (scene.settings.swarms[i].grains && scene.document.has(path))
                scene.warnings.push_back(
                    to_string({scene.document.locate(path),
                               fmt::format("{} does nothing, since the grains are listed; delete "
                                           "them to have the swarm made anew",
                                           key)}));
        }
    }
    if (scene.settings.lesson || !scene.settings.viewpoints.empty()) {
        for (const auto& [path, message] : lesson_warnings(scene.settings))
            scene.warnings.push_back(to_string({scene.document.locate(path), message}));
    }
    for (const BodySettings& body : scene.settings.bodies) {
        if (body.kind == BodyKind::ship &&
            (body.mass > 0 || body.gm > 0 || body.surface_gravity > 0)) {
            scene.notices.push_back(
                fmt::format("{} is a ship, so its mass pulls on nothing", quote(body.name)));
        }
    }
    return scene;
}

Content open_file(const Sources& sources, const fs::path& path,
                  const std::vector<Assignment>& assignments, const Progress& progress) {
    std::vector<Note> notes;
    Document document = open_document(*sources.files, path, notes);
    if (holds_system(document))
        return with_notes(read_scene(sources, std::move(document), assignments, progress), notes);
    return read_planet(sources, std::move(document), assignments, progress);
}

PlanetPointer open_planet(const Sources& sources, const fs::path& path,
                          const std::vector<Assignment>& assignments, const Progress& progress) {
    return read_planet(sources, open_planet_document(*sources.files, path), assignments, progress);
}

Scene open_scene(const Sources& sources, const fs::path& path,
                 const std::vector<Assignment>& assignments, const Progress& progress) {
    std::vector<Note> notes;
    Document document = open_document(*sources.files, path, notes);
    if (!holds_system(document)) {
        throw InputError({path.string()},
                         "this is not a system; name a file with a [system] and [[body]] tables");
    }
    return with_notes(read_scene(sources, std::move(document), assignments, progress), notes);
}

}  // namespace nebula
