#include "platform/processes.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nebula {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

}  // namespace

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::filesystem::path program_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

void become_program(std::vector<std::string> command) {
    execvp(command.front().c_str(), pointers_to(command).data());
    throw std::system_error(errno, std::generic_category());
}

PipedProgram::PipedProgram(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, command.front().c_str(), &actions, nullptr,
                                   pointers_to(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw std::system_error(error, std::generic_category());
    }
    process_ = process;
    input_ = fdopen(ends[1], "wb");
    std::signal(SIGPIPE, SIG_IGN);  // If it quits, a write fails and we can say so.
}

bool PipedProgram::write(std::span<const std::uint8_t> bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), input_) == bytes.size();
}

bool PipedProgram::finish() {
    if (input_ == nullptr) return false;
    const bool written = std::fclose(std::exchange(input_, nullptr)) == 0;
    int status = 0;
    return waitpid(static_cast<pid_t>(process_), &status, 0) == process_ && status == 0 && written;
}

}  // namespace nebula
