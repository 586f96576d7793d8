#pragma once

#include <functional>

#include "almanac/events/event_sky.h"

namespace nebula {

/// Finds what happens when three bodies come nearly into line: eclipses, transits, occultations and
/// close conjunctions.
class AlignmentFinder {
public:
    explicit AlignmentFinder(const EventSky& sky);

    /// Adds those of the track's present step.
    void find(std::vector<SkyEvent>& events);

private:
    /// Two bodies of the sky. With a `caster`, the first is a moon and the second its sun.
    struct Pair {
        std::size_t first = 0;
        std::size_t second = 0;
        std::optional<std::size_t> caster;
        std::optional<bool> was_closing;
    };
    static constexpr std::size_t observer = SIZE_MAX;

    using Test = std::function<bool(double time)>;

    bool is_closing(const Pair& pair, const std::function<State(std::size_t)>& state_of) const;
    std::optional<SkyEvent> passing(std::size_t near, std::size_t far, double closest) const;
    std::optional<SkyEvent> conjunction(std::size_t near, std::size_t far, double time) const;
    std::optional<SkyEvent> shading(const Pair& pair, double closest) const;
    std::vector<ShadowMoment> track_of(const SkyEvent& event, std::size_t moon,
                                       std::size_t sun) const;

    /// The time near this one at which a measure is least.
    double least_near(double time, const std::function<double(double)>& measure) const;
    /// Gives an event the stretch around its peak in which a test holds.
    void find_ends(SkyEvent& event, const Test& lasts) const;
    /// `badness` is least at the best moment, and nothing shows unless it is below 0.
    std::optional<Sighting> sighting_of(const SkyEvent& event, std::size_t number,
                                        const std::function<double(double)>& badness) const;

    const EventSky& sky_;
    std::vector<Pair> pairs_;
};

}  // namespace nebula
