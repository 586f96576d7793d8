// The commands that run a system.
#include "cli/arguments/command_line.h"

namespace nebula::cli {

void CommandLine::describe_run() {
    file("SYSTEM", "A system, in TOML or CSV");
    option("--until", a_.until, "T",
           "The time to stop at; in SI it may have a unit, as 10yr, and with an epoch be a date")
        ->required();
    describe_physics();
}

void CommandLine::describe_physics() {
    option("--integrator", a_.integrator, "I", "euler, leapfrog, rk4, wisdom-holman or adaptive");
    option("--step", a_.step, "T", "The step of a fixed-step integrator");
    flag("--relativity", a_.relativity,
         "Add the first post-Newtonian term, by default the heaviest body's");
}

void CommandLine::describe_simulate() {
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
    flag("--rocks", a_.rocks, "Also write a row for each rock of a belt and each grain of a swarm");
    option("--events", a_.events, "EVENTS.csv",
           "Write impacts, apsides, closest approaches and escapes");
    option("--plot", a_.plot, "ORBITS.svg", "Draw the paths, as seen from the north");
    option("--plot-radius", a_.plot_radius, "R",
           "How far out the plot reaches (default: it fits the paths)");
    option("--save", a_.save, "SYSTEM.toml", "Write the system as it ends, to go on from exactly");
    group_ = "Measuring";
    option("--measure", a_.measures, "A,B",
           "Add columns about each body's primary: distance, speed, energy, angular_momentum, "
           "swept_area, eccentricity and more")
        ->delimiter(',')
        ->allow_extra_args(false);
    option("--graph", a_.graph, "GRAPH.svg", "Draw those measures");
    option("--against", a_.against, "A",
           "The measure along the bottom of the graph (default: time)");
    option("--bodies", a_.bodies, "A,B", "Those that are in the graph (default: the first ten)");
    flag("--logarithmic", a_.logarithmic, "Give the graph axes in powers of ten");
}

void CommandLine::describe_stability() {
    begin("stability", run_stability,
          "Run a system and say what survives, what fails and why, and what the odds are",
          "  nebula stability home/system.toml --until 100000\n"
          "  nebula stability home/system.toml --until 100000 --fix home/fixed.toml");
    describe_run();
    option("--fix", a_.fix, "SYSTEM.toml",
           "Write the system with the smallest change to orbits that survives");
    option("--margin", a_.margin, "SHARE",
           "The fix must also hold with its orbits this much larger or smaller (default: 0.01)");
    option("--copies", a_.copies, "N",
           "Slightly different runs that give the odds; 1 is the file alone (default: 17, or 5 "
           "where they are slow)");
    option("--spread", a_.spread, "SHARE",
           "How much their positions and velocities differ (default: 0.0001)");
    option("--worst", a_.worst, "SYSTEM.toml", "Write the copy that fails first");
    flag("--json", a_.json, "Print JSON");
}

void CommandLine::describe_safe_orbits() {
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

void CommandLine::describe_almanac() {
    begin("almanac", run_almanac, "Give a body's days, years, calendar, moons, tides and eclipses",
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

void CommandLine::describe_transfer() {
    TransferArguments& t = a_.transfer;
    begin("transfer", run_transfer, "Plan a ship's way to another body, and add it to the system",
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
    option("--porkchop", a_.plot, "PLOT.svg", "Draw the cost by time of departure and of flight");
}

}  // namespace nebula::cli
