#include "web/core/controls/sheet.h"

namespace nebula::web {

void Sheet::show(const std::function<Json(Sheet&)>& describe) {
    handlers_.clear();
    Json node = describe(*this);
    if (node == shown_) return;
    shown_ = std::move(node);
    link_.send({{"type", "region"}, {"name", name_}, {"node", shown_}});
}

bool Sheet::act(const Json& event) {
    const std::string id = event.at("id");
    const std::string verb = event.value("verb", "");
    const bool is_held = held_ && held_->first == id;
    if (!is_held && !handlers_.contains(id)) return false;
    // A copy, since it may open a dialog, under which this is described anew.
    const Handler handler = is_held ? held_->second : handlers_.at(id);
    if (verb == "begin") held_.emplace(id, handler);
    if (verb == "end") held_.reset();
    if (handler && (is_held || verb != "end")) handler(event);
    return true;
}

void Sheet::let_go() {
    if (held_) held_->second = {};
}

Json Sheet::control(const char* type, const std::string& id, Json node, Handler handler) {
    const std::string whole = name_ + '/' + id;
    node["type"] = type;
    node["id"] = whole;
    handlers_[whole] = std::move(handler);
    return node;
}

Json Sheet::button(const std::string& id, const std::string& label,
                   const std::function<void()>& run, const std::string& icon) {
    return control("button", id, {{"label", label}, {"icon", icon}},
                   [run](const Json& /*event*/) { run(); });
}

Json Sheet::tool(const std::string& id, const std::string& label, const std::string& icon,
                 const std::function<void()>& run) {
    return with(button(id, label, run, icon), "look", "tool");
}

Json Sheet::check(const std::string& id, const std::string& label, bool on,
                  const std::function<void(bool)>& set) {
    return control("check", id, {{"label", label}, {"on", on}},
                   [set](const Json& event) { set(event.at("on")); });
}

Json Sheet::choice(const std::string& id, const std::string& label, const Names& texts,
                   std::optional<std::size_t> chosen,
                   const std::function<void(std::size_t)>& choose) {
    return control(
        "choice", id,
        {{"label", label}, {"texts", texts}, {"chosen", chosen ? Json(*chosen) : Json()}},
        [choose, count = texts.size()](const Json& event) {
            if (const std::size_t index = event.at("index"); index < count) choose(index);
        });
}

Json Sheet::entry(const std::string& id, const std::string& label, const std::string& shown,
                  const std::string& placeholder,
                  const std::function<void(const std::string&)>& enter) {
    return control("entry", id, {{"label", label}, {"text", shown}, {"placeholder", placeholder}},
                   [enter](const Json& event) { enter(event.at("text")); });
}

}  // namespace nebula::web
