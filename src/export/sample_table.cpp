#include "export/sample_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/errors.h"
#include "core/math/places.h"
#include "planet/geography/geography.h"

namespace nebula {
namespace {

std::string climate_cell(SampleColumn column, const Shape& shape, const Vec3f& direction,
                         float ground) {
    const ClimateYear year =
        shape.climate()->year_at(place_of_direction(direction), shape.altitude(ground));
    if (column == SampleColumn::koppen)
        return shape.is_sea(ground) ? "" : std::string(koppen_class(year, direction.z > 0).code);
    if (column == SampleColumn::temperature) return fmt::format("{:.2f}", year.temperature());
    if (column == SampleColumn::precipitation) return fmt::format("{:.1f}", year.rain());
    return fmt::format("{:.2f},{:.2f}", fmt::join(year.temperatures, ","),
                       fmt::join(year.rains, ","));
}

std::string sample_heading(SampleColumn column) {
    if (column != SampleColumn::monthly)
        return ',' + sample_column_names()[static_cast<std::size_t>(column)];
    std::string heading;
    for (std::size_t i = 0; i < 2 * month_count; ++i)
        heading += fmt::format(",{}_{}", i < month_count ? "temperature" : "precipitation",
                               i % month_count + 1);
    return heading;
}

/// For each place, its cell or cells.
std::vector<std::string> sample_cells(SampleColumn column, const Planet& planet,
                                      std::span<const Vec3> exact, const GroundSamples& ground) {
    const Shape& shape = planet.shape();
    const std::vector<Vec3f> directions(exact.begin(), exact.end());
    std::vector<std::string> cells(directions.size());
    if (column >= SampleColumn::koppen) {
        if (!shape.climate()) throw InputError(std::string(no_climate));
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = climate_cell(column, shape, directions[i], ground.heights[i]);
    } else if (column == SampleColumn::water) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const float surface = shape.surface(ground.heights[i], ground.water_at(i));
            if (surface > ground.heights[i] || shape.is_sea(surface))
                cells[i] = fmt::format("{}", planet.settings().radius * (1.0 + surface));
        }
    } else if (column == SampleColumn::slope) {
        std::vector<Vec3f> normals(cells.size());
        shape.local_normals(exact, normals);
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = fmt::format("{:.3f}", slope_of(normals[i], directions[i]));
    } else if (column == SampleColumn::biome) {
        const std::vector<Material> materials = planet.materials(exact, ground, Sea::filled, 0);
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = biome_names.at(static_cast<std::size_t>(materials[i].biome));
    } else if (const Geography* geography = shape.geography();
               geography != nullptr && geography->has_plates()) {
        const auto spots = geography->spots_at(directions);
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = std::to_string(geography->plate_at(spots[i]) + 1);
    }
    return cells;
}

}  // namespace

std::vector<std::string> sample_column_names() {
    return {"water",  "slope",       "plate",         "biome",
            "koppen", "temperature", "precipitation", "monthly"};
}

std::string sample_table(const Planet& planet, std::span<const Vec3> directions,
                         std::span<const SampleColumn> columns) {
    const GroundSamples ground(planet.shape(), directions);
    std::string text = "x,y,z,ground,surface";
    std::vector<std::vector<std::string>> more;
    for (const SampleColumn column : columns) {
        text += sample_heading(column);
        more.push_back(sample_cells(column, planet, directions, ground));
    }
    const auto distance = [&](double height) { return planet.settings().radius * (1 + height); };
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3& d = directions[i];
        fmt::format_to(std::back_inserter(text), "\n{},{},{},{},{}", d.x, d.y, d.z,
                       distance(ground.heights[i]),
                       distance(planet.shape().surface(ground.heights[i], ground.water_at(i))));
        for (const std::vector<std::string>& cells : more) text += ',' + cells[i];
    }
    return text + '\n';
}

}  // namespace nebula
