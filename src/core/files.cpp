#include "core/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/text.h"
#include "platform/drafts.h"
#include "platform/files.h"
#include "platform/links.h"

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

/// A path as typed on Windows can go wrong in two ways that "no such file" would not explain.
std::string advice_on_missing(const fs::path& path) {
    constexpr std::string_view controls = "\b\t\n\f\r";
    const std::string name = path.string();
    if (const std::size_t at = name.find_first_of(controls); at != name.npos) {
        return fmt::format(
            "; between double quotes a backslash starts an escape, so \\{} became a control "
            "character; write / in place of backslashes, or put the path in single quotes",
            "btnfr"[controls.find(name[at])]);
    }
    const bool has_drive = std::ranges::any_of(path.relative_path(), [](const fs::path& part) {
        const std::string text = part.string();
        return text.size() >= 2 && text[1] == ':' && (text.size() == 2 || text[2] == '\\');
    });
    return has_drive ? "; this is a Windows path, with a drive letter; write a relative one, with "
                       "/ in place of backslashes"
                     : "";
}

}  // namespace

std::string read_file(const fs::path& path) {
    const auto unreadable = [&](const std::string& why) {
        return InputError({printable(path.string())}, "cannot read this file: " + why);
    };
    const std::unique_ptr<std::FILE, CloseFile> stream(open_stream(path, "rb"));
    if (!stream) {
        const std::string why = last_error();
        throw unreadable(why + advice_on_missing(path));
    }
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
    const auto descriptor = descriptor_named(path_);
    destination_ = end_of_links(path_);
    // What is still a link is a loop, and opening it says so.
    if (descriptor || is_special_file(path_) || fs::is_symlink(destination_, error)) {
        stream_ = descriptor ? share_descriptor(*descriptor) : open_stream(path_, "wb");
        if (stream_ == nullptr) fail();
        return;
    }
    // A rename would replace a file that its owner has made read-only.
    if (fs::exists(old) && !is_writable(path_)) fail();
    destination_ = whole_path(destination_);
    temporary_ = destination_.parent_path() / fmt::format(".nebula-{:08x}.tmp", new_draft_number());
    remember_draft(temporary_);
    stream_ = open_stream(temporary_, "wbx");
    if (stream_ == nullptr) {
        const int why = errno;
        forget_draft(temporary_);
        errno = why;
        fail();
    }
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (temporary_.empty()) return;
    std::error_code ignored;
    fs::remove(temporary_, ignored);
    forget_draft(temporary_);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
}

void OutputFile::seek(std::uint64_t position) {
    if (!seek_stream(stream_, position)) fail();
}

void OutputFile::close() {
    if (stream_ == nullptr) return;
    // A library may have swallowed the exception of an earlier write.
    if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail();
    if (!temporary_.empty() && !flush_to_disk(stream_)) fail();
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
}

void OutputFile::commit() {
    close();
    if (!temporary_.empty() && !replace_file(temporary_, destination_)) fail();
    forget_draft(temporary_);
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
