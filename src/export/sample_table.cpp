#include "export/sample_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bake/place_facts.h"
#include "core/errors.h"

namespace nebula {
namespace {

std::string climate_cell(SampleColumn column, const PlaceFacts& facts, std::size_t place) {
    const ClimateYear year = facts.year(place);
    if (column == SampleColumn::koppen) return std::string(facts.koppen(place, year));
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
                                      const PlaceFacts& facts) {
    std::vector<std::string> cells(facts.ground().heights.size());
    if (column >= SampleColumn::koppen) {
        if (!planet.shape().climate()) throw InputError(std::string(no_climate));
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = climate_cell(column, facts, i);
    } else if (column == SampleColumn::water) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (const auto water = facts.water(i))
                cells[i] = fmt::format("{}", planet.settings().radius * (1.0 + water->height));
        }
    } else if (column == SampleColumn::slope) {
        std::ranges::transform(facts.slopes(), cells.begin(),
                               [](float slope) { return fmt::format("{:.3f}", slope); });
    } else if (column == SampleColumn::biome) {
        std::ranges::transform(facts.biomes(), cells.begin(), [](Biome biome) {
            return biome_names.at(static_cast<std::size_t>(biome));
        });
    } else {
        std::ranges::transform(facts.plates(), cells.begin(),
                               [](std::size_t plate) { return std::to_string(plate); });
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
    const PlaceFacts facts(planet, directions);
    const GroundSamples& ground = facts.ground();
    std::string text = "x,y,z,ground,surface";
    std::vector<std::vector<std::string>> more;
    for (const SampleColumn column : columns) {
        text += sample_heading(column);
        more.push_back(sample_cells(column, planet, facts));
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
