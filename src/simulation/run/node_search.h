#pragma once

#include "simulation/run/simulation.h"

namespace nebula {

/// Finds where a maneuver's node lies, by letting its ship coast in a copy of the simulation.
class NodeSearch {
public:
    /// Throws InputError, here or in run(), if there is no such point.
    NodeSearch(const Simulation& simulation, std::size_t ship, ManeuverSettings maneuver);

    struct Node {
        double time = 0;
        std::optional<std::size_t> reference;
        State relative;  ///< To that.
    };

    static constexpr int stretch = 200;  ///< The steps of one run().

    /// Goes on for about a millisecond, and returns the node if it has got there.
    std::optional<Node> run();

private:
    State relative_at(double time) const;
    void check_apsis(const Osculation& orbit) const;
    bool is_within_reference(const Hierarchy& hierarchy) const;
    void check_alive() const;
    void mark_start();
    double lead(double time) const;
    std::optional<double> find_pass(double from, double to) const;
    double polished(double pass, double step) const;

    Simulation coast_;
    std::size_t ship_;
    ManeuverSettings maneuver_;
    std::optional<std::size_t> reference_;
    std::optional<double> start_;  ///< From when passes count.
    double deadline_ = 0;
    std::int64_t passes_left_ = 0;
    Vec3 ahead_{0};  ///< For orbits after a time: along the track, as it was then.
};

}  // namespace nebula
