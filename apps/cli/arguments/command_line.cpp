#include <sstream>

#include <fmt/ranges.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/arguments/flag_values.h"
#include "cli/arguments/region_flags.h"
#include "cli/commands.h"
#include "core/text.h"
#include "export/maps/maps.h"
#include "export/model/export_options.h"
#include "export/sample_table.h"
#include "platform/console.h"
#include "presets/presets.h"
#include "simulation/making/system_wishes.h"

namespace nebula::cli {
namespace {

class CommandLine {
public:
    explicit CommandLine(Arguments& arguments) : a_(arguments) {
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

    std::optional<Command> parse(const std::vector<std::string>& words) {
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
        if (!command_)
            throw InputError("name a command: " + list_of(names_) + "; see `nebula --help`");
        return command_;
    }

private:
    void begin(const char* name, Command run, const char* summary, const std::string& examples) {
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

    template <class Target>
    CLI::Option* option(const char* name, Target& target, const char* value_name,
                        const std::string& help) {
        return current_->add_option(name, target, help)->type_name(value_name)->group(group_);
    }

    void flag(const char* name, bool& target, const char* help) {
        current_->add_flag(name, target, help)->group(group_);
    }

    void file(const char* name, const char* help) { option(name, a_.file, "", help)->required(); }

    void describe_body() {
        option("--body", a_.body, "NAME",
               "With a system: this body's planet, in the climate of its orbit");
    }

    void planet_file() {
        file("PLANET", "A planet file, or a system with --body");
        describe_body();
    }

    void describe_edit() {
        begin("edit", run_edit, "Open the editor", "  nebula edit\n  nebula edit home/system.toml");
        option("FILE", a_.file, "", "A system or a planet; by default the example system");
    }

    void describe_new() {
        begin("new", run_new, "Make a planet file from a preset, or a folder with a whole system",
              "  nebula new earth --seed 7 -o terra.toml\n  nebula new earth --ocean 0.4 --relief "
              "2 --temperature cold -o tundra.toml\n  nebula new system -o home\n  nebula new "
              "system --kind twin-suns --units si --planets 4 -o twins");
        std::vector<std::string> presets = preset_names();
        presets.emplace_back("system");
        option("PRESET", a_.preset, "", list_of(presets))->required();
        option("-o,--output", a_.output, "PATH", "The planet file, or the system's folder")
            ->required();
        describe_wishes();
    }

    void describe_force() { flag("--force", a_.force, "Replace files that are already there"); }

    void describe_wishes() {
        option("--seed", a_.seed, "N", "From 0 to 2^63 - 1 (default: 0)");
        option("--ocean", a_.ocean, "SHARE", "How much of the surface is sea, from 0 to 1");
        option("--relief", a_.relief, "FACTOR",
               "How high the ground rises: 1 is the preset's usual");
        option("--temperature", a_.temperature, "WORD", list_of(warmth_names()));
        option("--radius", a_.radius, "R", "In meters, or with a unit, as 6371km");
        flag("--geography", a_.geography,
             "Give it plates, valleys and rivers; on a dry planet, ancient valleys");
        flag("--populate", a_.populate,
             "Add trees, towns, boats or satellites, as suits the preset");
        option("--kind", a_.kind, "KIND", "Of a system: " + list_of(system_kind_names()));
        option("--units", a_.units, "UNITS",
               "Of a system: game (the default) or si, for real sizes");
        option("--planets", a_.planets, "N",
               "Of a system: how many, from 1 to " + std::to_string(most_new_planets));
        describe_force();
    }

    void describe_batch() {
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

    void describe_import() {
        begin(
            "import", run_import,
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

    void describe_maps() {
        begin("maps", run_maps, "Write a planet's height, color and other maps",
              "  nebula maps terra.toml -o maps\n  nebula maps terra.toml --maps height,color "
              "--layout cube --height-format exr -o maps\n  nebula maps world.toml --maps relief "
              "--region 12,45 --extent 500km -o alps\n  nebula maps world.toml --region 12,45 "
              "--extent 2km --target unity -o level");
        planet_file();
        option("-o,--output", a_.output, "DIR", "The folder")->required();
        option("--maps", a_.maps, "A,B",
               fmt::format("Any of {} (default: those that the planet has, but for the last two); "
                           "with --region also terrain, for an engine",
                           fmt::join(map_names(), ", ")))
            ->delimiter(',')
            ->allow_extra_args(false);
        option("--width", a_.width, "N",
               "In pixels, 8 to 16384 (default: 2048, or 1024 for a region or each cube face)");
        option("--layout", a_.layout, "L", "equirectangular (the default) or cube");
        option("--height-format", a_.height_format, "F",
               "png (16 bits, the default), exr, or r32 (raw floats)");
        option("--target", a_.target, "ENGINE",
               "godot makes exr the default for heights; unreal flips the normal map's green; "
               "these and unity choose a terrain's files");
        describe_walkable_region();
    }

    void describe_region() {
        option("--region", a_.region, "LON,LAT", "Only a square around this place, in degrees");
        option("--extent", a_.extent, "LENGTH", "The side of that square, as 2km");
    }

    void describe_walkable_region() {
        group_ = "A region";
        describe_region();
        for (const auto& [key, value_name, help] : region_flags)
            option(flag_for(key).c_str(), a_.walk[key], value_name, help);
    }

    void describe_atlas() {
        begin("atlas", run_atlas,
              "Write a page of printable maps of a planet, with names and climate charts",
              "  nebula atlas world.toml -o atlas\n  nebula atlas world.toml --style ink --region "
              "12,45 --extent 3000km -o north");
        planet_file();
        option("-o,--output", a_.output, "DIR", "The folder")->required();
        option("--projection", a_.projection, "P",
               "robinson (the default), equal-area, mercator or globe");
        option("--style", a_.style, "S", "modern (the default) or ink");
        option("--width", a_.width, "N", "Of each map in pixels, 400 to 8000 (default: 2000)");
        option("--center", a_.center, "LON,LAT",
               "The middle of a map of the whole planet; only a globe uses the latitude");
        describe_region();
    }

    void describe_info() {
        begin("info", run_info, "Check a planet or system file and describe it",
              "  nebula info home/system.toml\n  nebula info terra.toml --json");
        file("FILE", "A planet or a system");
        describe_body();
        flag("--json", a_.json, "Print JSON, with every digit");
    }

    void describe_sample() {
        begin("sample", run_sample, "Print a planet's ground and surface in given directions",
              "  nebula sample terra.toml --directions places.csv");
        planet_file();
        option("--directions", a_.directions, "IN.csv",
               "A table with the columns x, y and z, or longitude and latitude")
            ->required();
        option("--columns", a_.columns, "A,B",
               "Also any of " + list_of(sample_column_names(), "and"))
            ->delimiter(',')
            ->allow_extra_args(false);
        option("-o,--output", a_.output, "OUT.csv",
               "Where to write the table (default: standard output)");
    }

    void describe_props() {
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

    void describe_run() {
        file("SYSTEM", "A system, in TOML or CSV");
        option(
            "--until", a_.until, "T",
            "The time to stop at; in SI it may have a unit, as 10yr, and with an epoch be a date")
            ->required();
        describe_physics();
    }

    void describe_physics() {
        option("--integrator", a_.integrator, "I",
               "euler, leapfrog, rk4, wisdom-holman or adaptive");
        option("--step", a_.step, "T", "The step of a fixed-step integrator");
        flag("--relativity", a_.relativity,
             "Add the first post-Newtonian term, by default the heaviest body's");
    }

    void describe_simulate() {
        begin("simulate", run_simulate, "Run a system and write its bodies' states",
              "  nebula simulate home/system.toml --until 600 --every 10 -o orbits.csv --plot "
              "orbits.svg\n"
              "  nebula simulate examples/solar-system.toml --until 1yr --every 1d --relative-to "
              "Earth");
        describe_run();
        option("--every", a_.every, "T", "Also write the states at each multiple of this time");
        option("--relative-to", a_.relative_to, "BODY",
               "Subtract this body's position and velocity; A,B is their center of mass");
        option("-o,--output", a_.output, "STATES.csv",
               "Where to write the states (default: standard output)");
        flag("--rocks", a_.rocks,
             "Also write a row for each rock of a belt and each grain of a swarm");
        option("--events", a_.events, "EVENTS.csv",
               "Write impacts, apsides, closest approaches and escapes");
        option("--plot", a_.plot, "ORBITS.svg", "Draw the paths, as seen from the north");
        option("--plot-radius", a_.plot_radius, "R",
               "How far out the plot reaches (default: it fits the paths)");
        option("--save", a_.save, "SYSTEM.toml",
               "Write the system as it ends, to go on from exactly");
        group_ = "Measuring";
        option("--measure", a_.measures, "A,B",
               "Add columns about each body's primary: distance, speed, energy, angular_momentum, "
               "swept_area, eccentricity and more")
            ->delimiter(',')
            ->allow_extra_args(false);
        option("--graph", a_.graph, "GRAPH.svg", "Draw those measures");
        option("--against", a_.against, "A",
               "The measure along the bottom of the graph (default: time)");
        option("--bodies", a_.bodies, "A,B",
               "Those that are in the graph (default: the first ten)");
        flag("--logarithmic", a_.logarithmic, "Give the graph axes in powers of ten");
    }

    void describe_stability() {
        begin("stability", run_stability,
              "Run a system and say what survives, what fails and why, and what the odds are",
              "  nebula stability home/system.toml --until 100000\n"
              "  nebula stability home/system.toml --until 100000 --fix home/fixed.toml");
        describe_run();
        option("--fix", a_.fix, "SYSTEM.toml",
               "Write the system with the smallest change to orbits that survives");
        option(
            "--margin", a_.margin, "SHARE",
            "The fix must also hold with its orbits this much larger or smaller (default: 0.01)");
        option("--copies", a_.copies, "N",
               "Slightly different runs that give the odds; 1 is the file alone (default: 17, or 5 "
               "where they are slow)");
        option("--spread", a_.spread, "SHARE",
               "How much their positions and velocities differ (default: 0.0001)");
        option("--worst", a_.worst, "SYSTEM.toml", "Write the copy that fails first");
        flag("--json", a_.json, "Print JSON");
    }

    void describe_safe_orbits() {
        SafetyArguments& s = a_.safety;
        begin("safe-orbits", run_safe_orbits, "Map where one more planet or moon would be safe",
              "  nebula safe-orbits home/system.toml --until 5000 -o room\n"
              "  nebula safe-orbits home/system.toml --around Terra --until 2000 -o moons\n"
              "  parallel nebula safe-orbits home/system.toml --until 1e5 --shard {}/4 -o room ::: "
              "1 2 3 4");
        describe_run();
        option("-o,--output", a_.output, "DIR", "The folder, for map.svg and map.csv")->required();
        option("--around", s.around, "BODY",
               "What it would orbit; A,B is their center of mass (default: the heaviest)");
        option("--nearest", s.nearest, "A", "The smallest semi-major axis to try");
        option("--farthest", s.farthest, "A",
               "The largest (default: both follow the orbits that are there)");
        option("--eccentricity", s.eccentricity, "E", "The highest to try (default: 0.4)");
        option("--inclination", s.inclination, "DEG", "From the XY plane (default: 0)");
        option("--mass", s.mass, "M", "Of the new body (default: 0)");
        option("--radius", a_.radius, "R", "Of the new body (default: 0)");
        option("--columns", s.columns, "N", "How many semi-major axes (default: 64)");
        option("--rows", s.rows, "N", "How many eccentricities (default: 9)");
        option("--copies", a_.copies, "N",
               "For each, at different places along the orbit (default: 2)");
        option("--shard", a_.shard, "K/N", "Try only part K of N, counting from 1");
    }

    void describe_almanac() {
        begin("almanac", run_almanac,
              "Give a body's days, years, calendar, moons, tides and eclipses",
              "  nebula almanac examples/solar-system.toml --from Earth --until 2yr -o earth.html\n"
              "  nebula almanac examples/solar-system.toml --from Earth --since 2006-01-01 --at "
              "31,37");
        file("SYSTEM", "A system, in TOML or CSV");
        option("--from", a_.from, "BODY", "Whose sky it is")->required();
        option("--since", a_.since, "T", "The time or date to start at (default: the system's)");
        option("--until", a_.until, "T",
               "The time or date to stop at (default: one of its years later)");
        option("--at", a_.at, "LON,LAT",
               "Add risings and settings at this place, and what is seen from there");
        option("-o,--output", a_.output, "OUT",
               "A page (.html), its events (.csv) or all its numbers (.json); by default it is "
               "printed");
        describe_physics();
    }

    void describe_transfer() {
        TransferArguments& t = a_.transfer;
        begin("transfer", run_transfer,
              "Plan a ship's way to another body, and add it to the system",
              "  nebula transfer parked.toml --ship Pioneer --to Moon --periapsis-altitude 100km "
              "-o moon.toml\n"
              "  nebula transfer parked.toml --ship Pioneer --to Mars --periapsis-altitude 400km "
              "--capture \\\n"
              "      --porkchop windows.svg -o mars.toml");
        file("SYSTEM", "A system file");
        option("--ship", t.ship, "SHIP", "It leaves when its plan is done")->required();
        option("--to", t.target, "BODY",
               "A moon of its primary, a neighbor of that, or the body above it")
            ->required();
        option("--periapsis-altitude", t.altitude, "H",
               "Of the closest approach, above that body's radius")
            ->required();
        option("-o,--output", a_.output, "SYSTEM.toml", "The system, with the maneuvers added")
            ->required();
        flag("--capture", t.capture, "Add a burn there, onto a circle");
        option("--earliest", t.earliest, "T", "Leave no sooner than this time");
        option("--window", t.window, "T",
               "Leave within this long of then (default: until the bodies have lined up once)");
        option("--revolutions", t.revolutions, "N",
               "Also try going around up to N times on the way (default: 0)");
        option("--porkchop", a_.plot, "PLOT.svg",
               "Draw the cost by time of departure and of flight");
    }

    void describe_render() {
        RenderArguments& r = a_.render;
        begin("render", run_render, "Draw a planet or a system; no display is needed",
              "  nebula render terra.toml -o terra.png\n"
              "  nebula render terra.toml --altitude 0.003 --phase 88 --heading sun -o sunset.png\n"
              "  nebula render world.toml --scenic -o view.png\n"
              "  nebula render terra.toml --turntable -o terra.mp4\n"
              "  nebula render home/system.toml --orbits --labels --time 100 -o home.png");
        file("FILE", "A planet or a system");
        option("-o,--output", a_.output, "OUT.png",
               "The picture; for an animation, the frames' name or an .mp4")
            ->required();
        describe_body();
        option("--size", r.size, "WxH", "In pixels (default: 1280x720)");
        option("--focus", r.focus, "BODY",
               "Fill the picture with this body. One with no radius is shown beside its primary");
        option("--time", r.time, "T",
               "Run the system, or a planet's waves and clouds, to this time first");
        option("--quality", r.quality, "Q", "low, medium or high (the default)");
        option("--samples", r.samples, "N", "To a pixel, 1 to 64 (default: 4 at high quality)");
        option("--memory", r.memory, "MB",
               "The most that the ground's detail may take (default: 512)");
        option("--device", r.device, "D",
               "A number or part of a name from `nebula devices`, or the word software");
        describe_camera(r);
        option("--visit", r.visit, "NAME", "Look at the landmark or the feature of this name");
        flag("--scenic", r.scenic,
             "Stand at a fine view on a planet with a [ground]; with --camera, near there");
        option("--face", r.face, "BODY", "Stand on the --focus, and look at this body");
        option("--event", r.event, "NAME",
               "Go to the next solar_eclipse, transit or other event of the almanac after --time, "
               "and face it");
        describe_look(r);
        group_ = "Animation";
        flag("--turntable", r.turntable, "Go once around");
        flag("--descend", r.descend,
             "Come down from orbit to the camera's place: without --altitude, a scenic one");
        option("--until", r.until, "T", "A time-lapse, from --time to this");
        option("--frames", r.frames, "N",
               "How many (default: 120); with --event they show all of that");
        option("--fps", r.fps, "N", "Of an .mp4 (default: 30)");
        option("--shard", a_.shard, "K/N", "Draw only part K of N of the frames, counting from 1");
        group_ = "Physics";
        describe_physics();
    }

    void describe_devices() {
        begin("devices", run_devices, "List the GPUs and software drivers that can draw pictures",
              "  nebula devices\n  nebula render terra.toml --device software -o terra.png");
    }

    void describe_camera(RenderArguments& r) {
        group_ = "Camera and light";
        option("--camera", r.camera, "LON,LAT",
               "The place that it is over, in degrees; or a direction X,Y,Z");
        option("--distance", r.distance, "D",
               "From a body's center in its radii; for a whole system, a length");
        option("--altitude", r.altitude, "H",
               "Above the ground or sea, in radii or with a unit, as 500m; under 0.25 radii it "
               "looks at the horizon");
        option("--pitch", r.pitch, "DEG", "Above the level; -90 is straight down");
        option("--heading", r.heading, "DEG", "East of north, or the word sun");
        option("--fov", r.fov, "DEG",
               "The vertical field of view (default: 30, or 50 near the ground)");
        option("--sun", r.sun, "LON,LAT",
               "The place that it is over, or X,Y,Z; it replaces the stars' light");
        option("--phase", r.phase, "DEG",
               "From the sun to the camera: 0 is full, 90 half lit or sunset (default: 60)");
        option("--exposure", r.exposure, "STOPS", "1 is twice as bright, -1 half");
        option("--fill-light", r.fill_light, "F",
               "On night sides; 0 is none and 0.3 shows them well");
    }

    void describe_look(RenderArguments& r) {
        group_ = "What is drawn";
        flag("--orbits", r.orbits, "Each body's orbit");
        option("--relative-to", a_.relative_to, "BODY",
               "Orbits as this body sees them; A,B is their center of mass");
        option("--span", r.span, "T", "Orbits this far ahead (default: once around)");
        flag("--markers", r.markers, "Apsides, close passes, escapes and impacts on the orbits");
        flag("--habitable-zone", r.habitable_zone,
             "Two rings around the brightest star, between which water could stay liquid");
        flag("--labels", r.labels, "The bodies' names");
        flag("--wireframe", r.wireframe, "The mesh, over the ground");
        flag("--flat", r.flat, "Low-poly ground, with one color to a triangle");
        flag("--transparent", r.transparent, "An alpha channel in place of the sky");
        option("--sky", r.sky, "IMAGE", "An equirectangular picture as the sky, or the word none");
        option("--sky-seed", r.sky_seed, "N", "Other stars");
    }

    void describe_export() {
        begin("export", run_export, "Write a planet or a system as a model for a game engine",
              "  nebula export terra.toml -o terra.glb\n"
              "  nebula export terra.toml --target unity --lods 3 --budget mobile -o terra.fbx\n"
              "  nebula export terra.toml --style flat --triangles 3000 -o low-poly.glb\n"
              "  nebula export world.toml --region 12,45 --extent 2km -o level.glb\n"
              "  nebula export home/system.toml --until 600 --duration 30 -o home.glb");
        file("FILE", "A planet or a system");
        option("-o,--output", a_.output, "OUT", "The model: .glb, .gltf, .fbx, .obj or .stl")
            ->required();
        describe_body();
        const auto model = [&](const char* key, const char* value_name, const char* help) {
            option(flag_for(key).c_str(), a_.model[key], value_name, help);
        };
        model("target", "ENGINE",
              "godot, unity, unreal, blender or web: its names, units and collider");
        option("--parts", a_.parts, "A,B",
               "Any of " + list_of(part_names(), "and") + " (default: all that it has)")
            ->delimiter(',')
            ->allow_extra_args(false);
        model("style", "S",
              "textured (the default), flat (low-poly, with a palette texture), or packed (UVs for "
              "the packed height textures)");
        model("scale", "F", "Meters to one unit of the file (default: 1)");
        model("collider", "C", "none, sphere, hull or mesh (default: what suits the target)");
        model("prop_layout", "L",
              "merged, nodes or instanced (default: what suits the target and their number)");
        model("compression", "C",
              "Of a glTF file: none, textures or all (default: all for the web, or else none)");
        flag("--loose-textures", a_.loose_textures, "Also write the textures as PNG files");
        flag("--shaders", a_.shaders,
             "Also write the sea's and the air's GLSL, and a three.js page");
        flag("--json", a_.json, "Print the report as JSON");
        group_ = "Detail";
        model("budget", "B", "mobile, desktop or film: picks --triangles and --texture-size");
        model("resolution", "N",
              "Vertices along a cube face's edge, 2 to 2049 (default: the planet's, or 129)");
        model("triangles", "N", "At most so many in all parts, spent where the ground needs them");
        model("texture_size", "N", "Pixels along a cube face's edge, 16 to 4096 (default: 1024)");
        model("lods", "N",
              "Levels of detail, 1 to 8, each with a quarter of the triangles (default: 1)");
        describe_walkable_region();
        group_ = "A system's animation, in GLB and glTF";
        model("until", "T", "The time at which it ends (default: once around, within limits)");
        option("--relative-to", a_.relative_to, "BODY",
               "Keep this body at the origin; A,B is their center of mass");
        model("duration", "S", "How many seconds it lasts (default: 60)");
        describe_physics();
    }

    Arguments& a_;
    CLI::App app_{"Nebula Forge makes solar systems: planets, true orbits, pictures and models.",
                  "nebula"};
    CLI::App* current_ = nullptr;
    std::string group_;
    std::vector<std::string> names_;
    std::optional<Command> command_;
};

}  // namespace

std::optional<Command> parse_command_line(const std::vector<std::string>& words,
                                          Arguments& arguments) {
    return CommandLine(arguments).parse(words);
}

}  // namespace nebula::cli
