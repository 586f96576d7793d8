#pragma once

#include <vector>

#include "population/prop.h"

namespace nebula {

/// The room that props have taken, on a grid of latitude and longitude. The grid only speeds the
/// search, and changes no answer.
class Footprints {
public:
    /// About how many there will be, and a distance from the center that none is under.
    Footprints(std::size_t expected, double lowest);

    /// Whether it overlaps none that is there. Those on the surface are discs, compared as if both
    /// were at the lower one's height; those that fly are balls.
    bool has_room(const Prop& prop, bool flies) const;

    /// Adds it if it has room.
    bool try_add(const Prop& prop, bool flies);

private:
    struct Entry {
        Vec3f direction;
        float height;
        float radius;
        bool flies;
        std::int32_t next;  ///< In the same cell, or -1.
    };

    /// Calls test(cell) for the cells that it touches, until one fails.
    template <class Test>
    bool all_cells(const Prop& prop, const Test& test) const;

    double lowest_;
    std::vector<std::size_t> row_starts_;
    std::vector<std::int32_t> heads_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> firsts_;  ///< Of each prop's entries.
};

}  // namespace nebula
