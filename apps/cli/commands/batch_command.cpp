#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/new_files.h"
#include "core/files.h"
#include "core/text.h"
#include "export/png_file.h"
#include "import/importers.h"
#include "platform/graphics/headless_context.h"
#include "staging/contact_sheet.h"

namespace nebula::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_on_a_sheet = 400;

void write_sheet(const std::vector<BatchPlanet>& batch, const std::vector<NewFile>& files,
                 const fs::path& path, int threads, Terminal& terminal) {
    Image sheet;
    try {
        const auto entry = [&](std::size_t i) {
            return SheetEntry{read_planet(disk_sources(), Document(files[i].name, files[i].text)),
                              fmt::format("{}, seed {}", batch[i].preset, batch[i].seed)};
        };
        HeadlessContext().run_with_retries(
            [&] {
                sheet = contact_sheet(std::min(batch.size(), most_on_a_sheet), entry, threads,
                                      terminal.progress("drawing the sheet"));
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
        batch.size() > most_on_a_sheet ? fmt::format(", of the first {}", most_on_a_sheet) : ""));
}

}  // namespace

void run_batch(const Arguments& arguments, Terminal& terminal) {
    if (!arguments.preset.empty()) check_preset(arguments.preset);
    const Wishes wishes = wishes_of(arguments);
    if (arguments.preset.empty() &&
        (wishes.ocean || wishes.relief || wishes.warmth || wishes.geography)) {
        throw InputError(
            "--ocean, --relief, --temperature and --geography do not fit every preset; name one, "
            "as in `nebula "
            "batch earth`");
    }
    const Shard shard = shard_of(arguments.shard);
    const auto count =
        static_cast<std::size_t>(whole_number("--count", arguments.count, 1, 100000));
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
    if (arguments.shard)
        return terminal.note({"a shard skips sheet.png; run the batch without --shard for one"});
    write_sheet(batch, files, fs::path(arguments.output) / "sheet.png", arguments.threads,
                terminal);
}

}  // namespace nebula::cli
