#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/render_arguments.h"
#include "cli/output/terminal.h"

/// The commands, apart from the parsing of their arguments.
namespace nebula::cli {

struct TransferArguments {
    std::string ship;
    std::string target;
    std::string altitude;
    bool capture = false;
    OptionalText earliest;
    OptionalText window;
    std::string revolutions = "0";
};

struct SafetyArguments {
    OptionalText around;
    OptionalText nearest;
    OptionalText farthest;
    OptionalText eccentricity;
    OptionalText inclination;
    OptionalText mass;
    OptionalText columns;
    OptionalText rows;
};

/// Every flag of every command, as typed. Quantities stay text until the file's units are known.
struct Arguments {
    std::string file;
    OptionalText body;
    std::string output;
    std::vector<std::string> assignments;
    int threads = 0;
    bool quiet = false;
    bool json = false;

    std::string preset;
    OptionalText seed;
    OptionalText ocean;
    OptionalText relief;
    OptionalText temperature;
    OptionalText radius;
    OptionalText kind;
    OptionalText units;
    OptionalText planets;
    bool geography = false;
    bool populate = false;
    bool force = false;
    std::string count;
    OptionalText shard;

    std::vector<std::string> more_files;
    OptionalText rule;
    OptionalText epoch;
    OptionalText system;

    std::vector<std::string> maps;
    OptionalText width;
    std::string layout = "equirectangular";
    OptionalText height_format;
    std::string target = "any";

    std::string projection = "robinson";
    std::string style = "modern";
    OptionalText center;
    OptionalText region;
    OptionalText extent;
    std::map<std::string, OptionalText> walk;  ///< By the keys of region_table().

    std::string directions;
    std::vector<std::string> columns;
    OptionalText near;
    OptionalText within;
    bool small = false;
    std::string days = "0";

    std::string until;
    OptionalText every;
    OptionalText integrator;
    OptionalText step;
    bool relativity = false;
    OptionalText relative_to;
    bool rocks = false;
    std::string events;
    std::string save;
    std::string plot;
    OptionalText plot_radius;
    std::string fix;
    OptionalText margin;
    OptionalText copies;
    OptionalText spread;
    std::string worst;
    std::vector<std::string> measures;
    std::string graph;
    OptionalText against;
    OptionalText bodies;
    bool logarithmic = false;

    std::string from;
    OptionalText since;
    OptionalText at;

    TransferArguments transfer;
    SafetyArguments safety;
    RenderArguments render;

    /// By the keys of export_table().
    std::map<std::string, OptionalText> model;
    std::vector<std::string> parts;
    bool loose_textures = false;
    bool shaders = false;
};

using Command = void (*)(const Arguments&, Terminal&);

void run_new(const Arguments& arguments, Terminal& terminal);
void run_batch(const Arguments& arguments, Terminal& terminal);
void run_import(const Arguments& arguments, Terminal& terminal);
void run_maps(const Arguments& arguments, Terminal& terminal);
void run_atlas(const Arguments& arguments, Terminal& terminal);
void run_info(const Arguments& arguments, Terminal& terminal);
void run_sample(const Arguments& arguments, Terminal& terminal);
void run_props(const Arguments& arguments, Terminal& terminal);
void run_simulate(const Arguments& arguments, Terminal& terminal);
void run_stability(const Arguments& arguments, Terminal& terminal);
void run_safe_orbits(const Arguments& arguments, Terminal& terminal);
void run_almanac(const Arguments& arguments, Terminal& terminal);
void run_transfer(const Arguments& arguments, Terminal& terminal);
void run_render(const Arguments& arguments, Terminal& terminal);
void run_devices(const Arguments& arguments, Terminal& terminal);
void run_edit(const Arguments& arguments, Terminal& terminal);
void run_export(const Arguments& arguments, Terminal& terminal);

/// Fills `arguments`. Nothing when it printed the help or the version instead. Throws InputError.
std::optional<Command> parse_command_line(const std::vector<std::string>& words,
                                          Arguments& arguments);

}  // namespace nebula::cli
