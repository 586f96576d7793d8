#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "core/math/hash.h"
#include "core/output_set.h"
#include "export/plots/safety_map.h"

namespace nebula::cli {
namespace {

SafetyWish safety_wish_of(const Arguments& arguments, const Scene& scene) {
    const System& system = scene.system;
    const SafetyArguments& given = arguments.safety;
    const Center around = given.around ? center_named("--around", *given.around, system)
                                       : Center{heaviest_body(system)};
    SafetyWish wish = usual_safety_wish(system, Family(scene.settings, system), around,
                                        moment_value("--until", arguments.until, system));
    const auto read = [&](const char* flag, const OptionalText& text, Dimension dimension,
                          double& value) {
        if (text) value = quantity(flag, *text, dimension, system.units);
        if (value < 0)
            throw InputError(fmt::format("{} is {}; choose 0 or more", flag, quote(*text)));
    };
    read("--nearest", given.nearest, Dimension::length, wish.nearest);
    read("--farthest", given.farthest, Dimension::length, wish.farthest);
    read("--mass", given.mass, Dimension::mass, wish.mass);
    read("--radius", arguments.radius, Dimension::length, wish.radius);
    if (!(wish.nearest > 0 && wish.farthest > wish.nearest))
        throw InputError(fmt::format(
            "the range is from {} to {}; choose a --nearest above 0, and a --farthest beyond it",
            format_quantity(wish.nearest, Dimension::length, system.units),
            format_quantity(wish.farthest, Dimension::length, system.units)));
    if (wish.until == system.time)
        throw InputError("--until is the time at which the system starts; choose another");
    if (given.eccentricity)
        wish.most_eccentricity = number_between("--eccentricity", *given.eccentricity, 0, 0.95);
    if (given.inclination)
        wish.inclination = number_between("--inclination", *given.inclination, 0, 180);
    const auto count = [](const char* flag, const OptionalText& text, std::int64_t least,
                          std::size_t& value) {
        if (text) value = static_cast<std::size_t>(whole_number(flag, *text, least, 1000));
    };
    if (wish.most_eccentricity == 0) wish.rows = 1;
    count("--columns", given.columns, 2, wish.columns);
    count("--rows", given.rows, 1, wish.rows);
    if (wish.rows == 1 && !given.eccentricity) wish.most_eccentricity = 0;
    count("--copies", arguments.copies, 1, wish.copies);
    return wish;
}

/// Parts of another map, in the same folder, have other names.
std::string part_name(const Scene& scene, const SafetyWish& wish, const Shard& shard) {
    Fingerprint print;
    print.add(scene.document.text());
    for (const std::size_t number : {wish.columns, wish.rows, wish.copies}) print.add_bits(number);
    for (const std::size_t body : wish.around) print.add_bits(body);
    for (const double number : {wish.until, wish.nearest, wish.farthest, wish.most_eccentricity,
                                wish.inclination, wish.mass, wish.radius})
        print.add(number);
    return fmt::format("part-{:08x}-{}-of-{}.csv", print.value() >> 32U, shard.number, shard.of);
}

/// Nothing until every shard has written its part.
std::optional<std::vector<SafetyCell>> join_parts(const std::filesystem::path& folder,
                                                  const Scene& scene, const SafetyWish& wish,
                                                  std::size_t shards) {
    std::vector<SafetyCell> all(wish.cells());
    for (std::size_t shard = 0; shard < shards; ++shard) {
        const std::filesystem::path path = folder / part_name(scene, wish, {shard + 1, shards});
        if (scene.sources.files->kind(path) == FileStore::Kind::missing) return std::nullopt;
        const auto cells = read_safety_table(scene.sources.files->read(path));
        std::size_t next = shard;
        for (const SafetyCell& cell : cells.value_or(std::vector<SafetyCell>())) {
            if (cell.number != next || next >= all.size()) break;
            all[next] = cell;
            next += shards;
        }
        if (next < all.size())
            throw InputError(
                {path.string()},
                fmt::format("this part is damaged; run --shard {}/{} again", shard + 1, shards));
    }
    return all;
}

}  // namespace

void run_safe_orbits(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_named_scene(arguments, terminal);
    const SafetyWish wish = safety_wish_of(arguments, scene);
    const Shard shard = shard_of(arguments.shard);
    const std::filesystem::path folder = arguments.output;
    OutputSet files(scene.inputs);
    files.add_folders(folder);
    std::optional cells = map_safe_orbits(scene.settings, scene.system, wish, shard.number - 1,
                                          shard.of, terminal.progress("trying orbits"));
    if (shard.of > 1) {
        const std::filesystem::path part = folder / part_name(scene, wish, shard);
        write_file(part, safety_table(wish, *cells));
        terminal.say("wrote " + part.string());
        cells = join_parts(folder, scene, wish, shard.of);
    }
    if (cells) {
        files.write(folder / "map.csv", safety_table(wish, *cells));
        files.write(folder / "map.svg", to_svg(chart_safety(scene.system, wish, *cells)));
    }
    files.commit();
    if (!cells)
        return terminal.note(
            {"the shard that finds all parts in this folder writes the map; they must come from "
             "the same file and flags"});
    terminal.print(describe_safety(scene.system, wish, *cells) + '\n');
    terminal.say(fmt::format("wrote {} and {}", (folder / "map.svg").string(),
                             (folder / "map.csv").string()));
}

}  // namespace nebula::cli
