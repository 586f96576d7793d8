#pragma once

#include <functional>
#include <optional>

#include "core/byte_cache.h"
#include "planet/geography/detail/ground_warp.h"
#include "planet/geography/detail/river_courses.h"
#include "planet/geography/detail/valleys.h"
#include "planet/settings/planet_settings.h"
#include "planet/shape/height_map.h"

namespace nebula {

/// A planet's continents, valleys, rivers and lakes, as a function of direction. They are worked
/// out once on a grid, and all that is finer follows from that for each place by itself. Heights
/// are fractions of the radius. It is immutable.
class Geography {
public:
    /// Gives the heights of the planet's own layers.
    using Layers = std::function<void(std::span<const Vec3f> directions, std::span<float> heights)>;

    /// `layers` is empty if there are none, and `features` and `cache` may be null. `foundation` is
    /// the features' foundation_print().
    Geography(const PlanetSettings& planet, const Layers& layers, const Features* features,
              std::uint64_t foundation, ByteCache* cache, const Progress& progress);

    Geography(const Geography&) = delete;
    Geography& operator=(const Geography&) = delete;

    /// `heights` are those of the layers, or 0, and become the ground's. `water` may be empty.
    /// Firm features are left out, to be laid on in full detail. They must then leave the ground
    /// above `floors`, or a lake would leak.
    void sample(const PointBatch& points, std::span<float> heights, std::span<InlandWater> water,
                FloatBatch* floors = nullptr) const;
    bool has_firm_features() const { return !world_.firm_rises.empty(); }

    /// The same at survey_directions().
    void survey(std::vector<float>& heights, ByteCache* cache, const Progress& progress) const;

    std::optional<float> sea_level() const;

    /// For each direction, where it is among the grid's nodes.
    std::vector<WorldGrid::Spot> spots_at(std::span<const Vec3f> directions) const;

    /// How much of a spot is on a plate, which is above a half within its borders. There must be
    /// plates.
    float plate_share(const WorldGrid::Spot& spot, std::uint8_t plate) const;
    std::uint8_t plate_at(const WorldGrid::Spot& spot) const;
    bool has_plates() const { return !world_.plates.empty(); }

    /// Where places on the grid are on the planet.
    std::vector<Vec3f> directions_of(std::span<const Vec3f> places) const {
        return warp_.to_planet(places, 14);
    }

    const WorldGrid& grid() const { return grid_; }
    const World& world() const { return world_; }
    const RiverCourses& courses() const { return *courses_; }
    const WorldScale& scale() const { return scale_; }
    /// From the world's meters to a fraction of the radius.
    float height_of(float meters) const { return meters * per_meter_; }
    /// In m³/s on an Earth-sized world. Less makes no river.
    float least_discharge() const { return least_discharge_; }

private:
    WorldRecipe make_recipe(const PlanetSettings& planet, const Layers& layers);
    void find_shore_levels();
    float floor_at(const WorldGrid::Spot& spot) const;
    float image_height(const Vec3f& direction) const {
        return image_low_ + image_span_ * (*image_)(direction);
    }

    /// Smaller worlds are made about as quickly as they are read.
    bool is_worth_caching() const { return grid_.resolution() >= 100; }

    std::uint64_t seed_;
    std::uint64_t key_ = 0;  ///< Covers the world and its detail.
    WorldScale scale_;
    float per_meter_;
    float least_discharge_;
    WorldGrid grid_;
    GroundWarp warp_;
    std::vector<Octave> roughness_;
    std::optional<HeightMap> image_;
    float image_low_ = 0;
    float image_span_ = 0;

    /// At each node, what the image and the layers gave. What they add between the nodes is put
    /// back on. Empty with neither.
    std::vector<float> given_;
    std::vector<float> shore_levels_;  ///< It is not let below these, or a lake would leak.

    World world_;

    std::optional<Valleys> valleys_;
    std::optional<RiverCourses> courses_;
};

}  // namespace nebula
