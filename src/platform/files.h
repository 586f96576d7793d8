#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace nebula {

// Those that can fail return null or false, and set errno.

/// The mode is "rb", "wb" or "wbx", as for fopen().
std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

/// A stream that writes to a descriptor which is open already. Opening its name again would start
/// at the beginning, and empty a log that the shell appends to.
std::FILE* share_descriptor(int descriptor);

bool seek_stream(std::FILE* stream, std::uint64_t position);
bool flush_to_disk(std::FILE* stream);
bool is_writable(const std::filesystem::path& path);

/// In one step, so that `to` is never missing or half written.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// From the root. These two give the path back as it is where that cannot be told.
std::filesystem::path whole_path(const std::filesystem::path& path);

/// Whole, and with no "." or ".." in it, so that names can be compared. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Where this user's programs keep what they can make again. Empty if there is no such place.
std::filesystem::path user_cache_folder();

/// The name by which standard input can be read as a file.
const char* standard_input_name();

/// Whether it is there, and is no plain file: a device, a pipe or a folder.
bool is_special_file(const std::filesystem::path& path);
bool is_device_name(std::string_view path);
bool is_null_device_name(std::string_view path);

}  // namespace nebula
