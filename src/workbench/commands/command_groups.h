#pragma once

#include "workbench/commands/command.h"

/// The parts of shared_commands().
namespace nebula {

std::vector<Command> file_commands(Workbench& bench);
std::vector<Command> edit_commands(Workbench& bench);
std::vector<Command> body_commands(Workbench& bench);
std::vector<Command> play_commands(Workbench& bench);
std::vector<Command> target_commands(Workbench& bench);
std::vector<Command> measure_commands(Workbench& bench);
std::vector<Command> camera_commands(Workbench& bench);
std::vector<Command> view_commands(Workbench& bench, LivePicture& picture);
std::vector<Command> held_commands();

/// For a command's `run`: what it throws becomes a notice.
inline std::function<void()> attempted(Workbench& bench, std::function<void(Session&)> work) {
    return [&bench, work = std::move(work)] { bench.attempt([&] { work(bench.session()); }); };
}

/// For its `is_enabled`.
inline std::function<bool()> in_a_system(Workbench& bench) {
    return [&bench] { return bench.now().is_system(); };
}

inline bool selects_living_body(const Session& session) {
    const auto body = session.selection().body();
    return body && session.player().live_number(*body);
}

}  // namespace nebula
