#include "cli/arguments/flag_values.h"
#include "cli/command_files.h"
#include "cli/output/text_table.h"
#include "core/files.h"
#include "export/plots/porkchop_plot.h"
#include "scene/saving.h"

namespace nebula::cli {

void run_transfer(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_named_scene(arguments, terminal);
    const System& system = scene.system;
    const TransferArguments& given = arguments.transfer;

    TransferRequest request{
        .ship = body_named("--ship", given.ship, system),
        .target = body_named("--to", given.target, system),
        .altitude =
            quantity("--periapsis-altitude", given.altitude, Dimension::length, system.units),
        .capture = given.capture,
        .revolutions = static_cast<int>(whole_number("--revolutions", given.revolutions, 0, 20))};
    if (given.earliest) request.earliest = moment_value("--earliest", *given.earliest, system);
    if (given.window) request.window = time_value("--window", *given.window, system.units);
    require_extension(arguments.output, ".toml");
    if (!arguments.plot.empty()) require_extension(arguments.plot, ".svg");
    // Writing over the system itself is a fair thing to want; over one of its planets it is not.
    refuse_overwriting(scene.named_files(), {arguments.output, arguments.plot});
    OutputFile output(arguments.output);
    std::optional<OutputFile> plot;
    if (!arguments.plot.empty()) plot.emplace(arguments.plot);

    // Not resumed, since the file that is written starts afresh too.
    const Transfer transfer = with_limits_as_typed(given.altitude, [&] {
        return plan_transfer(Simulation(system), request, terminal.progress("planning"));
    });
    SystemSettings settings = scene.settings;
    settings.maneuvers.insert(settings.maneuvers.end(), transfer.maneuvers.begin(),
                              transfer.maneuvers.end());
    output.write(revised_text(scene, settings, arguments.output));
    const std::string& target = system.bodies[request.target].name;
    if (plot)
        plot->write(to_svg(chart_porkchop(
            transfer, system.bodies[request.ship].name + " to " + target, system.units)));
    output.commit();
    if (plot) plot->commit();
    terminal.print(describe(transfer, printable(target), system.units));
    terminal.say("wrote " + arguments.output);
}

}  // namespace nebula::cli
