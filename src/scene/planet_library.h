#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "planet/planet.h"
#include "scene/assignment.h"

namespace nebula {

using PlanetPointer = std::shared_ptr<const Planet>;

/// Opens planet files with the shapes, palettes and pictures that they name. Each file is read
/// once, so planets that name one shape share it. Its functions throw InputError.
class PlanetLibrary {
public:
    /// For an editor, whose files are not all on disk, and which can reuse what it made before.
    struct Hooks {
        std::function<Document(const std::filesystem::path&)> open;
        /// The shape is that of a shared file, or null.
        std::function<PlanetPointer(PlanetSettings, std::shared_ptr<const Shape>)> make;
    };
    PlanetLibrary();
    explicit PlanetLibrary(Hooks hooks) : hooks_(std::move(hooks)) {}

    /// Pictures are kept.
    void forget_planets() {
        opened_.clear();
        opening_.clear();
    }

    PlanetPointer read(Document document, const std::vector<Assignment>& assignments = {});

    /// For a path written at `key` in `referrer`. On a mistake it adds problems and returns null.
    PlanetPointer open_named(const Document& referrer, const KeyPath& key,
                             const std::string& written, std::vector<Problem>& problems);

private:
    void load_pictures(const Document& document, PlanetSettings& settings,
                       std::vector<Problem>& problems);

    Hooks hooks_;
    std::map<std::filesystem::path, PlanetPointer> opened_;  ///< Null where it failed.
    std::vector<std::filesystem::path> opening_;
    std::map<std::pair<std::filesystem::path, std::size_t>, std::shared_ptr<const Bitmap>>
        pictures_;
};

}  // namespace nebula
