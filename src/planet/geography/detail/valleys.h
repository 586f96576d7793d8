#pragma once

#include "noise/points.h"
#include "planet/geography/detail/stream_bends.h"
#include "planet/geography/detail/valley_pattern.h"

namespace nebula {

/// The valleys that are finer than the grid.
///
/// Each edge that water runs along is the stream of a ValleyPattern, and the ground is the lowest
/// of the patterns that reach it. So every slope leads down to a stream, and where two patterns
/// meet there is a sharp divide. Nothing is worked out beforehand for any one place.
class Valleys {
public:
    /// The grid must outlive it. `exaggeration` is that of the heights, against the Earth's.
    Valleys(const WorldGrid& grid, const World& world, float exaggeration);

    /// In meters, for places on the grid and their triangles. `roughness` is noise from 0 to 1.
    void find_heights(const PointBatch& places, std::span<const WorldGrid::Spot> spots,
                      const FloatBatch& roughness, FloatBatch& heights) const;

    /// From 0 on a lake and its shore, where nothing may lower the ground or it would leak, to 1
    /// away from them.
    float freedom(const WorldGrid::Spot& spot) const;

    const StreamBend& bend(Node node) const { return corners_[node].bend; }

private:
    struct Site;
    struct SiteLanes;
    struct Streams;
    struct Candidate;
    struct alignas(32) Corner {
        float height = 0;
        float relief = 0;         ///< How high a pattern's ridges stand.
        std::uint8_t joined = 0;  ///< A bit for each neighbor that a stream joins it to,
        std::uint8_t leaves = 0;  ///< and for the one that it flows to.
        bool by_lake = false;
        StreamBend bend;
    };
    void list_streams(const WorldGrid::Spot& spot, Streams& streams) const;
    void fetch_early(const WorldGrid::Spot& spot) const;
    std::size_t add_candidates(const Vec3f& place, const WorldGrid::Spot& spot, float base,
                               float relief, const Streams& s, Candidate* candidates) const;
    float least_rise(std::span<const Candidate> candidates) const;
    static Lanes least_rises(const SiteLanes& sites, const Streams& streams);

    const WorldGrid& grid_;

    bool fine_;  ///< Otherwise each stream has only gullies, which suits a small world.
    std::vector<Corner> corners_;
};

}  // namespace nebula
