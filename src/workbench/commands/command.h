#pragma once

#include "workbench/live_picture.h"

namespace nebula {

/// Something that a menu, a button or a key does.
struct Command {
    std::string name;  ///< Rebound keys are kept by it.
    std::string text;
    std::string icon;
    std::string key;  ///< The usual one, as "Ctrl+Shift+Z".
    std::function<void()> run;
    std::function<bool()> is_enabled = [] { return true; };
    std::function<bool()> is_on;  ///< Only a switch has it.

    /// Where its text follows the session.
    std::function<std::string()> current_text;
    /// It is a submenu of these, and does nothing itself.
    std::function<std::vector<Command>()> entries;

    enum class Keying {
        always,
        planner,   ///< Its key works only while the planner takes keys.
        planning,  ///< The same, and only while that is open.
        held       ///< The picture watches its key, and it has nothing to run.
    };
    Keying keying = Keying::always;

    /// Without the dots that announce a dialog.
    std::string title() const;
};

/// All that both editors have. Each adds its own for opening, saving and help.
std::vector<Command> shared_commands(Workbench& bench, LivePicture& picture);

struct Menu {
    std::string title;
    Names commands;  ///< An empty name is a separator.
};
/// From Edit to View. An editor must have a command "frame_rate".
std::vector<Menu> shared_menus();

/// Each command's key, as people read it. Empty for one that has none.
using KeyOf = std::function<std::string(const std::string& command)>;

/// Why a command may not have this key, or "".
std::string key_refusal(const Command& command, const std::string& key,
                        const std::vector<Command>& all, const KeyOf& key_of);

/// Whether its key is switched off for now. It still works from its button and its menu.
bool is_muted(const Command& command, const Session& session);

/// Whether a held command's key is down.
using IsHeld = std::function<bool(const std::string& command)>;
void steer_by_keys(Session& session, const IsHeld& is_held);
/// For a key that has just gone down. Returns whether it was one of the planner's nudges.
bool nudge_by_key(Workbench& bench, const IsHeld& is_pressed, bool fine);

/// What the mouse does in the picture, and with what effect.
std::vector<std::pair<const char*, const char*>> mouse_deeds();

}  // namespace nebula
