#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "scene/planets/planet_reader.h"
#include "simulation/model/system.h"

/// Opening files. Each function throws InputError with every mistake in the file, in the files
/// that it names, and in the assignments.
namespace nebula {

/// A system file with the planet files that it names.
struct Scene {
    Document document;
    Sources sources;
    SystemSettings settings;  ///< As written, but with radii filled in from planet files.
    System system;
    std::vector<LazyPlanetPointer> planets;  ///< For each body; null where it names none.
    std::shared_ptr<const Bitmap> sky_image;
    std::vector<std::filesystem::path> inputs;  ///< Every file that was read, its own first.
    std::vector<std::string> notices;
    std::vector<std::string>
        warnings;  ///< Of what is allowed, but will not do what it seems to say.

    std::vector<std::filesystem::path> named_files() const {
        return {inputs.begin() + 1, inputs.end()};
    }
};

/// Builds those of its planets that are not built yet, which would otherwise be built without
/// reports when first used.
void build_planets(const Scene& scene, const Progress& progress);

// A lone planet comes built. A system's planets are built only when they are needed.

using Content = std::variant<PlanetPointer, Scene>;

/// A planet, or a system in TOML or CSV, whichever the file holds.
Content open_file(const Sources& sources, const std::filesystem::path& path,
                  const std::vector<Assignment>& assignments = {}, const Progress& progress = {});
PlanetPointer open_planet(const Sources& sources, const std::filesystem::path& path,
                          const std::vector<Assignment>& assignments = {},
                          const Progress& progress = {});
Scene open_scene(const Sources& sources, const std::filesystem::path& path,
                 const std::vector<Assignment>& assignments = {}, const Progress& progress = {});

PlanetPointer read_planet(const Sources& sources, Document document,
                          const std::vector<Assignment>& assignments = {},
                          const Progress& progress = {});
Scene read_scene(const Sources& sources, Document document,
                 const std::vector<Assignment>& assignments = {}, const Progress& progress = {});

/// The same, with the planets coming from this reader.
Scene read_scene(PlanetReader& planets, Document document,
                 const std::vector<Assignment>& assignments = {}, const Progress& progress = {});

}  // namespace nebula
