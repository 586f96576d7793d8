#include "cli/output/terminal.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <ctime>

#include "core/fields/units.h"
#include "core/text.h"
#include "platform/console.h"
#include "platform/interrupts.h"

namespace nebula::cli {
namespace {

using std::chrono::seconds;

/// A log is not told of work that is nearly done.
constexpr double least_seconds_logged = 10;

std::string time_left(double left) {
    constexpr std::array<std::pair<double, const char*>, 4> units{
        {{si::year, "years"}, {si::day, "days"}, {3600, "hours"}, {60, "minutes"}}};
    for (const auto& [size, name] : units) {
        if (left >= 2 * size)
            return fmt::format("about {:g} {} left", round_to_digits(std::round(left / size), 2),
                               name);
    }
    return fmt::format("about {:.0f} s left", std::ceil(left));
}

void write_message(const std::string& text) {
    write_to_console(stderr, text);
}

}  // namespace

Terminal::Terminal(bool quiet) : quiet_(quiet), shows_bar_(!quiet && is_terminal(stderr)) {}

void Terminal::print(std::string_view result) {
    clear_bar();
    if (!write_to_console(stdout, result)) {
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
    return Progress([this, label = std::move(label), start = Clock::now()](double done) {
        if (!quiet_ && Clock::now() >= next_draw_)
            show_progress(label, std::clamp(done, 0.0, 1.0), Clock::now() - start);
        return !was_interrupted();
    });
}

void Terminal::show_progress(const std::string& label, double done, Clock::duration taken) {
    const double left = std::chrono::duration<double>(taken).count() * (1 - done) / done;
    // The first moments say little about the pace.
    const bool known = std::isfinite(left) && taken >= seconds(shows_bar_ ? 1 : 2);
    if (shows_bar_) {
        constexpr std::size_t width = 24;
        const std::string filled(static_cast<std::size_t>(done * width), '#');
        write_message(fmt::format("\r{} [{:.<{}}] {:3.0f}% {}\x1b[K", label, filled, width,
                                  100 * done, known ? time_left(left) : ""));
        bar_drawn_ = true;
        next_draw_ = Clock::now() + std::chrono::milliseconds(100);
    } else if (known && left >= least_seconds_logged) {
        write_message(fmt::format("{}: {:.0f}%, {}\n", label, 100 * done, time_left(left)));
        // Ever more rarely, so that a log stays short.
        next_draw_ = Clock::now() + std::min<Clock::duration>(2 * taken, std::chrono::hours(1));
    }
}

void Terminal::clear_bar() {
    if (std::exchange(bar_drawn_, false)) write_message("\r\x1b[K");
}

}  // namespace nebula::cli
