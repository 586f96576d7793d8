#pragma once

#include <span>

#include "gravity/integrators/swarm_leapfrog.h"
#include "simulation/model/system.h"

namespace nebula {

/// For every pair with a grain in it.
Crowding crowding_of_grains(const System& system);

/// Who the grains of a SwarmLeapfrog are, and what they do to each other at the end of its steps.
/// They come swarm by swarm.
class GrainRows {
public:
    struct Tag {
        std::uint32_t swarm = 0;
        std::uint32_t number = 0;
        double mass = 0;  ///< 0 for one that has just gone.
        double radius = 0;
    };

    GrainRows() = default;
    explicit GrainRows(const System& system);

    /// From the states that the system has for them.
    static SwarmLeapfrog start(const System& system, const Gravity& gravity, const Motion& rows);

    std::span<const Tag> tags() const { return tags_; }
    std::size_t swarm_count() const { return swarm_count_; }

    /// Each swarm's, at a time within the step.
    std::vector<std::shared_ptr<const GrainList>> lists(const SwarmLeapfrog& motion,
                                                        const Step& step, double time) const;

    /// Bounces and merges those that touch. Returns the energy that this has taken.
    double settle(const System& system, double duration, SwarmLeapfrog& motion);

    void remove(std::size_t grain) { tags_[grain].mass = 0; }
    /// Drops the rows of those that have gone.
    void close_ranks(SwarmLeapfrog& motion);

private:
    double bounce(const System& system,
                  std::span<const std::pair<std::uint32_t, std::uint32_t>> pairs, double duration,
                  SwarmLeapfrog::Grains& grains) const;
    double merge(const System& system, std::size_t a, std::size_t b, SwarmLeapfrog& motion);

    std::vector<Tag> tags_;
    std::size_t swarm_count_ = 0;
};

/// The energy of the motion of two points about each other, which is lost when they become one.
double energy_of_pair(double mass, double other_mass, const State& relative, double g,
                      double softening);

}  // namespace nebula
