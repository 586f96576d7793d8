#pragma once

#include "web/core/controls/sheet.h"
#include "workbench/commands/command.h"

namespace nebula::web {

/// The commands with their keys, and the buttons and menus that run them.
class CommandSet {
public:
    explicit CommandSet(Workbench& bench) : bench_(bench) {}

    void add(const std::vector<Command>& more);
    const std::vector<Command>& all() const { return commands_; }
    const Command& operator[](const std::string& name) const;

    /// Unless it is switched off, or something is being dragged.
    void run(const Command& command) const;

    std::string key_of(const std::string& name) const;
    KeyOf keys() const { return std::bind_front(&CommandSet::key_of, this); }
    /// Returns the reason if it is refused, or "". An empty key unbinds it.
    std::string rebind(const std::string& name, const std::string& key);
    void restore_keys();
    /// The one that this key runs now, or null.
    const Command* for_key(const std::string& key) const;

    /// With no text, it shows only its icon.
    Json button(Sheet& sheet, const std::string& name, const std::string& label = "") const;
    /// An empty name is a separator.
    Json menu(Sheet& sheet, const std::string& label, const Names& names) const;
    Json menu_of(Sheet& sheet, const std::string& id, const std::string& label,
                 const std::vector<Command>& entries) const;

private:
    Json item(Sheet& sheet, const std::string& id, const Command& command) const;

    Workbench& bench_;
    std::vector<Command> commands_;
    std::map<std::string, std::string> keys_;
};

}  // namespace nebula::web
