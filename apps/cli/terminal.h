#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/progress.h"

namespace nebula::cli {

/// Makes Ctrl-C cancel the work at its next progress report, so that no temporary file is left.
void catch_interrupts();

bool was_interrupted();

/// Ends the process by the signal that it caught, which lets a shell loop around it stop too.
void die_of_interrupt();

/// Results go to standard output; messages and the progress bar to standard error.
class Terminal {
public:
    explicit Terminal(bool quiet);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() { clear_bar(); }

    /// Throws Failure when standard output cannot take it.
    void print(std::string_view result);

    /// Silent when quiet.
    void say(std::string_view message);
    void note(const std::vector<std::string>& notices);

    /// Shown even when quiet.
    void warn(std::string_view message);

    /// Draws a bar once the work has taken a second, if standard error is a terminal.
    Progress progress(std::string label);

private:
    using Clock = std::chrono::steady_clock;

    void draw_bar(const std::string& label, double done);
    void clear_bar();

    bool quiet_;
    bool shows_bar_;
    bool bar_drawn_ = false;
    Clock::time_point next_draw_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace nebula::cli
