#include "export/tables.h"
#include "flag_values.h"
#include "output_times.h"
#include "result_stream.h"
#include "simulation/simulation.h"

namespace nebula::cli {

void run_simulate(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_scene(arguments.file, assignments_of(arguments));
    terminal.note(scene.notices);
    refuse_overwriting(scene.inputs, {arguments.output});
    const System& system = scene.system;
    const double until = time_value("--until", arguments.until, system.units);
    std::optional<double> every;
    if (arguments.every) every = time_value("--every", *arguments.every, system.units);
    std::optional<std::size_t> reference;
    if (arguments.relative_to)
        reference = body_named("--relative-to", *arguments.relative_to, system);

    OutputTimes times(system.time, until, every);
    Simulation simulation(system);
    ResultStream states(arguments.output, terminal);
    states.text() += state_header;
    const Progress progress = terminal.progress("simulating");
    const auto share = [&](double time) {
        return until == system.time ? 1 : (time - system.time) / (until - system.time);
    };
    while (const auto time = times.next()) {
        progress.report(share(simulation.time()));
        simulation.advance_to(*time, progress.part(share(simulation.time()), share(*time)));
        const System now = simulation.snapshot();
        const State origin = reference ? now.bodies[*reference].state : State{};
        for (const Body& body : now.bodies) append_state_row(states.text(), *time, body, origin);
    }
    states.finish();
}

}  // namespace nebula::cli
