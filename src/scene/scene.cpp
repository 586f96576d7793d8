#include "scene/scene.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "scene/csv_files.h"
#include "scene/settings_reader.h"
#include "scene/settings_writer.h"
#include "scene/toml_tree.h"
#include "simulation/run_advice.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

Document open_document(const fs::path& path, std::vector<std::string>& notices) {
    const std::string text = read_file(path);
    const std::string extension = ascii_lowercase(path.extension().string());
    if (extension == ".csv" || extension == ".tsv") return system_from_csv(path, text, notices);
    Document document(path, text);
    const toml::table& root = document.tree().root();
    if (root.size() == (root.contains("format") ? 1 : 0) &&
        root["format"].value_or(0) <= current_format) {
        throw InputError(
            {path.string(), 1, 1},
            "this file holds neither a [planet] nor a [system]; `nebula new` makes one");
    }
    return document;
}

bool holds_system(const Document& document) {
    return document.tree().root().contains("system") || document.tree().root().contains("body");
}

/// Throws all that was found, in the order of the files.
void report(const Document& document, const std::vector<Conflict>& conflicts,
            std::vector<Problem> problems) {
    for (const Conflict& conflict : conflicts) {
        problems.push_back({document.locate(conflict.path), conflict.message});
    }
    if (problems.empty()) return;
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        const Location& at = problem.where;
        return std::tuple<bool, const std::string&, std::size_t, std::size_t>(
            at.source != document.path().string(), at.source, at.line, at.column);
    });
    throw InputError(std::move(problems));
}

void open_planets(Scene& scene, std::vector<Problem>& problems) {
    std::map<fs::path, PlanetPointer> opened;
    scene.planets.resize(scene.settings.bodies.size());
    for (std::size_t i = 0; i < scene.planets.size(); ++i) {
        BodySettings& body = scene.settings.bodies[i];
        if (!body.planet) continue;
        const fs::path path = resolve_path(scene.document.path(), *body.planet);
        const auto [entry, is_new] = opened.try_emplace(path);
        try {
            if (is_new) entry->second = open_planet(path);
        } catch (const InputError& error) {
            for (const Problem& problem : error.problems()) {
                // What concerns the whole file is best shown where it is named.
                const KeyPath key{"body", std::to_string(i), "planet"};
                problems.push_back(problem.where.line > 0
                                       ? problem
                                       : Problem{scene.document.locate(key), to_string(problem)});
            }
        }
        if (is_new) scene.inputs.push_back(path);
        scene.planets[i] = entry->second;
        if (!body.radius) body.radius = entry->second ? entry->second->settings().radius : NAN;
    }
}

Scene read_noted_scene(Document document, const std::vector<Assignment>& assignments,
                       const std::vector<std::string>& notices) {
    Scene scene = read_scene(std::move(document), assignments);
    scene.notices.insert(scene.notices.begin(), notices.begin(), notices.end());
    return scene;
}

}  // namespace

PlanetPointer read_planet(Document document, const std::vector<Assignment>& assignments) {
    std::vector<Problem> problems;
    apply_assignments(document, planet_file_table(), assignments, problems);
    PlanetSettings settings;
    read_settings(document, planet_file_table(), Units::si, &settings, problems);
    report(document, find_conflicts(settings), std::move(problems));
    try {
        return std::make_shared<Planet>(std::move(settings));
    } catch (const InputError& error) {
        throw InputError(document.locate(KeyPath{"layer"}), error.what());
    }
}

Scene read_scene(Document document, const std::vector<Assignment>& assignments) {
    std::vector<Problem> problems;
    apply_assignments(document, system_file_table(), assignments, problems);
    Scene scene{.document = std::move(document)};
    scene.inputs.push_back(scene.document.path());
    // A misspelled `units` is reported once, not again at each quantity.
    const std::string units = scene.document.tree().root()["system"]["units"].value_or("game");
    read_settings(scene.document, system_file_table(),
                  ascii_lowercase(trim(units)) == "game" ? Units::game : Units::si, &scene.settings,
                  problems);
    open_planets(scene, problems);
    std::vector<Conflict> conflicts;
    scene.system = build_system(scene.settings, conflicts);
    report(scene.document, conflicts, std::move(problems));
    scene.notices = overlap_notices(scene.system);
    for (const BodySettings& body : scene.settings.bodies) {
        if (body.kind == BodyKind::ship &&
            (body.mass > 0 || body.gm > 0 || body.surface_gravity > 0)) {
            scene.notices.push_back(
                fmt::format("{} is a ship, so its mass pulls on nothing", quote(body.name)));
        }
    }
    return scene;
}

Content open_file(const fs::path& path, const std::vector<Assignment>& assignments) {
    std::vector<std::string> notices;
    Document document = open_document(path, notices);
    if (holds_system(document)) return read_noted_scene(std::move(document), assignments, notices);
    return read_planet(std::move(document), assignments);
}

PlanetPointer open_planet(const fs::path& path, const std::vector<Assignment>& assignments) {
    std::vector<std::string> notices;
    Document document = open_document(path, notices);
    if (holds_system(document))
        throw InputError({path.string()}, "this is a system; name a planet file");
    return read_planet(std::move(document), assignments);
}

Scene open_scene(const fs::path& path, const std::vector<Assignment>& assignments) {
    std::vector<std::string> notices;
    Document document = open_document(path, notices);
    if (!holds_system(document)) {
        throw InputError({path.string()},
                         "this is not a system; name a file with a [system] and [[body]] tables");
    }
    return read_noted_scene(std::move(document), assignments, notices);
}

}  // namespace nebula
