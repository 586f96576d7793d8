#include "workbench/panels/hud_text.h"

#include <fmt/core.h>

namespace nebula {
namespace {

std::string words_of_hint(Lesson lesson, const KeyOf& key) {
    switch (lesson) {
        case Lesson::hover:
            return "Move the cursor onto a planet in the picture. It lights up.";
        case Lesson::pick:
            return "Click a planet, in the picture or in the list on the left.";
        case Lesson::change:
            return "Change it. Drag the tip of its green arrow and watch its orbit, or move a "
                   "slider on the right.";
        case Lesson::deselect:
            return "Deselect it. Click the empty sky" +
                   (key("deselect").empty() ? "" : ", or press " + key("deselect")) + '.';
        case Lesson::play:
            return "Let it go. Press Play above, or " + key("play") + '.';
        case Lesson::fly:
            break;
    }
    return "Press " + key("fly") + " to fly, then hold " + key("forward") +
           " and look around with the mouse.";
}

std::string moving_keys(const char* verb, double pace, const KeyOf& key) {
    return fmt::format("{} at {:.2g}×  ·  {} {} {} {}, {} up, {} down, ", verb, pace,
                       key("forward"), key("left"), key("back"), key("right"), key("up"),
                       key("down"));
}

}  // namespace

std::string hint_text(const Session& session, const KeyOf& key_of) {
    const Hints& hints = session.hints();
    if (!hints.current() || !session.now().is_system() || session.flight().selected_ship() ||
        session.now().settings().lesson)
        return "";
    return fmt::format("{} of {}:  {}", hints.done + 1, Hints::all,
                       words_of_hint(*hints.current(), key_of));
}

std::string controls_text(const Workbench& bench, bool captured, const KeyOf& key_of) {
    const Session& session = bench.session();
    const Navigator& navigator = session.view().navigator();
    if (session.flight().is_planning()) {
        if (session.flight().planner().is_picking())
            return "Click the path where the node should be";
        return fmt::format(
            "Drag a handle or the node, with Shift for fine  ·  {} apoapsis, {} periapsis, {} pick "
            " "
            "·  {} executes, {} cancels",
            key_of("at_apoapsis"), key_of("at_periapsis"), key_of("at_point"), key_of("execute"),
            key_of("cancel"));
    }
    if (const Pointer::Tool tool = bench.pointer().tool(); tool != Pointer::Tool::none)
        return (tool == Pointer::Tool::ruler
                    ? "Drag from one place or body to another  ·  "
                    : "Press where the body is to start, drag its velocity out, and let go  ·  ") +
               key_of("cancel") + " puts this away";
    const std::string way_out = "wheel for speed  ·  " + key_of("cancel") + " frees the cursor";
    if (navigator.walker())
        return (captured ? moving_keys("Walking", navigator.pace(), key_of) + way_out
                         : "Click to go on walking") +
               "  ·  " + key_of("walk") + " takes off";
    if (captured)
        return moving_keys("Flying", navigator.pace(), key_of) + key_of("roll_left") + ' ' +
               key_of("roll_right") + " roll, " + way_out;
    if (navigator.is_flying())
        return "Click to go on flying  ·  " + key_of("fly") + " for the overview";
    const std::string usual = "Drag to turn, wheel to zoom";
    if (!bench.now().is_system()) return usual + "  ·  " + key_of("walk") + " lands at the cursor";
    const auto followed = session.view().followed();
    return usual + (followed
                        ? "  ·  Following " + bench.now().system().bodies[*followed].name + ", " +
                              key_of("overview") + " for the overview"
                        : ", double-click a body to go there  ·  " + key_of("fly") + " to fly");
}

std::string frame_rate_text(std::size_t frames, double milliseconds, Quality quality) {
    return fmt::format("{} frames a second\n{:.0f} ms a frame, at {}", frames, milliseconds,
                       std::array{"low", "medium", "high"}.at(static_cast<std::size_t>(quality)));
}

}  // namespace nebula
