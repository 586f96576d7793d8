#pragma once

#include <functional>

#include "almanac/events/event_sky.h"

namespace nebula {

/// Finds what comes around: phases, seasons, planets' oppositions and their conjunctions with the
/// sun, and risings and settings.
class CycleFinder {
public:
    explicit CycleFinder(const EventSky& sky);

    /// Adds those of the track's present step.
    void find(std::vector<SkyEvent>& events);

private:
    /// An angle that has an event at some of its quarters.
    struct Cycle {
        std::size_t number = 0;
        std::function<double(double time)> angle;
        std::function<std::optional<SkyEvent>(double time, int quarter)> event;
        std::optional<int> quarter;  ///< That it was last in.
    };

    void add_phases(std::size_t number);
    void add_line_ups(std::size_t number);
    void add_seasons();
    void find_risings(std::size_t number, std::vector<SkyEvent>& events) const;

    const EventSky& sky_;
    std::vector<Cycle> cycles_;
};

}  // namespace nebula
