#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulation/run/simulation.h"

namespace nebula {

struct TransferRequest {
    std::size_t ship = 0;
    std::size_t target = 0;
    double altitude = 0;   ///< Of the closest approach, above the target's radius.
    bool capture = false;  ///< Adds a burn there, onto a circle.

    /// It leaves no sooner than this, nor before its plan is done.
    std::optional<double> earliest;

    /// How long after that it may leave. By default, until the bodies have lined up once.
    std::optional<double> window;
    int revolutions = 0;  ///< The most whole ones on the way.
};

/// What a transfer takes by the time of departure and the time of flight, in patched conics.
struct Porkchop {
    std::vector<double> departures;
    std::vector<double> flight_times;

    /// For each departure, each flight time. With a capture it counts too. Infinite where there is
    /// no way.
    std::vector<double> delta_v;

    double at(std::size_t departure, std::size_t flight) const {
        return delta_v[departure * flight_times.size() + flight];
    }
};

/// A first guess at a transfer.
struct Departure {
    double time = 0;
    double arrival = 0;
    Vec3 change{0};    ///< Of the velocity, in the world.
    Vec3 approach{0};  ///< The velocity relative to the target, before that one's pull counts.
    double delta_v = HUGE_VAL;
};

/// Searches for departures with Lambert arcs between the places that the bodies really reach.
class WindowSearch {
public:
    /// `start` has the ship at the end of its plan. Throws InputError if no such transfer can be
    /// planned.
    WindowSearch(const Simulation& start, const TransferRequest& request, const Progress& progress);

    const Porkchop& porkchop() const { return porkchop_; }

    /// The cheapest few windows, best first.
    std::vector<Departure> windows() const;

    /// How long before a window's time the best place on the ship's orbit may come.
    double lead() const { return lead_; }

    /// The same window, for the ship as it is in `near`, which is about lead() before it.
    Departure sharpen(const Departure& window, const Simulation& near) const;

private:
    /// The ship relative to its primary.
    struct Parking {
        double time = 0;
        State state;
    };

    void choose_route(const Simulation& start);
    void record_bodies(Simulation run, double until, const Progress& progress);
    State recorded(const std::vector<State>& track, double time) const;
    Departure best_around(const Parking& parking, double time, double flight_time,
                          int places) const;

    TransferRequest request_;
    double earliest_ = 0;
    std::size_t home_ = 0;    ///< The ship's primary.
    std::size_t center_ = 0;  ///< What the arc goes around: that, or the one above it.
    double home_gm_ = 0;
    double home_radius_ = 0;
    double center_gm_ = 0;
    double center_radius_ = 0;
    double target_gm_ = 0;
    double periapsis_ = 0;
    Parking parking_;
    double parking_period_ = 0;
    double lead_ = 0;
    double usual_flight_ = 0;
    double window_ = 0;

    /// Relative to the center, at even times from the start.
    std::vector<State> home_track_;
    std::vector<State> target_track_;
    double track_step_ = 0;

    Porkchop porkchop_;
    std::vector<Departure> best_;  ///< For each of its departures.
};

}  // namespace nebula
