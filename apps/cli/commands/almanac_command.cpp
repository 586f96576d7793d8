#include <fmt/core.h>

#include "almanac/almanac_text.h"
#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/output/result_stream.h"
#include "cli/output/run_report.h"
#include "cli/output/text_table.h"
#include "export/almanac/almanac_page.h"
#include "export/almanac/almanac_tables.h"
#include "scene/starlight.h"

namespace nebula::cli {
namespace {

double time_or_date(const char* flag, const std::string& text, const System& system) {
    const std::string_view typed = trim(text);
    if (system.epoch && typed.size() == 4 && typed.find_first_not_of("0123456789") == typed.npos)
        throw InputError(
            fmt::format("{0} is {1}, which could be a year; write {1}-01-01, or {1}s for seconds",
                        flag, typed));
    return moment_value(flag, text, system);
}

std::string almanac_as_text(const Almanac& almanac) {
    std::string text = fmt::format("An almanac of {}\n{}\n", printable(almanac.heavens.home().name),
                                   span_text(almanac));
    std::vector<FactTable> tables = fact_tables(almanac);
    tables.push_back(event_table(almanac, true, SIZE_MAX));
    for (FactTable& table : tables) {
        for (Names& row : table.rows) std::ranges::transform(row, row.begin(), printable);
        text += fmt::format("\n{}\n\n{}", table.title, aligned(table.rows));
    }
    return text;
}

}  // namespace

void run_almanac(const Arguments& arguments, Terminal& terminal) {
    const std::string format =
        ascii_lowercase(std::filesystem::path(arguments.output).extension().string());
    if (!arguments.output.empty() && arguments.output != "-" && format != ".json" &&
        format != ".html")
        require_extension(arguments.output, ".csv", ", .json or .html");
    const Scene scene = open_named_scene(arguments, terminal);
    refuse_overwriting(scene.inputs, {arguments.output});
    AlmanacRequest request{.observer = body_named("--from", arguments.from, scene.system),
                           .place = direction_if("--at", arguments.at)};
    if (!arguments.until.empty())
        request.until = time_or_date("--until", arguments.until, scene.system);
    double since = arguments.since ? time_or_date("--since", *arguments.since, scene.system)
                                   : scene.system.time;
    // As for `simulate`, an earlier time means the stretch before the start.
    if (!arguments.since && request.until && *request.until < since)
        std::swap(since, *request.until);
    request.since = since;
    ResultStream result(arguments.output, terminal);

    const Simulation simulation = RunReport(terminal).start(scene);
    const Almanac almanac = make_almanac(simulation, sky_lights_of(scene), request,
                                         terminal.progress("watching the sky"));
    if (almanac.ends_in_impact)
        terminal.warn(fmt::format("{} has an impact soon after {}, where its almanac ends",
                                  quote(arguments.from), scene.system.moment(almanac.until)));
    result.text() = arguments.output.empty() ? almanac_as_text(almanac)
                    : format == ".html" ? almanac_page(almanac, scene.planets[request.observer],
                                                       terminal.progress("drawing the page"))
                    : format == ".json" ? almanac_json(almanac)
                                        : almanac_csv(almanac);
    result.finish();
    if (!format.empty())
        terminal.say(
            fmt::format("wrote {}, with {} events", arguments.output, almanac.events.size()));
}

}  // namespace nebula::cli
