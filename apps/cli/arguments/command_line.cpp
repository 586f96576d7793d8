#include "cli/arguments/command_line.h"

#include <sstream>

#include "core/text.h"
#include "platform/console.h"

namespace nebula::cli {

CommandLine::CommandLine(Arguments& arguments) : a_(arguments) {
    app_.allow_windows_style_options(false);  // Or a path that begins with / would be a flag.
    app_.set_version_flag("--version", "nebula " NEBULA_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Start with:\n  nebula new system -o home\n  nebula render home/system.toml --orbits "
        "-o home.png\n\n"
        "`nebula COMMAND --help` tells more about each command.");
    describe_edit();
    describe_new();
    describe_batch();
    describe_import();
    describe_info();
    describe_sample();
    describe_props();
    describe_simulate();
    describe_stability();
    describe_safe_orbits();
    describe_almanac();
    describe_transfer();
    describe_render();
    describe_devices();
    describe_export();
    describe_maps();
    describe_atlas();
}

std::optional<Command> CommandLine::parse(const std::vector<std::string>& words) {
    if (words.size() > 1 && !words[1].starts_with('-') &&
        std::ranges::count(names_, words[1]) == 0) {
        throw InputError("there is no command " + quote(words[1]) + "; " +
                         suggest(words[1], names_));
    }
    try {
        // CLI11 takes them backwards, and without the program's name.
        app_.parse(std::vector(words.rbegin(), words.rend() - (words.empty() ? 0 : 1)));
    } catch (const CLI::Success& help) {
        std::ostringstream text;
        app_.exit(help, text);
        write_to_console(stdout, text.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app_.get_subcommands();
        const std::string name = chosen.empty() ? "" : chosen.front()->get_name() + ' ';
        throw InputError(std::string(error.what()) + "; see `nebula " + name + "--help`");
    }
    if (!command_) throw InputError("name a command: " + list_of(names_) + "; see `nebula --help`");
    return command_;
}

void CommandLine::begin(const char* name, Command run, const char* summary,
                        const std::string& examples) {
    names_.emplace_back(name);
    group_ = "Options";
    current_ = app_.add_subcommand(name, summary);
    current_->footer("Examples:\n" + examples);
    current_->callback([this, run] { command_ = run; });
    option("--threads", a_.threads, "N", "Use at most this many threads (default: every core)")
        ->check(CLI::Range(1, 4096).description(""))
        ->group("Common options");
    current_->add_flag("-q,--quiet", a_.quiet, "Show only results, warnings and errors")
        ->group("Common options");
    option("--set", a_.assignments, "KEY=VALUE",
           "Change a setting, as in body.Terra.mass=2e6 or layer.0.strength=0.1")
        ->allow_extra_args(false)
        ->group("Common options");
}

std::optional<Command> parse_command_line(const std::vector<std::string>& words,
                                          Arguments& arguments) {
    return CommandLine(arguments).parse(words);
}

}  // namespace nebula::cli
