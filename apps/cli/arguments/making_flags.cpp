// The commands that make and read files.
#include "cli/arguments/command_line.h"
#include "core/text.h"
#include "export/sample_table.h"
#include "presets/presets.h"
#include "simulation/making/system_wishes.h"

namespace nebula::cli {

void CommandLine::describe_body() {
    option("--body", a_.body, "NAME",
           "With a system: this body's planet, in the climate of its orbit");
}

void CommandLine::planet_file() {
    file("PLANET", "A planet file, or a system with --body");
    describe_body();
}

void CommandLine::describe_edit() {
    begin("edit", run_edit, "Open the editor", "  nebula edit\n  nebula edit home/system.toml");
    option("FILE", a_.file, "", "A system or a planet; by default the example system");
}

void CommandLine::describe_new() {
    begin("new", run_new, "Make a planet file from a preset, or a folder with a whole system",
          "  nebula new earth --seed 7 -o terra.toml\n  nebula new earth --ocean 0.4 --relief "
          "2 --temperature cold -o tundra.toml\n  nebula new system -o home\n  nebula new "
          "system --kind twin-suns --units si --planets 4 -o twins");
    std::vector<std::string> presets = preset_names();
    presets.emplace_back("system");
    option("PRESET", a_.preset, "", list_of(presets))->required();
    option("-o,--output", a_.output, "PATH", "The planet file, or the system's folder")->required();
    describe_wishes();
}

void CommandLine::describe_force() {
    flag("--force", a_.force, "Replace files that are already there");
}

void CommandLine::describe_wishes() {
    option("--seed", a_.seed, "N", "From 0 to 2^63 - 1 (default: 0)");
    option("--ocean", a_.ocean, "SHARE", "How much of the surface is sea, from 0 to 1");
    option("--relief", a_.relief, "FACTOR", "How high the ground rises: 1 is the preset's usual");
    option("--temperature", a_.temperature, "WORD", list_of(warmth_names()));
    option("--radius", a_.radius, "R", "In meters, or with a unit, as 6371km");
    flag("--geography", a_.geography,
         "Give it plates, valleys and rivers; on a dry planet, ancient valleys");
    flag("--populate", a_.populate, "Add trees, towns, boats or satellites, as suits the preset");
    option("--kind", a_.kind, "KIND", "Of a system: " + list_of(system_kind_names()));
    option("--units", a_.units, "UNITS", "Of a system: game (the default) or si, for real sizes");
    option("--planets", a_.planets, "N",
           "Of a system: how many, from 1 to " + std::to_string(most_new_planets));
    describe_force();
}

void CommandLine::describe_batch() {
    begin("batch", run_batch, "Make many named planets or systems, and a contact sheet of them",
          "  nebula batch --count 30 -o planets\n  nebula batch system --count 14 -o systems\n "
          " parallel nebula batch moon --count 1000 "
          "--shard {}/4 -o moons ::: 1 2 3 4");
    option("PRESET,--preset", a_.preset, "",
           "Only this one, or system (default: each preset in turn)");
    option("--count", a_.count, "N", "How many, over all shards")->required();
    option("-o,--output", a_.output, "DIR", "The folder")->required();
    option("--shard", a_.shard, "K/N", "Make only part K of N, counting from 1");
    describe_wishes();
}

void CommandLine::describe_import() {
    begin("import", run_import,
          "Make a system from JPL Horizons tables, the Open Exoplanet Catalogue or a CSV table, "
          "or a planet from Unity assets",
          "  nebula import earth.txt moon.txt mars.txt -o inner.toml\n"
          "  nebula import Kepler-16.xml -o kepler-16.toml\n"
          "  nebula import Shape.asset Colour.asset -o planet.toml");
    file("FILE", "A Horizons table, a catalogue's XML, a CSV table or a shape .asset");
    option("MORE", a_.more_files, "", "More Horizons tables, or the shape's color .asset");
    option("-o,--output", a_.output, "OUT.toml", "The system or planet file")->required();
    option("--epoch", a_.epoch, "DATE",
           "Horizons: the row to start from, as 2030-01-31 or a Julian day (default: the first "
           "that all tables have)");
    option("--system", a_.system, "NAME", "Catalogue: which one, if the file holds several");
    option("--rule", a_.rule, "RULE",
           "Unity: clamped or signed (default: signed if the colors have an ocean gradient)");
    describe_force();
}

void CommandLine::describe_info() {
    begin("info", run_info, "Check a planet or system file and describe it",
          "  nebula info home/system.toml\n  nebula info terra.toml --json");
    file("FILE", "A planet or a system");
    describe_body();
    flag("--json", a_.json, "Print JSON, with every digit");
}

void CommandLine::describe_sample() {
    begin("sample", run_sample, "Print a planet's ground and surface in given directions",
          "  nebula sample terra.toml --directions places.csv");
    planet_file();
    option("--directions", a_.directions, "IN.csv",
           "A table with the columns x, y and z, or longitude and latitude")
        ->required();
    option("--columns", a_.columns, "A,B", "Also any of " + list_of(sample_column_names(), "and"))
        ->delimiter(',')
        ->allow_extra_args(false);
    option("-o,--output", a_.output, "OUT.csv",
           "Where to write the table (default: standard output)");
}

void CommandLine::describe_props() {
    begin("props", run_props, "List every tree, house, boat and other prop of a planet",
          "  nebula new toy -o toy.toml\n  nebula props toy.toml -o props.csv\n  nebula props "
          "world.toml --near 0,0 --within 100m");
    planet_file();
    option("-o,--output", a_.output, "PROPS.csv",
           "Where to write the table (default: standard output)");
    option("--days", a_.days, "N", "Satellites as they are after so many of the planet's days");
    option("--near", a_.near, "LON,LAT",
           "List only those around this place, with the scattered plants and stones there");
    option("--within", a_.within, "LENGTH", "How far around it (default: 100m)");
    flag("--small", a_.small,
         "Also list grass, ferns and pebbles: what is under 1.5 m and 1,000 or more to a "
         "hectare");
}

}  // namespace nebula::cli
