#include "workbench/commands/command_groups.h"
#include "workbench/files/exports.h"
#include "workbench/files/projects.h"

namespace nebula {
namespace {

Command example_menu(Workbench& bench, const char* name, const char* text,
                     const std::vector<Example>& examples) {
    std::vector<Command> choices;
    choices.reserve(examples.size());
    for (const Example& example : examples)
        choices.push_back({.text = example.title, .run = [&bench, example] {
                               open_project(bench, bench.shell().examples() / example.file);
                           }});
    return {.name = name, .text = text, .entries = [choices] { return choices; }};
}

}  // namespace

std::vector<Command> file_commands(Workbench& bench) {
    const auto exports = std::make_shared<Exports>(bench);
    return {
        {"new_system", "New game-sized system", "overview", "Ctrl+N",
         [&] { start_system(bench, Units::game); }},
        {"new_real_system", "New real-sized system", "star", "Ctrl+Alt+N",
         [&] { start_system(bench, Units::si); }},
        {"generate_system", "Generate a system…", "dice", "", [&] { generate_system(bench); }},
        {"new_planet", "New planet", "planet", "Ctrl+Shift+N",
         [&] { start_planet(bench, "earth"); }},
        example_menu(bench, "examples", "Open an example", example_projects()),
        example_menu(bench, "lessons", "Open a lesson", example_lessons()),
        {"export", "Export a model…", "", "Ctrl+E", [exports] { exports->model(); }},
        {"maps", "Export maps…", "", "", [exports] { exports->maps(); }},
        {"region", "Export a region…", "", "", [exports] { exports->region(); }},
        {"atlas", "Export an atlas…", "", "", [exports] { exports->atlas(); }},
        {"screenshot", "Screenshot…", "camera", "F12", [&] { save_screenshot(bench); }},
    };
}

}  // namespace nebula
