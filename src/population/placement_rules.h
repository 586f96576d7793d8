#pragma once

#include <array>
#include <vector>

#include "planet/features/mask.h"
#include "planet/planet.h"
#include "population/candidates.h"
#include "population/footprints.h"
#include "population/zones.h"

namespace nebula {

/// In the order that they are blamed in. Biomes, masks and clumps count as zone.
enum class PlacementRule : std::uint8_t { height, zone, shore, slope, overlap, passed };

/// How many places failed each test before any other, and last, how many passed.
using Tally = std::array<std::uint64_t, static_cast<std::size_t>(PlacementRule::passed) + 1>;

/// A group's rules for where things may stand. They are part of format 1.
class PlacementRules {
public:
    /// All must outlive it.
    PlacementRules(const Planet& planet, const Zones& zones, const Group& group);

    Candidates candidates(std::size_t element) const;

    /// Those of some candidates that pass every test, in order. They may overlap each other.
    std::vector<Prop> passing(const Candidates& candidates, std::uint64_t first, std::size_t count,
                              const Footprints& taken) const;

    /// For the first `count` candidates, on an empty planet.
    Tally tally(const Candidates& candidates, std::size_t count) const;

private:
    struct Batch;
    void test_height(Batch& batch) const;
    void test_zone(Batch& batch) const;
    void test_masks(Batch& batch) const;
    void test_vegetation(Batch& batch) const;
    void test_biome(Batch& batch) const;
    void test_banks(Batch& batch) const;
    void test_surroundings(Batch& batch) const;
    Prop prop_at(const Batch& batch, std::size_t place) const;
    std::vector<Prop> props_of(const Batch& batch) const;

    const Planet& planet_;
    const Zones& zones_;
    const Group& group_;
    Mask mask_;

    std::vector<Vec2f> rim_;
    std::vector<Vec2f> disc_;  ///< For a closer look, near the shore.
    std::uint64_t seed_ = 0;
    SignedNoise clumps_;
    float clump_edge_ = 0;
};

}  // namespace nebula
