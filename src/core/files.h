#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace nebula {

/// Throws InputError when the file cannot be read.
std::string read_file(const std::filesystem::path& path);

/// Writes beside its destination and takes that name on commit(), so a failure at any point
/// leaves the old file whole. Devices and pipes are written directly. Throws Failure.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void seek(std::uint64_t position);

    /// Ends the writing, and leaves commit() nothing to do but rename.
    void close();
    void commit();

    /// Where another program may write the contents in its stead, before commit().
    const std::filesystem::path& draft_path() const {
        return temporary_.empty() ? path_ : temporary_;
    }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;         ///< As the user named it.
    std::filesystem::path destination_;  ///< With links followed.
    std::filesystem::path temporary_;
    std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace nebula
