#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/new_files.h"
#include "core/files.h"
#include "core/text.h"
#include "core/work/long_loops.h"
#include "export/png_file.h"
#include "import/importers.h"
#include "platform/graphics/headless_context.h"
#include "scene/unwritten_files.h"
#include "staging/contact_sheet.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_on_a_sheet = 400;

/// `draw` takes how many of the `count` fit.
void write_sheet(std::size_t count, const Arguments& arguments, Terminal& terminal,
                 const std::function<Image(std::size_t, const Progress&)>& draw) {
    if (arguments.shard)
        return terminal.note({"a shard skips sheet.png; run the batch without --shard for one"});
    const fs::path path = fs::path(arguments.output) / "sheet.png";
    Image sheet;
    try {
        HeadlessContext().run_with_retries(
            [&] {
                sheet =
                    draw(std::min(count, most_on_a_sheet), terminal.progress("drawing the sheet"));
            },
            [&](const std::string& warning) { terminal.warn(warning); });
    } catch (const Canceled&) {
        throw;
    } catch (const Failure& failure) {
        return terminal.warn(fmt::format("skipped sheet.png: {}", failure.what()));
    }
    write_file(path, encode_png(sheet));
    terminal.say(fmt::format(
        "wrote {}{}", path.string(),
        count > most_on_a_sheet ? fmt::format(", of the first {}", most_on_a_sheet) : ""));
}

std::size_t count_of(const Arguments& arguments) {
    return static_cast<std::size_t>(whole_number("--count", arguments.count, 1, 100000));
}

void batch_systems(const Arguments& arguments, Terminal& terminal) {
    const SystemWishes wishes = system_wishes_of(arguments);
    const Shard shard = shard_of(arguments.shard);
    const std::size_t count = count_of(arguments);
    std::vector<NewSystem> systems(count);
    parallel_for(count, 1, terminal.progress("making systems"),
                 [&](std::size_t i, std::size_t /*end*/) {
                     if (i % shard.of == shard.number - 1)
                         systems[i] = new_system(batch_system(wishes, i));
                 });
    std::vector<NewFile> files;
    std::size_t made = 0;
    for (std::size_t i = shard.number - 1; i < count; i += shard.of, ++made) {
        const fs::path folder = fs::path(arguments.output) /
                                fmt::format("{:02}-{}", i + 1, ascii_lowercase(systems[i].name));
        systems[i].files = system_files(systems[i], folder.string(), arguments);
        files.insert(files.end(), systems[i].files.begin(), systems[i].files.end());
    }
    write_new_files(files, arguments);
    terminal.say(fmt::format("wrote {} systems to {}", made, arguments.output));
    write_sheet(count, arguments, terminal, [&](std::size_t shown, const Progress& progress) {
        const auto entry = [&](std::size_t i) {
            return SystemEntry{
                open_unwritten(disk_sources(), systems[i]),
                fmt::format("{}, seed {}", systems[i].summary, batch_system(wishes, i).seed)};
        };
        return system_sheet(shown, entry, arguments.threads, progress);
    });
}

}  // namespace

void run_batch(const Arguments& arguments, Terminal& terminal) {
    if (!arguments.preset.empty()) check_preset(arguments.preset, {"system"});
    if (arguments.preset == "system") return batch_systems(arguments, terminal);
    const Wishes wishes = wishes_of(arguments);
    if (arguments.preset.empty() &&
        (wishes.ocean || wishes.relief || wishes.warmth || wishes.geography)) {
        throw InputError(
            "--ocean, --relief, --temperature and --geography do not fit every preset; name one, "
            "as in `nebula "
            "batch earth`");
    }
    const Shard shard = shard_of(arguments.shard);
    const std::size_t count = count_of(arguments);
    const auto batch =
        plan_batch(arguments.preset.empty() ? batch_presets() : std::vector{arguments.preset},
                   count, seed_of(arguments));
    const Progress progress = terminal.progress("making planets");
    std::vector<NewFile> files;
    for (std::size_t i = shard.number - 1; i < count; i += shard.of) {
        PlanetSettings settings = make_preset(batch[i].preset, batch[i].seed, wishes);
        settings.name = batch[i].name;
        files.push_back(planet_file(
            (fs::path(arguments.output) / (ascii_lowercase(settings.name) + ".toml")).string(),
            settings, arguments));
        progress.item(i, count).report(1);
    }
    make_folder(arguments.output);
    write_new_files(files, arguments);
    terminal.say(fmt::format("wrote {} planet files to {}", files.size(), arguments.output));
    write_sheet(count, arguments, terminal, [&](std::size_t shown, const Progress& drawing) {
        const auto entry = [&](std::size_t i) {
            return SheetEntry{read_planet(disk_sources(), Document(files[i].name, files[i].text)),
                              fmt::format("{}, seed {}", batch[i].preset, batch[i].seed)};
        };
        return contact_sheet(shown, entry, arguments.threads, drawing);
    });
}

}  // namespace nebula::cli
