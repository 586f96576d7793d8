#pragma once

#include <functional>
#include <map>

#include "core/file_store.h"
#include "document/assignment.h"
#include "planet/settings/planet_parts.h"
#include "simulation/model/system_settings.h"

namespace nebula {

/// A planet file, and what it says as written.
struct PlanetFile {
    explicit PlanetFile(Document text, const std::vector<Assignment>& assignments = {});

    Document document;
    PlanetSettings settings;
    std::vector<Problem> problems;  ///< Those found so far.
};

/// A planet file with no mistakes, and those that it takes its shape and its colors from.
struct ResolvedPlanet {
    std::filesystem::path path;  ///< As FileStore::normal() spells it.
    std::shared_ptr<const PlanetFile> file;
    std::map<const PlanetPart*, std::shared_ptr<const ResolvedPlanet>> lenders;

    /// The one whose own text has that part: this, or one at any remove.
    const ResolvedPlanet& owner_of(const PlanetPart& part) const;

    /// This and every one that it leads to. One may be listed twice.
    std::vector<const ResolvedPlanet*> all_files() const;

    /// With the parts that it takes from others filled in.
    PlanetSettings settings() const;
};

/// Follows the paths by which systems name planets, and planets name each other. It opens each file
/// once.
class PlanetResolver {
public:
    using Pointer = std::shared_ptr<const ResolvedPlanet>;
    /// Both throw InputError. `check` gets each file that has no other mistake.
    using Open = std::function<std::shared_ptr<const PlanetFile>(const std::filesystem::path&)>;
    using Check = std::function<void(const PlanetFile&)>;

    PlanetResolver(std::shared_ptr<const FileStore> files, Open open, Check check = {})
        : files_(std::move(files)), open_(std::move(open)), check_(std::move(check)) {}

    /// Throws InputError with every mistake in it, and in the files that it leads to.
    Pointer resolve(const std::shared_ptr<const PlanetFile>& file);

    /// For each body of a system, or null where it names no planet or one with mistakes, which go
    /// to `problems`. A body with no radius of its own gets its planet's.
    std::vector<Pointer> resolve_bodies(const Document& system, std::vector<BodySettings>& bodies,
                                        std::vector<Problem>& problems);

private:
    /// For a path written at `key` in `referrer`. On a mistake it adds problems and returns null.
    Pointer resolve_named(const Document& referrer, const KeyPath& key, const std::string& written,
                          std::vector<Problem>& problems);

    std::shared_ptr<const FileStore> files_;
    Open open_;
    Check check_;
    std::map<std::filesystem::path, Pointer> resolved_;  ///< Null where it failed.
    std::vector<std::filesystem::path> resolving_;
};

}  // namespace nebula
