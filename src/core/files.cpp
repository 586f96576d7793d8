#include "core/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "core/errors.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_input_bytes = std::size_t{1} << 30U;

std::string last_error() {
    return std::generic_category().message(errno);
}

struct CloseFile {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};

}  // namespace

std::string read_file(const fs::path& path) {
    const auto unreadable = [&](const std::string& why) {
        return InputError({path.string()}, "cannot read this file: " + why);
    };
    const std::unique_ptr<std::FILE, CloseFile> stream(std::fopen(path.c_str(), "rb"));
    if (!stream) throw unreadable(last_error());
    std::error_code no_plain_file;
    const std::uintmax_t size = fs::file_size(path, no_plain_file);
    if (!no_plain_file && size > max_input_bytes) throw unreadable("it is larger than 1 GiB");
    std::string bytes;
    bytes.reserve(no_plain_file ? 0 : size);
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
        if (bytes.size() + count > max_input_bytes) throw unreadable("it is larger than 1 GiB");
        bytes.append(block.data(), count);
    }
    if (std::ferror(stream.get()) != 0) throw unreadable(last_error());
    return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status old = fs::status(path_, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        stream_ = std::fopen(path_.c_str(), "wb");
        if (stream_ == nullptr) fail();
        return;
    }
    // A rename would replace a file that its owner has made read-only.
    if (fs::exists(old) && access(path_.c_str(), W_OK) != 0) fail();
    destination_ = fs::weakly_canonical(path_, error);
    if (error) destination_ = path_;
    temporary_ =
        destination_.parent_path() / fmt::format(".nebula-{:08x}.tmp", std::random_device()());
    stream_ = std::fopen(temporary_.c_str(), "wbx");
    if (stream_ == nullptr) fail();
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::seek(std::uint64_t position) {
    if (std::fseek(stream_, static_cast<long>(position), SEEK_SET) != 0) fail();
}

void OutputFile::close() {
    if (stream_ == nullptr) return;
    // A library may have swallowed the exception of an earlier write.
    if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail();
    if (!temporary_.empty() && fsync(fileno(stream_)) != 0) fail();
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
}

void OutputFile::commit() {
    close();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
    temporary_.clear();
}

void OutputFile::fail() const {
    const std::string why = errno == ENOENT ? "its folder does not exist" : last_error();
    throw Failure(fmt::format("cannot write {}: {}", path_.string(), why));
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace nebula
