#pragma once

#include <filesystem>
#include <optional>

namespace nebula {

/// Where a path leads through symbolic links, even if nothing is there yet. It stops at the name of
/// an open descriptor, and gives back a link if they form a loop.
std::filesystem::path end_of_links(std::filesystem::path path);

/// The descriptor of this process that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

}  // namespace nebula
