#pragma once

#include <span>

#include "planet/planet.h"
#include "population/groups.h"
#include "population/prop.h"
#include "population/zones.h"

namespace nebula {

/// In the order that a place meets them. Biomes and clumps count as zone.
enum class SiteTest : std::uint8_t { height, zone, shore, slope, overlap, passed };

/// Draws an element's candidates, and puts them to every test but that of overlap. All of it is a
/// function of the candidate's number, and part of format 1.
class SiteTests {
public:
    /// All must outlive it.
    SiteTests(const Planet& planet, const Zones& zones, const Group& group, std::size_t element);

    /// Candidates `first` on, with the first test that each fails.
    void examine(std::uint64_t first, std::span<Prop> props, std::span<SiteTest> verdicts) const;

private:
    struct Batch;
    Prop candidate(std::uint64_t number) const;
    void test_height(Batch& batch) const;
    void test_zone(Batch& batch) const;
    void test_surroundings(Batch& batch) const;
    void test_biome(Batch& batch) const;

    const Planet& planet_;
    const Zones& zones_;
    const Group& group_;
    const ElementSettings& element_;
    std::vector<Vec2f> rim_;
    std::vector<Vec2f> disc_;  ///< For a closer look, near the shore.
    std::uint64_t seed_ = 0;
    SignedNoise clumps_;
    float clump_edge_ = 0;
};

}  // namespace nebula
