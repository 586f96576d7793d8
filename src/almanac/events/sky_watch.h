#pragma once

#include "almanac/events/alignments.h"
#include "almanac/events/cycles.h"

namespace nebula {

/// Runs a system forward, and notes what happens in one body's sky. It keeps only a short stretch
/// of the run.
class SkyWatch {
public:
    /// `heavens` must outlive it. `place` is a watcher's, in the body's own frame. `span` is about
    /// how long it will be kept.
    SkyWatch(const Heavens& heavens, Simulation simulation, std::optional<Vec3> place, double span)
        : track_(heavens, std::move(simulation), span / 8, 64),
          sky_{heavens, track_, place},
          time_(track_.latest()) {}
    SkyWatch(const SkyWatch&) = delete;
    SkyWatch& operator=(const SkyWatch&) = delete;

    double time() const { return time_; }

    /// Goes a little further, and adds what it finds, roughly in order. Returns false once the body
    /// is gone.
    bool step(std::vector<SkyEvent>& events, const Progress& progress) {
        if (!track_.step(progress)) return false;
        time_ = track_.end();
        alignments_.find(events);
        cycles_.find(events);
        for (std::size_t i = 0; i < sky_.heavens.bodies.size(); ++i) {
            if (track_.is_lost(i))
                events.push_back(sky_.event(track_.start(), SkyEventType::impact, i));
        }
        return true;
    }

private:
    SkyTrack track_;
    EventSky sky_;
    double time_;
    AlignmentFinder alignments_{sky_};
    CycleFinder cycles_{sky_};
};

}  // namespace nebula
