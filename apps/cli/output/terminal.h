#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/work/progress.h"

namespace nebula::cli {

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

    /// Shows how far long work is, and the time left: as a bar if standard error is a terminal, and
    /// else as a line now and then.
    Progress progress(std::string label);

private:
    using Clock = std::chrono::steady_clock;

    void show_progress(const std::string& label, double done, Clock::duration taken);
    void clear_bar();

    bool quiet_;
    bool shows_bar_;
    bool bar_drawn_ = false;
    Clock::time_point next_draw_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace nebula::cli
