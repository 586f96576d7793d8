#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace nebula {

// A command is a program's name or path, and then its arguments. No shell sees them.

/// As UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

/// Of this program's own file. Empty where that cannot be told.
std::filesystem::path program_folder();

/// Goes on as another program. It returns only by throwing std::system_error.
[[noreturn]] void become_program(std::vector<std::string> command);

/// Another program, which reads what we write.
class PipedProgram {
public:
    /// Throws std::system_error if it cannot be started.
    explicit PipedProgram(std::vector<std::string> command);
    PipedProgram(const PipedProgram&) = delete;
    PipedProgram& operator=(const PipedProgram&) = delete;
    ~PipedProgram() { finish(); }

    /// False if it has quit.
    bool write(std::span<const std::uint8_t> bytes);

    /// Ends its input and waits for it. Returns whether it read all and ended well.
    bool finish();

private:
    std::FILE* input_ = nullptr;
    std::int64_t process_ = 0;
};

}  // namespace nebula
