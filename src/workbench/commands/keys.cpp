#include "workbench/commands/command_groups.h"

namespace nebula {

std::vector<Command> held_commands() {
    std::vector<Command> commands;
    for (const auto& [name, text, key] : {std::tuple{"forward", "Fly forward", "W"},
                                          {"back", "Fly back", "S"},
                                          {"left", "Fly left", "A"},
                                          {"right", "Fly right", "D"},
                                          {"up", "Fly up", "Space"},
                                          {"down", "Fly down", "C"},
                                          {"roll_left", "Roll left", "Q"},
                                          {"roll_right", "Roll right", "E"},
                                          {"nudge_0", "Nudge prograde", "Up"},
                                          {"nudge_0_back", "Nudge retrograde", "Down"},
                                          {"nudge_1", "Nudge normal", "PgUp"},
                                          {"nudge_1_back", "Nudge against the normal", "PgDown"},
                                          {"nudge_2", "Nudge outward", "Home"},
                                          {"nudge_2_back", "Nudge inward", "End"},
                                          {"nudge_3", "Nudge the node later", "Right"},
                                          {"nudge_3_back", "Nudge the node earlier", "Left"}})
        commands.push_back(
            {.name = name, .text = text, .key = key, .keying = Command::Keying::held});
    return commands;
}

std::string key_refusal(const Command& command, const std::string& key,
                        const std::vector<Command>& all, const KeyOf& key_of) {
    using enum Command::Keying;
    if (key.empty()) return "";
    for (const Command& other : all) {
        // The planner's keys work only while the camera does not fly.
        const bool is_apart = (command.keying == held && other.keying == planning) ||
                              (command.keying == planning && other.keying == held);
        if (other.name != command.name && !is_apart && key_of(other.name) == key)
            return key + " is taken by “" + other.title() + "”. Change that one first.";
    }
    const bool has_modifier = key.find('+') < key.size() - 1;
    return command.keying == held && has_modifier
               ? "A key for flying is held down, so choose a single one."
               : "";
}

bool is_muted(const Command& command, const Session& session) {
    using enum Command::Keying;
    return (command.keying == planner || command.keying == planning) &&
           !session.flight().planner().settings().keyboard;
}

void steer_by_keys(Session& session, const IsHeld& is_held) {
    const auto axis = [&](const char* less, const char* more) {
        return (is_held(more) ? 1.0 : 0.0) - (is_held(less) ? 1.0 : 0.0);
    };
    session.view().navigator().steer(
        {axis("left", "right"), axis("down", "up"), axis("forward", "back")},
        axis("roll_right", "roll_left"));
}

bool nudge_by_key(Workbench& bench, const IsHeld& is_pressed, bool fine) {
    const FlightControl& flight = bench.session().flight();
    for (int i = 0; i < 8 && flight.is_planning() && flight.planner().settings().keyboard; ++i) {
        if (!is_pressed("nudge_" + std::to_string(i / 2) + (i % 2 == 0 ? "" : "_back"))) continue;
        return bench.plan([&](Planner& planner) {
            planner.nudge(i < 6 ? std::optional(i / 2) : std::nullopt, i % 2 == 0 ? 1 : -1, fine);
        });
    }
    return false;
}

std::vector<std::pair<const char*, const char*>> mouse_deeds() {
    return {{"Click", "Select a body, or the one at the center dot"},
            {"Double click", "Circle a body, and follow it"},
            {"Drag a body", "Move it"},
            {"Drag its arrow's tip", "Change its velocity"},
            {"Drag the sky, or right-drag", "Turn the view"},
            {"Middle-drag, or Shift-drag", "Slide the view"},
            {"Wheel", "Zoom; in flight, set the speed"}};
}

}  // namespace nebula
