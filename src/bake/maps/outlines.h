#pragma once

#include "bake/maps/contours.h"
#include "planet/shape/shape.h"

namespace nebula {

/// A planet's coasts, lakes, rivers and plates as lines. Points are longitudes and latitudes, and
/// polygons are cut along longitude 180.

struct RiverLine {
    std::vector<Vec3f> points;  ///< Directions on the middle of the river, from its source down.
    std::vector<float> discharges;   ///< At each point, in m³/s, on an Earth-sized world.
    std::vector<bool> crosses_lake;  ///< From each point to the next.
    std::optional<std::size_t> flows_into;
    double basin_km2 = 0;  ///< These two are at its end, for the planet's own size.
    double discharge = 0;
};

struct LakeOutline {
    std::vector<Polygon> polygons;
    float level = 0;  ///< As a height.
    bool has_outlet = false;
};

/// The largest first. Each of these is empty for a planet that has none.
std::vector<RiverLine> river_lines(const Shape& shape, const Progress& progress = {});
std::vector<LakeOutline> lake_outlines(const Shape& shape, const Progress& progress = {});

/// How many lake_outlines() there are, in a small part of the time.
std::size_t lake_count(const Shape& shape);

/// From samples an eighth of a degree apart.
std::vector<Polygon> land_outlines(const Shape& shape, const Progress& progress = {});

/// By the plates' numbers.
std::vector<std::vector<Polygon>> plate_outlines(const Shape& shape, const Progress& progress = {});

/// In longitudes and latitudes, in parts that do not cross longitude 180.
std::vector<Line> cut_at_date_line(std::span<const Vec3f> directions);

/// On a sphere of radius 1.
double area_of(const Polygon& polygon);
double length_of(std::span<const Vec3f> directions);

}  // namespace nebula
