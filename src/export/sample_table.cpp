#include "export/sample_table.h"

#include <fmt/format.h>

#include "planet/geography/geography.h"

namespace nebula {
namespace {

/// For each place, its cell or cells.
std::vector<std::string> sample_cells(SampleColumn column, const Planet& planet,
                                      std::span<const Vec3f> directions,
                                      const GroundSamples& ground) {
    const Shape& shape = planet.shape();
    std::vector<std::string> cells(directions.size());
    if (column == SampleColumn::water) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const float surface = shape.surface(ground.heights[i], ground.water_at(i));
            if (surface > ground.heights[i] || shape.is_sea(surface))
                cells[i] = fmt::format("{}", planet.settings().radius * (1.0 + surface));
        }
    } else if (column == SampleColumn::slope) {
        std::vector<Vec3f> normals(cells.size());
        shape.normals(directions, ground.heights, normals, Shape::shortest_baseline);
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = fmt::format("{:.3f}", slope_of(normals[i], directions[i]));
    } else if (column == SampleColumn::biome) {
        const std::vector<Biome> biomes = planet.biomes(directions, ground.heights);
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = biome_names.at(static_cast<std::size_t>(biomes[i]));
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
    return {"water", "slope", "plate", "biome"};
}

std::string sample_table(const Planet& planet, std::span<const Vec3> directions,
                         std::span<const SampleColumn> columns) {
    const std::vector<Vec3f> narrowed(directions.begin(), directions.end());
    const GroundSamples ground(planet.shape(), narrowed);
    std::string text = "x,y,z,ground,surface";
    std::vector<std::vector<std::string>> more;
    for (const SampleColumn column : columns) {
        text += ',' + sample_column_names()[static_cast<std::size_t>(column)];
        more.push_back(sample_cells(column, planet, narrowed, ground));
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
