// The commands that write maps and models.
#include <fmt/ranges.h>
#include "cli/arguments/command_line.h"
#include "cli/arguments/flag_values.h"
#include "cli/arguments/region_flags.h"
#include "core/text.h"
#include "export/maps/maps.h"
#include "export/model/export_options.h"

namespace nebula::cli {

void CommandLine::describe_maps() {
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

void CommandLine::describe_region() {
    option("--region", a_.region, "LON,LAT", "Only a square around this place, in degrees");
    option("--extent", a_.extent, "LENGTH", "The side of that square, as 2km");
}

void CommandLine::describe_walkable_region() {
    group_ = "A region";
    describe_region();
    for (const auto& [key, value_name, help] : region_flags)
        option(flag_for(key).c_str(), a_.walk[key], value_name, help);
}

void CommandLine::describe_atlas() {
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

void CommandLine::describe_export() {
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
    flag("--shaders", a_.shaders, "Also write the sea's and the air's GLSL, and a three.js page");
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

}  // namespace nebula::cli
