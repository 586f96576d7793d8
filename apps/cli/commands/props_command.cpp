#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/output/result_stream.h"
#include "core/work/long_loops.h"
#include "export/tables.h"

namespace nebula::cli {

void run_props(const Arguments& arguments, Terminal& terminal) {
    const PlanetPointer planet = open_named_planet(arguments, terminal);

    refuse_other_formats(arguments.output);
    const double days = number_between("--days", arguments.days, -1e9, 1e9);
    ResultStream results(arguments.output, terminal);
    if (!planet->settings().population)
        terminal.note(
            {"this planet has no [population]; `nebula new --populate` makes one that has"});
    const Population population = populate(*planet, terminal.progress("placing"));
    for (const std::string& shortfall : population.shortfalls()) terminal.warn(shortfall);
    results.text() = prop_header;
    const Progress writing = terminal.progress("writing");
    const std::size_t count = population.size();
    std::size_t rows = 0;
    for (const PlacedElement& element : population.elements) {
        for (const Prop& prop : element.props) {
            report_seldom(writing, rows++, count);
            append_prop_row(results.text(), population, element, prop, planet->settings().radius,
                            days);
        }
    }
    results.finish();
}

}  // namespace nebula::cli
