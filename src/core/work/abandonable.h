#pragma once

#include <chrono>
#include <future>
#include <thread>

#include "core/work/progress.h"

namespace nebula {

/// For a long call into a library that cannot be stopped. `work` runs on a thread of its own, while
/// this one waits and can be canceled. The work is then left to end by itself, so it must own all
/// that it touches; the Progress that it is given tells it to stop early where it can.
template <class Work>
auto run_abandonable(const Progress& progress, Work work) {
    std::packaged_task<decltype(work(progress))(const Progress&)> task(std::move(work));
    auto result = task.get_future();
    std::jthread thread([task = std::move(task)](const std::stop_token& stop) mutable {
        task(Progress([&](double /*done*/) { return !stop.stop_requested(); }));
    });
    try {
        while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
            progress.report(0);
    } catch (...) {
        thread.request_stop();
        thread.detach();
        throw;
    }
    return result.get();
}

}  // namespace nebula
