#include "core/text.h"
#include "workbench/commands/command_groups.h"

namespace nebula {
namespace {

void stop_and_offer_to_keep(Workbench& bench) {
    bench.session().player().stop();
    const auto can_keep = [&] { return bench.session().player().played() != nullptr; };
    if (can_keep())
        bench.notify({"Back at the start.", false, "Keep the played state",
                      [&] { bench.session().keep_played(); }, can_keep});
}

std::function<void()> hastening(Workbench& bench, double factor) {
    return attempted(bench, [&bench, factor](Session& session) {
        if (!bench.time_scale_is_fixed)
            session.player().set_time_scale(
                round_to_digits(session.player().time_scale() * factor, 3));
    });
}

}  // namespace

std::vector<Command> play_commands(Workbench& bench) {
    const auto play_or_pause = [](Session& session) {
        session.player().is_running() ? session.player().pause() : session.player().play();
    };
    const auto keep = [](Session& session) {
        session.player().stop();
        session.keep_played();
    };
    return {
        {.name = "play",
         .text = "Play or pause",
         .icon = "play",
         .key = "Ctrl+P",
         .run = attempted(bench, play_or_pause),
         .current_text = [&] { return bench.session().player().is_running() ? "Pause" : "Play"; }},
        {"step", "One step", "step", "F10",
         attempted(bench, [](Session& session) { session.player().step(); })},
        {"stop", "Stop, and go back to the start", "stop", "Ctrl+Shift+P",
         [&] { stop_and_offer_to_keep(bench); },
         [&] { return bench.session().player().playback().has_value(); }},
        {"keep", "Keep the played state", "", "", attempted(bench, keep),
         [&] {
             const Player& player = bench.session().player();
             return bench.now().is_system() && (player.playback() || player.played() != nullptr);
         }},
        {"slower", "Slower", "", ",", hastening(bench, 0.5)},
        {"faster", "Faster", "", ".", hastening(bench, 2)},
    };
}

}  // namespace nebula
