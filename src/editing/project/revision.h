#pragma once

#include <map>
#include <memory>

#include "editing/project/place.h"
#include "planet/planet_cache.h"
#include "scene/planets/planet_resolver.h"
#include "scene/sources.h"
#include "simulation/model/system.h"

namespace nebula {

/// A planet or system file, and what it says as written. Files that it names are not read.
class OpenFile {
public:
    /// Throws InputError.
    explicit OpenFile(Document text);

    const Document document;

    bool is_system() const { return planet_ == nullptr; }
    const PlanetSettings& planet() const { return planet_->settings; }
    const SystemSettings& system() const { return *system_; }
    Place place() const;

    /// Throws InputError for a system.
    const std::shared_ptr<const PlanetFile>& as_planet_file() const;

private:
    std::shared_ptr<const PlanetFile> planet_;
    std::optional<SystemSettings> system_;
};

using FilePointer = std::shared_ptr<const OpenFile>;

/// All of a project's files at one moment, as a value. Copies share the files that they have in
/// common. Functions that change it throw InputError, and then it is of no more use.
class Revision {
public:
    /// `known` are files that count instead of the stored ones; null stands for no file.
    Revision(Sources sources, const Document& root, std::map<FilePath, FilePointer> known = {});

    const Sources& sources() const { return sources_; }
    const FileStore& store() const { return *sources_.files; }

    /// Where a path that is written in a file leads, as FileStore::normal() spells it.
    FilePath named_path(const FilePath& file, const std::string& written) const;
    /// How `file` would name `target`.
    std::string written_path(const FilePath& file, const FilePath& target) const;

    const FilePath& root() const { return root_; }
    const std::map<FilePath, FilePointer>& files() const { return files_; }
    const OpenFile& file(const FilePath& path) const { return *files_.at(path); }
    bool is_system() const { return file(root_).is_system(); }

    /// With radii filled in from planet files. A lone planet is the only body of a system.
    const SystemSettings& settings() const { return settings_; }
    const System& system() const { return system_; }

    std::optional<std::size_t> find_body(std::string_view name) const;
    Address body_address(std::size_t body) const { return Address{root_} / "body" / body; }
    std::optional<FilePath> planet_file(std::size_t body) const;
    std::optional<Place> find(const Address& table) const;

    /// The file that has a planet's layers, and the one that has its colors: its own, or one it
    /// names.
    FilePath shape_file(const FilePath& planet) const;
    FilePath palette_file(const FilePath& planet) const;

    /// The root, and the planet, shape and palette files that it leads to.
    std::vector<FilePath> files_in_use() const;

    /// In the project, or stored and not set to be removed.
    bool exists(const FilePath& path) const;

    /// Reads it from the store unless it is known.
    const OpenFile& open(const FilePath& path);

    void edit(const FilePath& path, const std::function<void(Document&)>& change);

    /// A number that replaces one with a unit is written in that unit.
    void apply(const FilePath& path, const std::vector<Edit>& edits);
    void write(const FilePath& path, const std::string& text);
    void remove(const FilePath& path) { files_[path] = nullptr; }

    /// For a file that it does not know yet.
    void learn(const FilePath& path, const FilePointer& file) { files_.emplace(path, file); }

    /// Brings settings() and system() up to date with the files, and checks them together.
    void conclude();

private:
    FilePath owner_of(const FilePath& planet, const PlanetPart& part) const;
    void find_grounds();

    Sources sources_;
    std::shared_ptr<PlanetCache> grounds_;  ///< Shared with later revisions, once a ship can land.

    FilePath root_;
    std::map<FilePath, FilePointer> files_;
    SystemSettings settings_;
    System system_;
    std::vector<PlanetResolver::Pointer> planets_;  ///< For each body; null where it names none.
};

/// The body of `after` that one of `before` has become: the one with its name or, where one was
/// renamed, the one in its place.
std::optional<std::size_t> successor(const Revision& before, const Revision& after,
                                     std::string_view name);

}  // namespace nebula
