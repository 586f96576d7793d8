#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace nebula {

/// Where a project's files are kept: on disk, or anywhere else. Any thread may use it.
class FileStore {
public:
    using Path = std::filesystem::path;

    FileStore() = default;
    FileStore(const FileStore&) = delete;
    FileStore& operator=(const FileStore&) = delete;
    virtual ~FileStore() = default;

    /// Throws InputError when the file cannot be read.
    virtual std::string read(const Path& path) const = 0;

    enum class Kind { missing, file, other };
    virtual Kind kind(const Path& path) const = 0;

    /// One spelling for each file or folder, there or not: absolute, with no links or dots.
    virtual Path normal(const Path& path) const = 0;

    struct Entry {
        Path path;
        std::uintmax_t size = 0;
    };
    /// The files in a folder; none if there is no such folder.
    virtual std::vector<Entry> list(const Path& folder) const = 0;

    /// Makes the folders that are missing, and replaces no file until all are written. Throws
    /// Failure.
    virtual void write(const std::map<Path, std::string>& texts) = 0;
};

}  // namespace nebula
