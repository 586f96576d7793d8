#include "platform/files.h"

#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

namespace nebula {

namespace fs = std::filesystem;

std::FILE* open_stream(const fs::path& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

std::FILE* share_descriptor(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) return nullptr;
    std::FILE* stream = fdopen(copy, "wb");
    if (stream == nullptr) close(copy);
    return stream;
}

bool seek_stream(std::FILE* stream, std::uint64_t position) {
    return fseeko(stream, static_cast<off_t>(position), SEEK_SET) == 0;
}

bool flush_to_disk(std::FILE* stream) {
    return fsync(fileno(stream)) == 0;
}

bool is_writable(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool replace_file(const fs::path& from, const fs::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

fs::path whole_path(const fs::path& path) {
    std::error_code unknown;
    const fs::path whole = path.empty() ? fs::current_path(unknown) : fs::absolute(path, unknown);
    return unknown ? path : whole;
}

fs::path real_path(const fs::path& path) {
    std::error_code unknown;
    const fs::path whole = whole_path(path);
    const fs::path real = fs::weakly_canonical(whole, unknown);
    return unknown ? whole.lexically_normal() : real;
}

fs::path user_cache_folder() {
    const char* chosen = std::getenv("XDG_CACHE_HOME");
    if (chosen != nullptr && *chosen == '/') return chosen;
    const char* home = std::getenv("HOME");
    return home != nullptr && *home == '/' ? fs::path(home) / ".cache" : fs::path();
}

const char* standard_input_name() {
    return "/dev/stdin";
}

bool is_special_file(const fs::path& path) {
    std::error_code unknown;
    const fs::file_status status = fs::status(path, unknown);
    return fs::exists(status) && !fs::is_regular_file(status);
}

bool is_device_name(std::string_view path) {
    return path.starts_with("/dev/");
}

bool is_null_device_name(std::string_view path) {
    return path.starts_with("/dev/null");
}

}  // namespace nebula
