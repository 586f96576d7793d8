#pragma once

#include "flight/window_search.h"

namespace nebula {

struct Transfer {
    /// The departure, and the capture if one was asked for.
    std::vector<ManeuverSettings> maneuvers;
    double departure = 0;

    // Of the closest approach, as it is flown.
    double arrival = 0;
    double altitude = 0;

    Porkchop porkchop;

    double delta_v() const;
};

/// Searches for the cheapest window, and refines it in the full simulation until the ship, flown
/// from this very state with the maneuvers added to its plan, passes at the altitude. Throws
/// InputError for a request that makes no sense, and Failure, with the reason, if no way is found.
Transfer plan_transfer(Simulation simulation, const TransferRequest& request,
                       const Progress& progress = {});

/// For people: a line each for the departure, the arrival and the total.
std::string describe(const Transfer& transfer, const std::string& target, Units units);

}  // namespace nebula
