#pragma once

#include "cli/commands.h"
#include "core/files.h"
#include "scene/scene.h"
#include "study/graph.h"

namespace nebula::cli {

/// What `simulate --measure` and `--graph` add to a run. Without them it does nothing.
class RunMeasures {
public:
    /// Throws InputError for flags that cannot be met.
    RunMeasures(const Arguments& arguments, const Simulation& simulation, double until);

    /// Each adds its cells to the line that `text` ends with. A rock has no number.
    void add_headings(std::string& text) const;
    void add_cells(std::string& text, std::optional<std::size_t> body) const;

    /// The time to stop at next, on the way to another.
    double next_stop(double now, double goal) const;
    void read(const Simulation& simulation);
    void finish(Units units);

private:
    std::vector<Measure> measures_;
    std::optional<Meter> meter_;
    double span_;
    bool logarithmic_;
    Graph graph_;
    std::optional<OutputFile> graph_file_;
};

}  // namespace nebula::cli
