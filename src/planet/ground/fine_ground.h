#pragma once

#include "planet/ground/landforms.h"
#include "planet/shape/shape.h"

namespace nebula {

/// The ground of a planet with a [ground] table: its broad shape made smooth between the nodes of
/// a lattice, with landforms on top. It takes directions in double precision. It is immutable.
class FineGround {
public:
    FineGround(const GroundSettings& settings, std::int64_t planet_seed, double radius);

    /// `shape` gives the broad ground. `footprint` is the radians between samples, or 0 for all
    /// detail. All of `found` but its heights may be empty.
    void sample(const Shape& shape, std::span<const Vec3> directions, double footprint,
                const GroundSpans& found) const;

    /// The radians between the places where the broad ground is found, on a planet of this radius.
    static double node_spacing(double radius);

    const GroundSettings& settings() const { return settings_; }

    /// In meters. It stays that of the planet's file where a system gives the body another.
    double radius() const { return radius_; }

private:
    struct Broad;
    void find_heights(const Shape& shape, std::span<const Vec3> directions, Broad& broad) const;
    void find_slopes(const Shape& shape, std::span<const Vec3> directions, Broad& broad) const;
    void finish_batch(const Shape& shape, std::span<const Vec3> directions, double footprint,
                      std::size_t first, bool mottled, Broad& broad) const;
    static void lay_features(const Features& features, std::span<const Vec3> directions,
                             std::size_t first, Broad& broad);
    double shape_bank(double height, float wobble, double still_level, InlandWater& water) const;

    GroundSettings settings_;
    double radius_;
    Landforms landforms_;
    int height_level_;  ///< Of the lattice for heights,
    int slope_level_;   ///< and of the wider one for the slopes that landforms follow.
};

}  // namespace nebula
