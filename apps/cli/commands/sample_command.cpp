#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/output/result_stream.h"
#include "export/sample_table.h"
#include "platform/files.h"
#include "scene/tables/csv_files.h"

namespace nebula::cli {

void run_sample(const Arguments& arguments, Terminal& terminal) {
    const auto columns =
        choices<SampleColumn>("--columns", arguments.columns, sample_column_names());
    const PlanetPointer planet = open_named_planet(arguments, terminal);
    const std::string source =
        arguments.directions == "-" ? standard_input_name() : arguments.directions;
    const std::vector<Vec3> directions = directions_from_csv(source, read_file(source));
    refuse_overwriting({arguments.directions}, {arguments.output});
    refuse_other_formats(arguments.output);
    ResultStream results(arguments.output, terminal);
    results.text() = sample_table(*planet, directions, columns);
    results.finish();
}

}  // namespace nebula::cli
