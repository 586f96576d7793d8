#pragma once

#include "almanac/events/sky_event.h"
#include "almanac/sky/sky_track.h"

namespace nebula {

/// What the finders of events share. Bodies are numbered as in the track.
struct EventSky {
    const Heavens& heavens;
    const SkyTrack& track;
    std::optional<Vec3> place;  ///< Of someone who watches, in the observer's own frame.

    /// Halvings of a step, which bring a time to well within a second in a day.
    static constexpr int rounds = 24;

    Ball ball(std::size_t number, double time) const {
        return {track.seen(number, time).position, heavens.bodies[number].radius};
    }
    Ball home() const { return {Vec3(0), heavens.home().radius}; }
    glm::dmat3 axes(double time) const { return heavens.home().spin.axes(time); }

    /// Of its center from the place, in degrees.
    double altitude(std::size_t number, double time) const;
    /// Whether its upper edge shows there. Air lifts it a little.
    bool is_up(std::size_t number, double time) const;

    /// With its best place, and with a sighting if it is up at the watcher's.
    SkyEvent event(double time, SkyEventType type, std::size_t number,
                   std::string_view kind = {}) const;
};

}  // namespace nebula
