#pragma once

#include "simulation/run/simulation.h"

namespace nebula {

/// Works out maneuvers for a ship, one after another, from where its plan ends. Each is sized for
/// the conic at its node, and corrected on the integrated path. Distances are from the primary's
/// center. Every function throws InputError, with the reason, if there is no such maneuver.
class GoalPlanner {
public:
    GoalPlanner(Simulation simulation, std::size_t ship, Progress progress = {});

    enum class Place { now, periapsis, apoapsis };

    void circularize(Place place);

    /// Burns at the other apsis, or at once on a circle.
    void set_apsis(Place apsis, double distance);

    /// To this inclination, in degrees from the XY plane, where it next crosses that at its
    /// slowest.
    void change_plane(double inclination);

    /// Onto a circle, by one half ellipse, or by two that meet at `via`.
    void hohmann(double radius);
    void bi_elliptic(double radius, double via);

    const std::vector<ManeuverSettings>& maneuvers() const { return maneuvers_; }

    /// The ship's, after them.
    Osculation orbit() const { return orbit_in(run_); }
    double primary_radius() const { return run_.system().bodies[orbit().primary].radius; }
    double time() const { return run_.time(); }
    double first_node() const { return first_node_; }

private:
    Osculation orbit_in(const Simulation& simulation) const;
    ManeuverSettings node_at(Place place) const;
    void fly(Simulation& simulation, const ManeuverSettings& maneuver) const;
    void add(ManeuverSettings maneuver,
             const std::function<void(ManeuverSettings&, const Osculation&)>& size);

    /// Burns there so that the other side of the orbit lies at this distance, and returns which
    /// apsis that is.
    Place reach(Place place, double distance);

    /// Nothing if it does not get there, as when it is aimed at the ground.
    std::optional<double> distance_at(Place place, const ManeuverSettings& after) const;
    Place start_for(double distance) const;

    Simulation run_;
    std::size_t ship_;
    Progress progress_;
    std::vector<ManeuverSettings> maneuvers_;
    double first_node_ = 0;
};

}  // namespace nebula
