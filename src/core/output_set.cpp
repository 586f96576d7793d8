#include "core/output_set.h"

#include <ranges>

#include <fmt/core.h>

#include "core/errors.h"
#include "platform/drafts.h"

namespace nebula {
namespace fs = std::filesystem;

OutputSet::~OutputSet() {
    files_.clear();
    std::error_code ignored;
    for (const fs::path& folder : std::views::reverse(new_folders_)) {
        fs::remove(folder, ignored);
        forget_draft(folder);
    }
}

void OutputSet::add_folder(const fs::path& path) {
    std::error_code error;
    if (fs::create_directory(path, error)) {
        new_folders_.push_back(path);
        remember_draft(path);
    }
    if (error)
        throw Failure(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
}

void OutputSet::add_folders(const fs::path& path) {
    std::error_code unknown;
    if (path.empty() || fs::exists(path, unknown)) return;
    if (path.has_relative_path()) add_folders(path.parent_path());
    add_folder(path);
}

OutputFile& OutputSet::open(const fs::path& path) {
    for (const fs::path& input : inputs_) {
        std::error_code unknown;
        if (fs::equivalent(input, path, unknown))
            throw InputError({path.string()},
                             "this file is one of the inputs; write somewhere else");
    }
    paths_.push_back(path);
    return files_.emplace_back(path);
}

void OutputSet::write(const fs::path& path, std::string_view bytes) {
    OutputFile& file = open(path);
    file.write(bytes);
    file.close();
}

void OutputSet::commit() {
    for (OutputFile& file : files_) file.close();
    for (OutputFile& file : files_) file.commit();
    for (const fs::path& folder : new_folders_) forget_draft(folder);
    new_folders_.clear();
}

}  // namespace nebula
