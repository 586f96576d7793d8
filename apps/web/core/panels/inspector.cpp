#include "web/core/panels/inspector.h"

#include "editing/inspect/labels.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::web {

void Inspector::follow_session() {
    if (std::exchange(generation_, bench_.generation()) != bench_.generation()) {
        tab_ = first_tab(bench_.now());
        form_.forget();
    }
    page_ = inspect(bench_.now(), bench_.session().selection(), tab_);
    bench_.session().sculptor().set_open(tab_ == Tab::features && page_.has_tabs);
}

Json Inspector::heading(Sheet& sheet) {
    const bool waits = !bench_.session().looks().is_automatic();
    return box("row", {text(page_.title, "title"), spacer(),
                       waits ? commands_.button(sheet, "regenerate", "Regenerate") : Json()});
}

Json Inspector::buttons(Sheet& sheet) {
    if (page_.offers_terrain)
        return box("row", {sheet.button(
                              "terrain", "Give it terrain",
                              [this] { apply_fresh_look(bench_, "terrain"); }, "add")});
    if (!page_.has_tabs || page_.parts.empty()) return nullptr;
    if (tab_ == Tab::physics && bench_.now().is_system())
        return box("row", {commands_.button(sheet, "circular", "Make circular"),
                           commands_.button(sheet, "follow", "Go there")});
    if (tab_ != Tab::shape && tab_ != Tab::geography) return nullptr;
    std::vector<Command> presets;
    for (const std::string& look : look_names())
        presets.push_back(
            {.text = label_of(look), .run = [this, look] { apply_fresh_look(bench_, look); }});
    return box("row",
               {commands_.button(sheet, "reroll", "Reroll"),
                with(commands_.menu_of(sheet, "preset", "Preset", presets), "icon", "ringed"),
                spacer(), commands_.button(sheet, "wireframe")});
}

Json Inspector::sculpting_tools(Sheet& sheet) {
    Sculptor& sculptor = bench_.session().sculptor();
    const SculptTool& taken = sculptor.tool();
    const auto tool = [&](const std::string& name, const SculptTool& own, bool on) {
        return with(
            with(sheet.button("tool/" + name, label_of(name),
                              [=, this] { take_sculpt_tool(bench_, on ? SculptTool() : own); }),
                 "on", on),
            "look", "tab");
    };
    const auto tools = [&](const Names& names, auto first) {
        Nodes row;
        for (const std::string& name : names) {
            const SculptTool own(static_cast<decltype(first)>(row.size()));
            row.push_back(tool(name, own, own == taken));
        }
        return box("tabs", row);
    };
    const auto choose_model = [this](std::size_t choice) {
        take_sculpt_tool(bench_, landmark_tool(landmark_ = choice));
    };
    Nodes parts{text("Add a feature", "heading"),
                tools(feature_kind_names(), FeatureKind::volcano),
                text("Brush", "heading"),
                tools(brush_tool_names(), BrushTool::raise),
                box("row", {tool("landmark", landmark_tool(landmark_),
                                 std::holds_alternative<LandmarkTool>(taken)),
                            sheet.choice("landmark", "The landmark's model", landmark_choices(),
                                         landmark_, choose_model)}),
                text(sculpt_hint(taken), "dim")};
    for (const SculptOption& option : sculpt_options()) {
        if (!option.applies(taken)) continue;
        const Range range{option.least * option.unit, option.most * option.unit};
        const auto set = [&](const Value& value) {
            sculptor.options.*option.member = std::get<double>(value);
        };
        parts.push_back(labeled(option.name,
                                sheet.number(option.name, option.name,
                                             {.field = {.range = range},
                                              .value = sculptor.options.*option.member,
                                              .sink = bench_.sink(set),
                                              .scale = SliderScale::linear(range.low, range.high)}),
                                option.help));
    }
    if (taken == SculptTool(BrushTool::paint))
        parts.push_back(labeled("Color", sheet.color("paint", "Color", sculptor.options.color,
                                                     false, {[&](const Value& value) {
                                                         sculptor.options.color =
                                                             std::get<Color>(value);
                                                     }})));
    parts.push_back(chosen_feature(sheet));
    return box("column", parts);
}

Json Inspector::chosen_feature(Sheet& sheet) {
    Sculptor& sculptor = bench_.session().sculptor();
    const std::vector<Address> items = sculptor.items();
    if (items.empty()) return nullptr;
    const auto chosen = sculptor.chosen();
    Json list{{"label", "Features"}, {"look", "short"}, {"chosen", nullptr}};
    for (const Address& item : items) {
        if (item == chosen) list["chosen"] = list["rows"].size();
        list["rows"].push_back(
            {{"text", item_title(*bench_.now().find(item), std::stoul(item.path.back()))}});
    }
    list = sheet.control("list", "features", list, [&sculptor, items](const Json& event) {
        sculptor.set_tool({});
        sculptor.choose(items.at(event.at("index")));
    });
    if (!chosen) return list;
    return box(
        "column",
        {list,
         box("row",
             {sheet.button(
                  "go", "Go there", [&] { sculptor.go_to_chosen(); }, "focus"),
              spacer(),
              sheet.tool("up", "Move it up", "up", [this] { move_chosen_feature(bench_, -1); }),
              sheet.tool("down", "Move it down", "down",
                         [this] { move_chosen_feature(bench_, 1); }),
              sheet.tool("remove", "Remove it", "remove", [&] { sculptor.remove_chosen(); })}),
         form_.table(sheet, *chosen)});
}

Json Inspector::page(Sheet& sheet) {
    const InspectorNotes notes = inspector_notes(bench_.session(), page_, tab_);
    Nodes parts;
    if (page_.has_tabs)
        parts.push_back(with(
            sheet.choice("tab", "Settings", names_from(tab_names), static_cast<std::size_t>(tab_),
                         [this](std::size_t tab) { tab_ = static_cast<Tab>(tab); }),
            "look", "tabs"));
    parts.push_back(text(notes.advice, "dim"));
    parts.push_back(buttons(sheet));
    if (bench_.session().sculptor().is_active()) parts.push_back(sculpting_tools(sheet));
    for (const FormPart& part : page_.parts) {
        parts.push_back(text(part.title, "heading"));
        parts.push_back(form_.table(sheet, part.table, part.keys, part.ship));
    }
    // Below the rest, so that a slider does not jump while it is dragged.
    if (!notes.light.empty() || !notes.problem.empty())
        parts.push_back(
            box("footnotes", {text(notes.light, "dim"), message(notes.problem, "warning")}));
    return box("column", parts);
}

}  // namespace nebula::web
