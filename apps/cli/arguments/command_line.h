#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.h"

namespace nebula::cli {

/// Every command with its flags and their help.
class CommandLine {
public:
    explicit CommandLine(Arguments& arguments);

    /// As parse_command_line().
    std::optional<Command> parse(const std::vector<std::string>& words);

private:
    /// The flags that follow are this command's.
    void begin(const char* name, Command run, const char* summary, const std::string& examples);

    template <class Target>
    CLI::Option* option(const char* name, Target& target, const char* value_name,
                        const std::string& help) {
        return current_->add_option(name, target, help)->type_name(value_name)->group(group_);
    }

    void flag(const char* name, bool& target, const char* help) {
        current_->add_flag(name, target, help)->group(group_);
    }

    void file(const char* name, const char* help) { option(name, a_.file, "", help)->required(); }

    // making_flags.cpp
    void describe_body();
    void planet_file();
    void describe_edit();
    void describe_new();
    void describe_force();
    void describe_wishes();
    void describe_batch();
    void describe_import();
    void describe_info();
    void describe_sample();
    void describe_props();

    // motion_flags.cpp
    void describe_run();
    void describe_physics();
    void describe_simulate();
    void describe_stability();
    void describe_safe_orbits();
    void describe_almanac();
    void describe_transfer();

    // picture_flags.cpp
    void describe_render();
    void describe_devices();
    void describe_camera(RenderArguments& r);
    void describe_look(RenderArguments& r);

    // export_flags.cpp
    void describe_maps();
    void describe_region();
    void describe_walkable_region();
    void describe_atlas();
    void describe_export();

    Arguments& a_;
    CLI::App app_{"Nebula Forge makes solar systems: planets, true orbits, pictures and models.",
                  "nebula"};
    CLI::App* current_ = nullptr;
    std::string group_;
    std::vector<std::string> names_;
    std::optional<Command> command_;
};

}  // namespace nebula::cli
