#include "platform/processes.h"

#include <cstdlib>
#include <system_error>

// WebAssembly can start no other program.
namespace nebula {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::filesystem::path program_folder() {
    return {};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other platforms take them over.
void become_program(std::vector<std::string> /*command*/) {
    throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
PipedProgram::PipedProgram(std::vector<std::string> /*command*/) {
    throw std::system_error(std::make_error_code(std::errc::function_not_supported));
}

bool PipedProgram::write(std::span<const std::uint8_t> /*bytes*/) {
    return false;
}

bool PipedProgram::finish() {
    return false;
}

}  // namespace nebula
