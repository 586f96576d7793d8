#pragma once

#include <span>

#include "planet/shape/cap_index.h"
#include "population/groups.h"
#include "population/prop.h"

namespace nebula {

/// The endless list of places at which an element is tried. Each is a function of its number, and
/// part of format 1.
struct Candidates {
    const Group& group;
    const ElementSettings& element;
    std::uint64_t seed = 0;
    float top = 0;                ///< The height that altitudes count from.
    std::span<const Cap> within;  ///< If there are any, all are in these.

    /// At its group's altitude; the caller sets those on the surface down.
    Prop operator[](std::uint64_t number) const;

    /// For the candidates from `first` on. Most are refused for their direction alone.
    void find_directions(std::uint64_t first, std::span<Vec3f> directions) const;
};

}  // namespace nebula
