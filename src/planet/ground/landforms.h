#pragma once

#include <span>

#include "planet/ground/exact_noise.h"
#include "planet/ground/lie.h"
#include "planet/settings/ground_settings.h"

namespace nebula {

/// A batch of places, and what the broad ground is like there. Lengths are in meters.
struct Setting {
    ExactBatch places;
    PointBatch up;
    PointBatch uphill;    ///< Its length is the slope's tangent.
    FloatBatch height{};  ///< Above the radius.
    FloatBatch relief{};  ///< Like the slope, but it does not vanish on a crest.
    FloatBatch dryness{};
    FloatBatch to_bank{};
};

/// The hills, gullies, cliffs, dunes and craters of a [ground]. They are part of format 1.
class Landforms {
public:
    Landforms(const GroundSettings& settings, std::uint64_t seed, double radius);

    /// Whether any of them shows in samples so many meters apart.
    bool show_at(double footprint) const { return footprint < 0.6 * widest_; }

    /// The width of the largest hills, which a small planet limits.
    double size() const { return size_; }

    /// The meters that they add. Fills in each lie's landforms. What is too fine for the footprint
    /// is left out.
    FloatBatch rise(const Setting& setting, double footprint, std::span<Lie> lies) const;

    /// Fills in each lie's two noises, and its town.
    void mottle(const Setting& setting, double footprint, std::span<Lie> lies) const;

    /// From -1 to 1 or a little more, in bends some meters long.
    FloatBatch wobble(const ExactBatch& places) const;

private:
    struct Work;
    void cut_gullies(Work& work) const;
    void add_bumps(Work& work, std::span<const NoiseLattice> ladder) const;
    void break_cliffs(Work& work) const;
    void heap_dunes(Work& work) const;
    void dig_craters(Work& work) const;

    GroundSettings settings_;
    double size_;
    double widest_;
    std::vector<NoiseLattice> hardness_;
    std::vector<NoiseLattice> gullies_;
    std::vector<NoiseLattice> bumps_;
    std::vector<NoiseLattice> ledges_;
    std::vector<NoiseLattice> dunes_;
    std::vector<NoiseLattice> dune_fields_;
    std::vector<NoiseLattice> craters_;
    std::vector<NoiseLattice> patches_;
    std::vector<NoiseLattice> mottles_;
    std::vector<NoiseLattice> towns_;
    NoiseLattice wobble_;
};

}  // namespace nebula
