#include "platform/links.h"

#include <charconv>
#include <string>

namespace nebula {
namespace fs = std::filesystem;
namespace {

/// As many as Linux follows.
constexpr int most_links = 40;

bool is_among_descriptors(const fs::path& path) {
    std::error_code unknown;
    return fs::equivalent(path.parent_path(), "/proc/self/fd", unknown);
}

}  // namespace

fs::path end_of_links(fs::path path) {
    for (int links = 0; links < most_links && !is_among_descriptors(path); ++links) {
        std::error_code no_link;
        const fs::path target = fs::read_symlink(path, no_link);
        if (no_link) break;
        path = path.parent_path() / target;
    }
    return path;
}

std::optional<int> descriptor_named(const fs::path& path) {
    const fs::path end = end_of_links(path);
    if (!is_among_descriptors(end)) return std::nullopt;
    const std::string name = end.filename().string();
    int descriptor = 0;
    const auto [last, error] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
    if (error != std::errc() || last != name.data() + name.size()) return std::nullopt;
    return descriptor;
}

}  // namespace nebula
