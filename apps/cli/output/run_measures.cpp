#include "cli/output/run_measures.h"

#include "cli/arguments/flag_values.h"
#include "export/plots/graph_files.h"
#include "simulation/model/center.h"

namespace nebula::cli {
namespace {

Measure measure_for(const char* flag, const std::string& name) {
    try {
        return measure_named(name);
    } catch (const InputError& error) {
        throw InputError({flag}, error.what());
    }
}

Names graphed_bodies(const Arguments& arguments, const System& system, const Meter& meter) {
    if (arguments.bodies)
        return names_of(system, center_named("--bodies", *arguments.bodies, system));
    constexpr std::size_t most = 10;
    Names names;
    for (std::size_t i = 0; i < system.bodies.size() && names.size() < most; ++i) {
        if (!meter.center(i).empty()) names.push_back(system.bodies[i].name);
    }
    return names.empty() ? Names{system.bodies.front().name} : names;
}

}  // namespace

RunMeasures::RunMeasures(const Arguments& arguments, const Simulation& simulation, double until)
    : span_(std::abs(until - simulation.time())), logarithmic_(arguments.logarithmic) {
    for (const std::string& name : arguments.measures) {
        const Measure measure = measure_for("--measure", name);
        if (measure != Measure::time && std::ranges::count(measures_, measure) == 0)
            measures_.push_back(measure);
    }
    if (arguments.graph.empty() && (arguments.against || arguments.bodies || arguments.logarithmic))
        throw InputError(
            "--against, --bodies and --logarithmic are for a graph; add --graph OUT.svg");
    if (!arguments.graph.empty() && measures_.empty())
        throw InputError("a graph needs something to show; add --measure distance,speed");
    if (measures_.empty()) return;
    const Measure against = measure_for("--against", arguments.against.value_or("time"));
    meter_.emplace(simulation, is_total(against) || std::ranges::any_of(measures_, is_total));
    if (arguments.graph.empty()) return;
    std::vector<Measure> shown = measures_;
    if (shown.size() > 1) std::erase(shown, against);
    graph_ = Graph(graphed_bodies(arguments, simulation.system(), *meter_), shown, against);
    graph_.add(*meter_, simulation.system());
    graph_file_.emplace(arguments.graph);
}

void RunMeasures::add_headings(std::string& text) const {
    for (const Measure measure : measures_)
        text.insert(text.size() - 1, std::string(",") + kind_of(measure).name);
}

void RunMeasures::add_cells(std::string& text, std::optional<std::size_t> body) const {
    for (const Measure measure : measures_)
        text.insert(text.size() - 1,
                    ',' + (body ? measure_cell(meter_->reading(*body)[measure]) : ""));
}

double RunMeasures::next_stop(double now, double goal) const {
    if (!graph_file_ && std::ranges::count(measures_, Measure::swept_area) == 0) return goal;
    const double stride = std::clamp(0.05 * meter_->pace(), span_ / 2e5, span_ / 500);
    const double next = std::clamp(goal, now - stride, now + stride);
    return next == now ? goal : next;
}

void RunMeasures::read(const Simulation& simulation) {
    if (!meter_) return;
    meter_->read(simulation);
    if (graph_file_) graph_.add(*meter_, simulation.system());
}

void RunMeasures::finish(Units units) {
    if (!graph_file_) return;
    graph_file_->write(graph_svg(graph_, {.units = units, .logarithmic = logarithmic_}));
    graph_file_->commit();
}

}  // namespace nebula::cli
