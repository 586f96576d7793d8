#pragma once

#include <vector>

#include "core/math/hash.h"
#include "noise/signed_noise.h"

namespace nebula {

/// How one plate stands to a place.
struct PlateContact {
    std::uint8_t plate = 0;
    float away = 0;         ///< From the place to the plate, in km; 0 for the plate that it is on.
    Vec3f middle{0};        ///< Of the part of the plate that is nearest.
    float continental = 0;  ///< How much of that part is a continent, from 0 to 1.
};

/// The plates at a batch of places.
struct PlateBatch {
    std::vector<FloatBatch> distances;  ///< By plate.
    std::vector<std::array<FloatBatch, 4>>
        parts;          ///< By plate: the middle, and how continental it is.
    FloatBatch inland;  ///< From the edge of the continental crust, in km; negative outside it.

    /// The plate that the place is on comes first, and the others by their distance.
    void list(std::size_t place, std::vector<PlateContact>& contacts) const;
};

/// A planet's rigid plates and the continents that ride on them, as a function of direction. Both
/// are made of the same few cells, so that many coasts follow a plate's edge.
class Plates {
public:
    Plates(std::uint64_t seed, std::size_t plate_count, std::size_t continent_count);

    std::size_t count() const { return spins_.size(); }
    void find(const PointBatch& places, PlateBatch& found) const;

    /// In cm a year.
    Vec3f velocity(std::size_t plate, const Vec3f& place) const {
        return cross(spins_[plate], place);
    }
    /// From 0 to 1. Of two plates of one kind of crust, the lighter stays on top.
    float lightness(std::size_t plate) const { return lightness_[plate]; }

private:
    struct Cell {
        Vec3f center{0};
        std::vector<std::size_t> neighbors;
        std::size_t plate = SIZE_MAX;
        std::size_t continent = SIZE_MAX;
    };
    void scatter_cells(Random random);
    std::size_t loneliest_cell(Random& random, std::size_t Cell::* owner, int tries) const;
    void grow_plates(Random random, std::size_t count);
    void grow_continents(Random random, std::size_t count);

    std::vector<Cell> cells_;
    std::vector<Vec3f> spins_;
    std::vector<float> lightness_;
    std::array<SignedNoise, 3> bends_;
};

/// Evenly over the sphere.
Vec3f random_direction(Random& random);

}  // namespace nebula
