#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace nebula {

/// The first thing that main() does. Returns its arguments as UTF-8, and makes the standard streams
/// pass every byte as it is.
std::vector<std::string> start_console(int argc, char** argv);

/// Writes UTF-8 to stdout or stderr, and flushes it. On failure it returns false, and sets errno.
bool write_to_console(std::FILE* stream, std::string_view text);

/// Whether a person reads it, on something that can redraw a line.
bool is_terminal(std::FILE* stream);

}  // namespace nebula
