#pragma once

#include <optional>
#include <set>
#include <string>

#include "cli/output/terminal.h"
#include "scene/scene.h"
#include "simulation/run/simulation.h"

namespace nebula::cli {

/// Tells the user how far a run can be trusted, saying nothing twice.
class RunReport {
public:
    explicit RunReport(Terminal& terminal) : terminal_(terminal) {}

    /// Resumes the scene's run if it was saved, and reviews it.
    Simulation start(const Scene& scene);

    /// Warns of a step too coarse for the orbits as they are now, or of an unsuitable integrator.
    void review(const Simulation& simulation);

    void finish(std::optional<double> energy_error);

private:
    Terminal& terminal_;
    std::string remedy_;  ///< For a large energy error.
    std::set<std::string> said_;
};

}  // namespace nebula::cli
