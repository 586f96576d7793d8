#pragma once

#include "web/core/controls/nodes.h"
#include "workbench/entries/number_entry.h"
#include "workbench/value_sink.h"

namespace nebula::web {

/// What a control for a number shows, and where its values go.
struct NumberControl {
    Field field;
    std::optional<Value> value;
    ValueSink sink;
    Units units = Units::game;
    bool implied = false;  ///< The value is one that holds while none is given.
    bool slides = true;
    std::optional<SliderScale> scale;  ///< In place of the one that the field suggests.
    std::function<void()> on_clear;    ///< For empty text.
    std::string placeholder = "auto";
    double radius = 0;  ///< These two are as in a NumberEntry.
    Epoch epoch;
};

/// One region of the page. It is described anew whenever it may have changed: each function here
/// gives a control's node, and keeps what that does under its id until the next time.
class Sheet {
public:
    Sheet(const Link& link, std::string name) : link_(link), name_(std::move(name)) {}

    /// Sends what `describe` gives, unless the page has that already.
    void show(const std::function<Json(Sheet&)>& describe);
    /// Returns whether the event was for one of its controls.
    bool act(const Json& event);
    /// The rest of a drag is ignored.
    void let_go();
    /// What it has kept of another project.
    void forget() {
        let_go();
        units_.clear();
    }

    using Handler = std::function<void(const Json& event)>;
    Json control(const char* type, const std::string& id, Json node, Handler handler);

    Json button(const std::string& id, const std::string& label, const std::function<void()>& run,
                const std::string& icon = "");
    /// It shows only its icon.
    Json tool(const std::string& id, const std::string& label, const std::string& icon,
              const std::function<void()>& run);
    Json check(const std::string& id, const std::string& label, bool on,
               const std::function<void(bool)>& set);
    /// A dropdown. With the look "tabs", all of its choices show.
    Json choice(const std::string& id, const std::string& label, const Names& texts,
                std::optional<std::size_t> chosen, const std::function<void(std::size_t)>& choose);
    /// Its text counts once it is entered or left.
    Json entry(const std::string& id, const std::string& label, const std::string& shown,
               const std::string& placeholder,
               const std::function<void(const std::string&)>& enter);

    // value_controls.cpp
    Json number(const std::string& id, const std::string& label, const NumberControl& spec);
    /// With `axes`, each number has its name beside it.
    Json vector(const std::string& id, const std::string& label, const NumberControl& spec,
                const std::optional<std::array<const char*, 3>>& axes = {});
    Json color(const std::string& id, const std::string& label, const std::optional<Color>& shown,
               bool implied, const ValueSink& sink);
    Json gradient(const std::string& id, const std::string& label, const Gradient& stops,
                  Blend blend, const ValueSink& sink);
    Json curve(const std::string& id, const std::string& label, const std::optional<Curve>& points,
               const ValueSink& sink);

    /// The units that a number or a vector was last typed in.
    UnitNames units_of(const std::string& id) { return units_[id]; }
    void set_units(const std::string& id, const UnitNames& names) { units_[id] = names; }

private:
    Json number_part(const std::string& id, const std::string& owner, std::size_t part,
                     const std::string& label, const NumberControl& spec);

    const Link& link_;
    std::string name_;
    Json shown_;
    std::map<std::string, Handler> handlers_;
    /// A drag goes on with the handler that it began with, and so from the value that it began at.
    std::optional<std::pair<std::string, Handler>> held_;
    std::map<std::string, UnitNames> units_;
};

template <class Texts>
Names names_from(const Texts& texts) {
    return {texts.begin(), texts.end()};
}

/// A gradient as the page paints it: evenly spaced colors.
Json sampled_colors(const Gradient& gradient, Blend blend);

}  // namespace nebula::web
