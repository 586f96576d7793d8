#pragma once

#include "core/byte_cache.h"
#include "planet/geography/detail/valleys.h"
#include "planet/geography/inland_water.h"

namespace nebula {

/// A river from one node to the next. Lengths are in radians, and heights in meters.
struct Reach {
    Node from = 0;
    Node to = 0;
    Vec3f start{0};
    Vec3f along{0};  ///< A unit vector, as is the next.
    Vec3f aside{0};
    float length = 0;
    float start_level = 0;
    float end_level = 0;
    float start_half_width = 0;
    float end_half_width = 0;
    StreamBend bend;
    float depth = 0;

    bool in_lake = false;  ///< It is only a channel through the shallows, to the outlet.
    float bends = 0;       ///< How many meanders, to either side.
    float swing = 0;       ///< How far they reach.
    float plain = 0;       ///< The half width of its floodplain.
    float fill = 0;        ///< How deeply mud has buried the foot of the valley's sides.
    float influence = 0;   ///< Beyond this it changes nothing.

    /// A point on the middle of the river, a share of the way along.
    Vec3f middle_at(float share) const;
    /// Adds those at several shares to a list, in far less time for each.
    void add_middles(std::span<const float> shares, std::vector<Vec3f>& places) const;
};

/// The rivers in their full detail: channels, meanders and floodplains.
class RiverCourses {
public:
    /// Rivers begin where `least_discharge` flows. `key` covers all of these, for a cache that may
    /// be null.
    RiverCourses(const WorldGrid& grid, const World& world, const Valleys& valleys,
                 float least_discharge, float widening, ByteCache* cache, std::uint64_t key);

    /// In the order of the nodes that they leave, and then the arms of deltas.
    const std::vector<Reach>& reaches() const { return reaches_; }

    /// That which leaves a node, or null.
    const Reach* reach_from(Node node) const;

    struct Shaped {
        float height = 0;  ///< In meters, as is the water's level.
        InlandWater water;
        float untouched = 1;  ///< 0 on a floodplain, and 1 well away from it.
    };
    bool has_any(Node node) const { return firsts_[node] != firsts_[node + 1]; }
    /// For a place on the grid, whose triangle has `node` as its nearest corner. `freedom` and
    /// `roughness` are as for the Valleys.
    Shaped shape(const Vec3f& place, Node node, float height, float freedom, float roughness) const;

private:
    void make_reaches(const WorldGrid& grid, const World& world, const Valleys& valleys,
                      float least_discharge, float widening);
    void index_reaches(const WorldGrid& grid);

    float sea_level_;
    std::vector<Reach> reaches_;
    std::vector<std::uint32_t> firsts_;  ///< For each node, where its part of nearby_ begins.
    std::vector<std::uint32_t> nearby_;
};

}  // namespace nebula
