#pragma once

#include <memory>
#include <optional>

#include "core/fields/fields.h"
#include "planet/settings/bitmap.h"

namespace nebula {

/// The [geography] table of a planet file. The defaults here are part of format 1; the help text
/// for each member is in its field table.
struct GeographySettings {
    double land = 0.3;
    std::int64_t continents = 5;
    double mountains = 1;
    double age = 0.4;
    double rivers = 0.5;
    double rain = 1;
    double river_width = 1;
    std::int64_t plates = 18;
    std::int64_t seed = 0;
    bool sea = true;
    std::optional<double> erosion;
    std::optional<std::string> image;
    std::optional<double> lowest;
    std::optional<double> highest;
    std::int64_t resolution = 256;

    std::shared_ptr<const Bitmap> loaded_image;  ///< Filled in by whoever opens the file.

    double erosion_in_effect() const { return erosion.value_or(image ? 0 : 1); }

    /// The meters at a value of 0 in the image, and at 1.
    std::pair<double, double> image_range() const;
};

/// It has the same coasts and ranges, and is made about ten times as fast.
inline constexpr std::int64_t draft_resolution = 62;

const Table& geography_table();

void check_geography(const GeographySettings& geography, std::vector<Conflict>& conflicts);

/// A geography is worked out for a world of the Earth's size. This fits it to a planet's radius.
struct WorldScale {
    explicit WorldScale(double radius);

    static constexpr double earth_radius = 6371000;

    /// The radius that heights in meters are a fraction of. On a small world it is more than the
    /// true one, or mountains would dwarf it.
    double height_radius;
    double river_widening;  ///< So that a small world's rivers can be seen.
    double area_ratio;  ///< To the Earth's, for basins and discharges. A small world counts as an
                        ///< Earth.

    bool operator==(const WorldScale&) const = default;
};

}  // namespace nebula
