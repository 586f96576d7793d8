#include "cli/output/run_report.h"

#include <fmt/core.h>

#include "scene/saving.h"
#include "simulation/analysis/run_advice.h"

namespace nebula::cli {

Simulation RunReport::start(const Scene& scene) {
    std::vector<std::string> notices;
    Simulation simulation = start_simulation(scene, notices);
    terminal_.note(notices);
    review(simulation);
    return simulation;
}

void RunReport::review(const Simulation& simulation) {
    const System now = simulation.snapshot();
    remedy_ = now.integrator == Method::adaptive
                  ? "give points a radius, and with relativity keep speeds well below light's"
                  : "choose a shorter step, or for close passes " + remedy_for_close_passes(now);
    for (const Advice& advice : advise(now)) {
        if (said_.size() < 12 && said_.insert(advice.subject).second) terminal_.warn(advice.text);
    }
}

void RunReport::finish(std::optional<double> energy_error) {
    if (energy_error >= untrustworthy_energy_error) {
        terminal_.warn(fmt::format("energy error {:.2g}, so these orbits are not to be trusted; {}",
                                   *energy_error, remedy_));
    } else {
        terminal_.say(energy_error ? fmt::format("energy error {:.2g}", *energy_error)
                                   : "energy error: none to measure");
    }
}

}  // namespace nebula::cli
