#include "export/tables.h"

#include <iterator>

#include <fmt/format.h>

#include "scene/csv_table.h"

namespace nebula {

void append_state_row(std::string& text, double time, const Body& body, const State& origin) {
    const auto [p, v] = body.state - origin;
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{}\n", time,
                   csv_text_cell(body.name), body.gm, body.radius, p.x, p.y, p.z, v.x, v.y, v.z);
}

std::string sample_table(const Planet& planet, std::span<const Vec3> directions) {
    const std::vector<Vec3f> narrowed(directions.begin(), directions.end());
    std::vector<float> heights(directions.size());
    planet.ground(narrowed, heights);
    const auto distance = [&](double height) { return planet.settings().radius * (1 + height); };
    std::string text = "x,y,z,ground,surface\n";
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3& d = directions[i];
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{}\n", d.x, d.y, d.z,
                       distance(heights[i]), distance(planet.surface(heights[i])));
    }
    return text;
}

}  // namespace nebula
