#pragma once

#include <algorithm>

#include "lander.h"

/// The controls that bring the ship straight down, slower as it gets lower.
inline Controls autopilot(const Lander& game) {
    const nebula_ship& ship = game.ship();
    if (ship.landed != 0) return {};
    const Compass compass(Vec::of(ship.local_position));
    const Vec velocity = Vec::of(ship.local_velocity);
    const Vec ahead = compass.toward(game.heading());
    const double wanted = -std::min(1 + 0.25 * ship.altitude, 35.0);
    const auto against = [&](const Vec& axis) {
        return std::clamp(-dot(velocity, axis) / Lander::side_push, -1.0, 1.0);
    };
    return {std::clamp(
                (Lander::gravity + 3 * (wanted - dot(velocity, compass.up))) / Lander::engine_push,
                0.0, 1.0),
            against(ahead), against(cross(ahead, compass.up))};
}
