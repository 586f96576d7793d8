#include "web/core/command_set.h"

namespace nebula::web {
namespace {

/// A browser keeps these for itself, or people expect it to.
bool is_browsers_key(const std::string& key) {
    static const Names keys{"Ctrl+N", "Ctrl+Alt+N", "Ctrl+Shift+N", "Ctrl+Shift+P", "Ctrl+R",
                            "Ctrl+T", "Ctrl+W",     "Ctrl+L",       "Ctrl+Q",       "F5",
                            "F11",    "F12",        "Tab"};
    return std::ranges::count(keys, key) > 0;
}

std::string usual_key(const Command& command) {
    return is_browsers_key(command.key) ? "" : command.key;
}

/// Among the preferences, where nothing stands for the usual key.
const char* const no_key = "none";

}  // namespace

void CommandSet::add(const std::vector<Command>& more) {
    for (const Command& command : more) {
        const std::string chosen = bench_.shell().preference("keys/" + command.name);
        keys_[command.name] = chosen.empty() ? usual_key(command) : chosen == no_key ? "" : chosen;
        commands_.push_back(command);
    }
}

const Command& CommandSet::operator[](const std::string& name) const {
    const auto found = std::ranges::find(commands_, name, &Command::name);
    if (found == commands_.end()) throw std::logic_error("there is no command " + name);
    return *found;
}

void CommandSet::run(const Command& command) const {
    if (command.run && command.is_enabled() &&
        (!bench_.session().is_dragging() || command.name == "cancel"))
        command.run();
}

std::string CommandSet::key_of(const std::string& name) const {
    const auto found = keys_.find(name);
    return found == keys_.end() ? "" : found->second;
}

std::string CommandSet::rebind(const std::string& name, const std::string& key) {
    if (is_browsers_key(key)) return "The browser keeps " + key + " for itself.";
    std::string refusal = key_refusal((*this)[name], key, commands_, keys());
    if (!refusal.empty()) return refusal;
    keys_[name] = key;
    bench_.shell().set_preference("keys/" + name, key.empty() ? no_key : key);
    return "";
}

void CommandSet::restore_keys() {
    for (const Command& command : commands_) {
        if (std::exchange(keys_[command.name], usual_key(command)) != usual_key(command))
            bench_.shell().set_preference("keys/" + command.name, "");
    }
}

const Command* CommandSet::for_key(const std::string& key) const {
    const auto found = std::ranges::find_if(commands_, [&](const Command& command) {
        return command.run && key_of(command.name) == key && command.is_enabled() &&
               !is_muted(command, bench_.session());
    });
    return found == commands_.end() ? nullptr : &*found;
}

Json CommandSet::item(Sheet& sheet, const std::string& id, const Command& command) const {
    Json node = command.entries
                    ? menu_of(sheet, id, command.text, command.entries())
                    : sheet.button(
                          id, command.current_text ? command.current_text() : command.text,
                          [this, command] { run(command); }, command.icon);
    node["disabled"] = !command.is_enabled();
    node["keys"] = key_of(command.name);
    if (command.is_on) node["on"] = command.is_on();
    return node;
}

Json CommandSet::button(Sheet& sheet, const std::string& name, const std::string& label) const {
    const Command& command = (*this)[name];
    Json node = item(sheet, name, command);
    node["label"] = label.empty() ? command.title() : label;
    node["look"] = label.empty() ? "tool" : "";
    node["help"] = command.title() + (key_of(name).empty() ? "" : "  (" + key_of(name) + ')');
    return node;
}

Json CommandSet::menu(Sheet& sheet, const std::string& label, const Names& names) const {
    Json items = Json::array();
    for (const std::string& name : names)
        items.push_back(name.empty() ? Json() : item(sheet, name, (*this)[name]));
    return {{"type", "menu"}, {"label", label}, {"items", std::move(items)}};
}

Json CommandSet::menu_of(Sheet& sheet, const std::string& id, const std::string& label,
                         const std::vector<Command>& entries) const {
    Json items = Json::array();
    for (const Command& entry : entries) items.push_back(item(sheet, id + '/' + entry.text, entry));
    return {{"type", "menu"}, {"label", label}, {"items", std::move(items)}};
}

}  // namespace nebula::web
