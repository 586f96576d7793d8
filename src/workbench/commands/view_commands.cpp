#include "editing/inspect/labels.h"
#include "workbench/commands/command_groups.h"
#include "workbench/panels/orbits_panel.h"

namespace nebula {
namespace {

Command view_switch(Workbench& bench, const char* name, const char* text, const char* icon,
                    const char* key, bool ViewOptions::* option) {
    return {.name = name,
            .text = text,
            .icon = icon,
            .key = key,
            .run =
                [&bench, option] {
                    ViewOptions options = bench.session().view().options();
                    options.*option = !(options.*option);
                    bench.session().view().set_options(options);
                },
            .is_on = [&bench, option] { return bench.session().view().options().*option; }};
}

std::vector<Command> quality_choices(Workbench& bench, LivePicture& picture) {
    std::vector<Command> choices;
    for (const char* text : {"Automatic", "Low", "Medium", "High"}) {
        const int level = static_cast<int>(choices.size()) - 1;
        const auto quality = level < 0 ? std::nullopt : std::optional(static_cast<Quality>(level));
        choices.push_back({.name = std::to_string(level),
                           .text = text,
                           .run =
                               [&bench, &picture, level, quality] {
                                   picture.set_quality(quality);
                                   bench.shell().set_preference("quality", std::to_string(level));
                               },
                           .is_on = [&picture, quality] { return picture.quality() == quality; }});
    }
    return choices;
}

std::vector<Command> viewpoint_choices(Workbench& bench) {
    std::vector<Command> choices;
    for (const ViewpointSettings& viewpoint : bench.now().settings().viewpoints)
        choices.push_back(
            {.text = viewpoint.name, .run = attempted(bench, [viewpoint](Session& session) {
                                         session.guide().show(viewpoint);
                                     })});
    if (choices.empty())
        choices.push_back({.text = "None yet", .is_enabled = [] { return false; }});
    return choices;
}

}  // namespace

std::vector<Command> camera_commands(Workbench& bench) {
    const auto land_or_take_off = [&](Session& session) {
        const Navigator& navigator = session.view().navigator();
        navigator.walker() ? session.view().take_off()
                           : bench.pointer().land_at(
                                 bench.shell().cursor().value_or(navigator.camera().size() / 2.0));
    };
    return {
        {.name = "fly",
         .text = "Free flight, or the overview",
         .icon = "ship",
         .key = "F",
         .run = [&] { bench.session().view().toggle_flight(); },
         .is_on =
             [&] {
                 const Navigator& navigator = bench.session().view().navigator();
                 return navigator.is_flying() && !navigator.walker();
             }},
        {.name = "walk",
         .text = "Land here and walk, or take off",
         .icon = "walk",
         .key = "J",
         .run = attempted(bench, land_or_take_off),
         .is_on = [&] { return bench.session().view().navigator().walker().has_value(); }},
        {"overview", "Overview", "overview", "H", [&] { bench.session().view().overview(); }},
        {"top", "Overview from the top", "circle", "Shift+H",
         [&] { bench.session().view().overview(false, Navigator::From::top); }, in_a_system(bench)},
        {"follow", "Go to the selected body", "focus", "G",
         attempted(bench,
                   [](Session& session) { session.view().follow(*session.selection().body()); }),
         [&] { return selects_living_body(bench.session()); }},
    };
}

std::vector<Command> view_commands(Workbench& bench, LivePicture& picture) {
    for (const Command& choice : quality_choices(bench, picture)) {
        if (choice.name == bench.shell().preference("quality")) choice.run();
    }
    return {
        {"orbits", "Predicted orbits", "orbit", "O",
         [&] { revise_forecast(bench.session(), [](ForecastSettings& s) { s.on = !s.on; }); },
         in_a_system(bench), [&] { return bench.session().player().forecast().settings().on; }},
        view_switch(bench, "labels", "Names", "", "L", &ViewOptions::labels),
        view_switch(bench, "habitable_zone", "Habitable zone", "", "",
                    &ViewOptions::habitable_zone),
        view_switch(bench, "enlarged", "Enlarge small bodies in the overview", "", "",
                    &ViewOptions::enlarged),
        view_switch(bench, "wireframe", "Wireframe", "wire", "Z", &ViewOptions::wireframe),
        view_switch(bench, "flat", "Low-poly shading", "", "", &ViewOptions::flat),
        view_switch(bench, "center_dot", "Pick by the center dot", "", "V",
                    &ViewOptions::center_dot),
        {.name = "quality",
         .text = "Quality",
         .entries = [&] { return quality_choices(bench, picture); }},
    };
}

std::vector<Command> measure_commands(Workbench& bench) {
    std::vector<Command> commands;
    for (const std::string& name : aid_names()) {
        const auto aid = static_cast<Aid>(commands.size());
        const auto is_on = [&bench, aid] { return bench.session().study().options().shows(aid); };
        commands.push_back(
            {name, aid == Aid::arrows ? "Velocity and force arrows" : label_of(name), "", "",
             attempted(bench, [=](Session& session) { session.study().show(aid, !is_on()); }),
             in_a_system(bench), is_on});
    }
    const auto add_tool = [&](const char* name, const char* text, const char* key,
                              Pointer::Tool tool) {
        const auto is_on = [&bench, tool] { return bench.pointer().tool() == tool; };
        const auto take = [&bench, tool, is_on](Session& /*session*/) {
            bench.pointer().take(is_on() ? Pointer::Tool::none : tool);
        };
        commands.push_back(
            {name, text, "", key, attempted(bench, take), in_a_system(bench), is_on});
    };
    add_tool("ruler", "Ruler", "K", Pointer::Tool::ruler);
    add_tool("throw", "Throw a new body", "B", Pointer::Tool::thrower);
    const auto save = [&](Session& session) {
        if (const auto name = bench.shell().ask_text("Save this viewpoint",
                                                     "Its name, which replaces any of that name:"))
            session.guide().save_viewpoint(*name);
    };
    commands.push_back({.name = "viewpoints",
                        .text = "Viewpoints",
                        .is_enabled = in_a_system(bench),
                        .entries = [&] { return viewpoint_choices(bench); }});
    commands.push_back({"save_viewpoint", "Save this viewpoint…", "", "", attempted(bench, save),
                        in_a_system(bench)});
    return commands;
}

}  // namespace nebula
