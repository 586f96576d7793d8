#include <fmt/core.h>

#include "cli/arguments/flag_values.h"
#include "cli/arguments/output_times.h"
#include "cli/command_files.h"
#include "cli/output/result_stream.h"
#include "cli/output/run_measures.h"
#include "cli/output/run_report.h"
#include "core/text.h"
#include "export/plots/orbit_plot.h"
#include "export/tables.h"
#include "scene/saving.h"

namespace nebula::cli {
namespace {

/// How often, at most, the orbits are reviewed on the way.
constexpr int reviews = 16;

void check_outputs(const Arguments& arguments, const Scene& scene) {
    for (const std::string& table : {arguments.output, arguments.events})
        refuse_other_formats(table);
    if (arguments.events == "-" && (arguments.output.empty() || arguments.output == "-"))
        throw InputError(
            "the states and the events cannot both go to standard output; name a file with -o");
    if (!arguments.plot.empty()) require_extension(arguments.plot, ".svg");
    if (!arguments.graph.empty()) require_extension(arguments.graph, ".svg");
    if (!arguments.save.empty()) require_extension(arguments.save, ".toml");
    refuse_overwriting(scene.inputs,
                       {arguments.output, arguments.events, arguments.plot, arguments.graph});
    // Saving over the system itself is a fair thing to want; over one of its planets it is not.
    refuse_overwriting(scene.named_files(), {arguments.save});
}

void write_states(const Simulation& simulation, const Center& reference, bool rocks,
                  const RunMeasures& measures, ResultStream& states) {
    const System& system = simulation.system();
    const State origin = simulation.center_now(reference);
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        if (!simulation.is_alive(i)) continue;
        std::string& text = states.text();
        append_state_row(text, system.time, body.name, body.gm, body.radius,
                         simulation.state(i) - origin);
        measures.add_cells(text, i);
    }
    for (std::size_t belt = 0; rocks && belt < system.belts.size(); ++belt) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(system.belts[belt].settings.count);
             ++i) {
            const auto rock = simulation.rock(belt, i);
            if (!rock) continue;
            std::string& text = states.text();
            append_state_row(text, system.time, rock_name(system.belts[belt], i), 0, rock->radius,
                             rock->state - origin);
            measures.add_cells(text, std::nullopt);
        }
    }
    for (const Swarm& swarm : rocks ? simulation.swarms() : std::vector<Swarm>()) {
        for (const Grain& grain : *swarm.grains) {
            std::string& text = states.text();
            append_state_row(text, system.time, grain_name(swarm, grain.number),
                             grain.mass * system.gravitational_constant, grain.radius,
                             grain.state - origin);
            measures.add_cells(text, std::nullopt);
        }
    }
}

void tell_of_swarms(const System& first, const Simulation& simulation, Terminal& terminal) {
    const System& now = simulation.system();
    if (now.swarms.size() > first.swarms.size() &&
        (now.integrator != first.integrator || now.step != first.step))
        terminal.note({fmt::format("for the debris, the run went on by leapfrog with a step of {}",
                                   format_quantity(now.step, Dimension::time, now.units))});
    for (const Swarm& swarm : simulation.swarms()) terminal.say(describe(swarm, now.units));
}

void tell_of_losses(const Simulation& simulation, const Center& reference, Terminal& terminal) {
    std::vector<std::string> removed;
    for (std::size_t i = 0; i < simulation.system().bodies.size(); ++i) {
        if (!simulation.is_alive(i)) removed.push_back(quote(simulation.name(i)));
    }
    if (const std::size_t most = 20; removed.size() > most) {
        removed[most - 1] = fmt::format("{} more", removed.size() - most + 1);
        removed.resize(most);
    }
    if (!removed.empty())
        terminal.note({fmt::format("impacts {}removed {}",
                                   simulation.system().tidal_breakup ? "or tides " : "",
                                   list_of(removed, "and"))});
    Center left;
    Center lost;
    for (const std::size_t body : reference)
        (simulation.is_alive(body) ? left : lost).push_back(body);
    if (lost.empty()) return;
    if (left.empty()) left = {simulation.heir(lost.front())};
    terminal.warn(fmt::format("after the {} of {}, states are relative to {}",
                              simulation.system().tidal_breakup ? "loss" : "impact",
                              quote(simulation.name(lost.front())),
                              quote(center_label(simulation.system(), left))));
}

}  // namespace

void run_simulate(const Arguments& arguments, Terminal& terminal) {
    const Scene scene = open_named_scene(arguments, terminal);
    check_outputs(arguments, scene);
    const double start = scene.system.time;
    const double until = moment_value("--until", arguments.until, scene.system);
    Center reference;
    if (arguments.relative_to)
        reference = center_named("--relative-to", *arguments.relative_to, scene.system);
    std::optional<double> plot_radius;
    if (arguments.plot_radius)
        plot_radius = quantity("--plot-radius", *arguments.plot_radius, Dimension::length,
                               scene.system.units);
    if (plot_radius.value_or(1) <= 0) throw InputError("--plot-radius must be above 0");
    OutputTimes times(start, until, arguments.every, scene.system.units);

    RunReport report(terminal);
    Simulation simulation = report.start(scene);
    simulation.check_span(until);
    // Every file is opened first, so that a bad path does not cost a long run.
    ResultStream states(arguments.output, terminal);
    std::optional<ResultStream> events;
    std::optional<OutputFile> plot;
    std::optional<OutputFile> save;
    if (!arguments.events.empty())
        events.emplace(arguments.events, terminal).text() += event_header;
    if (!arguments.plot.empty()) plot.emplace(arguments.plot);
    if (!arguments.save.empty()) save.emplace(arguments.save);
    RunMeasures measures(arguments, simulation, until);
    measures.add_headings(states.text() += state_header);

    Recorder::EventSink sink;
    if (events)
        sink = [&](const Event& event) { append_event_row(events->text(), event, simulation); };
    Recorder recorder(simulation, sink,
                      plot ? std::optional(PathOptions{reference}) : std::nullopt);
    const Progress progress = terminal.progress("simulating");
    const auto share = [&](double time) {
        return until == start ? 1 : (time - start) / (until - start);
    };
    const auto run_to = [&](double time) {
        do {
            const double stop = measures.next_stop(simulation.time(), time);
            progress.report(share(simulation.time()));
            recorder.advance_to(stop, progress.part(share(simulation.time()), share(stop)));
            measures.read(simulation);
        } while (simulation.time() != time);
    };
    int reviewed = 1;
    while (const auto time = times.next()) {
        for (; reviewed < reviews * share(*time) && scene.system.bodies.size() <= 1000;
             ++reviewed) {
            const double stop = std::lerp(start, until, 1.0 * reviewed / reviews);
            if (share(stop) > share(simulation.time()) && share(stop) < share(*time)) run_to(stop);
            report.review(simulation);
        }
        run_to(*time);
        write_states(simulation, reference, arguments.rocks, measures, states);
    }

    if (plot) {
        build_planets(scene, terminal.progress("building the planets"));  // For their colors.
        plot->write(plot_orbits(scene, simulation, recorder.paths(), reference, plot_radius));
    }

    states.finish();
    if (events) events->finish();
    if (plot) plot->commit();
    measures.finish(scene.system.units);
    std::vector<ManeuverReport> maneuvers = recorder.maneuvers();
    // Last, so that the other results are there even if this fails.
    if (save) {
        save->write(saved_text(scene, simulation, arguments.save));
        save->commit();
        std::ranges::move(overdue_maneuvers(simulation), std::back_inserter(maneuvers));
    }
    report.review(simulation);
    for (const ManeuverReport& maneuver : maneuvers) {
        if (maneuver.failure.empty()) continue;
        terminal.warn(
            to_string({scene.document.locate({"maneuver", std::to_string(maneuver.number)}),
                       fmt::format("{} left this maneuver out: {}",
                                   quote(simulation.name(maneuver.ship)), maneuver.failure)}));
    }
    tell_of_losses(simulation, reference, terminal);
    tell_of_swarms(scene.system, simulation, terminal);
    report.finish(simulation.energy_error());
}

}  // namespace nebula::cli
