#pragma once

#include <cstdint>
#include <filesystem>

/// The temporary files and new folders that unfinished outputs own. Their destructors remove them;
/// this list is for a program that must end without running any.
namespace nebula {

/// Random, for a name that no other program is using.
std::uint32_t new_draft_number();

void remember_draft(const std::filesystem::path& path);
void forget_draft(const std::filesystem::path& path);

/// Safe in a signal handler. The process must end next, since no file can be written after it.
void abandon_drafts();

}  // namespace nebula
