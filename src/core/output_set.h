#pragma once

#include <list>
#include <vector>

#include "core/files.h"

namespace nebula {

/// Files that belong together. None is replaced until all are complete, and without commit()
/// nothing is left of them or of the folders made for them.
class OutputSet {
public:
    /// `inputs` must not be replaced.
    explicit OutputSet(std::vector<std::filesystem::path> inputs) : inputs_(std::move(inputs)) {}
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;
    ~OutputSet();

    /// Its parent must exist. Throws Failure.
    void add_folder(const std::filesystem::path& path);
    /// With the folders above it that are missing.
    void add_folders(const std::filesystem::path& path);

    /// Throws InputError if it is an input.
    OutputFile& open(const std::filesystem::path& path);

    void write(const std::filesystem::path& path, std::string_view bytes);
    void commit();

    const std::vector<std::filesystem::path>& paths() const { return paths_; }

private:
    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> paths_;
    std::vector<std::filesystem::path> new_folders_;
    std::list<OutputFile> files_;
};

}  // namespace nebula
