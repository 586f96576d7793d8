#include "terminal.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <system_error>

#include <fmt/core.h>

namespace nebula::cli {
namespace {

volatile std::sig_atomic_t interrupt = 0;

std::atomic<std::time_t> interrupted_at = 0;

void on_signal(int signal) {
    const std::time_t now = std::time(nullptr);
    if (interrupt == 0) interrupted_at = now;
    interrupt = signal;
    // Someone who asks again after a wait means at once. Tools such as timeout ask twice anyway.
    if (now - interrupted_at >= 2) die_of_interrupt();
}

void write_message(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

}  // namespace

void catch_interrupts() {
    struct sigaction action{};
    action.sa_handler = on_signal;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN)
            sigaction(signal, &action, nullptr);  // As under nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and is reported.
}

bool was_interrupted() {
    return interrupt != 0;
}

void die_of_interrupt() {
    std::signal(interrupt, SIG_DFL);
    std::raise(interrupt);
}

Terminal::Terminal(bool quiet) : quiet_(quiet), shows_bar_(!quiet && isatty(STDERR_FILENO) != 0) {}

void Terminal::print(std::string_view result) {
    clear_bar();
    if (std::fwrite(result.data(), 1, result.size(), stdout) != result.size() ||
        std::fflush(stdout) != 0) {
        throw Failure("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void Terminal::say(std::string_view message) {
    if (quiet_) return;
    clear_bar();
    write_message(fmt::format("{}\n", message));
}

void Terminal::note(const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) say("note: " + notice);
}

void Terminal::warn(std::string_view message) {
    clear_bar();
    write_message(fmt::format("warning: {}\n", message));
}

Progress Terminal::progress(std::string label) {
    return Progress([this, label = std::move(label)](double done) {
        if (shows_bar_ && Clock::now() >= next_draw_) draw_bar(label, done);
        return interrupt == 0;
    });
}

void Terminal::draw_bar(const std::string& label, double done) {
    constexpr std::size_t width = 30;
    done = std::clamp(done, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(done * width), '#');
    write_message(fmt::format("\r{} [{:.<{}}] {:3.0f}%\x1b[K", label, filled, width, 100 * done));
    bar_drawn_ = true;
    next_draw_ = Clock::now() + std::chrono::milliseconds(100);
}

void Terminal::clear_bar() {
    if (std::exchange(bar_drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace nebula::cli
