#include "document/file_paths.h"

#include <algorithm>

#include "core/text.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

void find_moved_paths(const FileStore& files, const Table& table, const void* settings,
                      const KeyPath& path, const fs::path& from, const fs::path& new_folder,
                      std::vector<Edit>& edits) {
    for (const Field& field : table.fields) {
        const auto value = field.type == FieldType::path ? field.get(settings) : std::nullopt;
        if (!value || fs::path(std::get<std::string>(*value)).is_absolute()) continue;
        const fs::path target = resolve_path(from, std::get<std::string>(*value));
        const fs::path moved =
            files.normal(target.parent_path()).lexically_proximate(new_folder) / target.filename();
        edits.push_back(
            {extended(path, field.key), quote(moved.lexically_normal().generic_string())});
    }
    for (const Section& section : table.sections) {
        const auto items = section.items(settings);
        for (std::size_t i = 0; i < items.size(); ++i) {
            find_moved_paths(files, *section.table, items[i], item_path(path, section, i), from,
                             new_folder, edits);
        }
    }
}

}  // namespace

std::vector<Edit> edits_for_move(const FileStore& files, const Table& table, const void* settings,
                                 const fs::path& from, const fs::path& to) {
    const auto folder = [&](const fs::path& file) { return files.normal(file.parent_path()); };
    std::vector<Edit> edits;
    if (folder(from) != folder(to))
        find_moved_paths(files, table, settings, {}, from, folder(to), edits);
    return edits;
}

fs::path resolve_path(const fs::path& file, std::string written) {
    std::ranges::replace(written, '\\', '/');  // As typed on Windows.
    return file.parent_path() / written;
}

}  // namespace nebula
