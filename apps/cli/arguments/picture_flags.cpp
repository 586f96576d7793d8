// The commands that draw.
#include "cli/arguments/command_line.h"

namespace nebula::cli {

void CommandLine::describe_render() {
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
    option("--memory", r.memory, "MB", "The most that the ground's detail may take (default: 512)");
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

void CommandLine::describe_devices() {
    begin("devices", run_devices, "List the GPUs and software drivers that can draw pictures",
          "  nebula devices\n  nebula render terra.toml --device software -o terra.png");
}

void CommandLine::describe_camera(RenderArguments& r) {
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
    option("--fill-light", r.fill_light, "F", "On night sides; 0 is none and 0.3 shows them well");
}

void CommandLine::describe_look(RenderArguments& r) {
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

}  // namespace nebula::cli
