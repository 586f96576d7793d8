#include "editing/project/library.h"

#include <algorithm>
#include <set>

#include "core/errors.h"
#include "presets/presets.h"

namespace nebula {
namespace {

/// So that a folder of other things costs little.
constexpr std::size_t most_files = 500;
constexpr std::uintmax_t largest_file = 1U << 20U;

}  // namespace

std::vector<FilePointer> files_in_folder(const Revision& revision) {
    const FilePath folder = revision.root().parent_path();
    std::set<FilePath> paths;
    for (const FileStore::Entry& entry : revision.store().list(folder)) {
        if (entry.path.extension() == ".toml" && entry.size < largest_file &&
            paths.size() < most_files)
            paths.insert(revision.store().normal(entry.path));
    }
    for (const auto& [path, file] : revision.files()) {
        if (path.parent_path() == folder) paths.insert(path);
    }
    Revision reader = revision;
    std::vector<FilePointer> files;
    for (const FilePath& path : paths) {
        try {
            reader.open(path);
            files.push_back(reader.files().at(path));
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is no file of ours.
        }
    }
    return files;
}

std::vector<FilePath> planets_named_by(const Revision& revision, const OpenFile& file) {
    std::vector<FilePath> named;
    const auto add = [&](const std::optional<std::string>& written) {
        if (written) named.push_back(revision.named_path(file.document.path(), *written));
    };
    if (file.is_system()) {
        for (const BodySettings& body : file.system().bodies) add(body.planet);
    } else {
        for (const PlanetPart* part : planet_parts) add(file.planet().*part->file);
    }
    return named;
}

std::vector<LibraryItem> list_library(const Revision& revision) {
    std::vector<LibraryItem> items;
    for (const std::string& name : preset_names()) items.push_back({.name = name});
    for (const FilePointer& file : files_in_folder(revision)) {
        if (file->is_system()) continue;
        const auto has = [&](const char* key) { return file->document.has({key}); };
        const PlanetSettings& planet = file->planet();
        const bool shaped = planet.has_terrain() || planet.shape;
        const bool colored = has("color") || planet.palette;
        const bool dressed =
            planet.atmosphere || planet.clouds || planet.rings || planet.population;
        const FileRole role = dressed                                ? FileRole::planet
                              : shaped && !colored                   ? FileRole::shape
                              : colored && !shaped && !has("planet") ? FileRole::palette
                                                                     : FileRole::planet;
        items.push_back({file->document.path().stem().string(), file, role, shaped});
    }
    return items;
}

bool is_attached(const Revision& revision, std::size_t body, const LibraryItem& item) {
    const auto own = revision.planet_file(body);
    if (!own || !item.file) return false;
    const FilePath& path = item.file->document.path();
    return path == *own || path == revision.shape_file(*own) || path == revision.palette_file(*own);
}

}  // namespace nebula
