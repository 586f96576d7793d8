#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <sstream>

#include "bake/maps/outlines.h"
#include "bake/mesh/cube_sphere.h"
#include "core/files.h"
#include "core/math/places.h"
#include "geography/worlds.h"
#include "planet/geography/water/river_network.h"
#include "planet/shape/survey.h"
#include "presets/presets.h"

namespace nebula::test {
namespace {

using Measures = std::map<std::string, double>;

/// Of the best line through the logarithms.
double power_of(const std::vector<Vec2>& points) {
    Vec2 mean(0);
    for (const Vec2& point : points)
        mean += Vec2(std::log(point.x), std::log(point.y)) / static_cast<double>(points.size());
    Vec2 sums(0);
    for (const Vec2& point : points)
        sums += (std::log(point.x) - mean.x) * (Vec2(std::log(point.x), std::log(point.y)) - mean);
    return sums.y / sums.x;
}

void measure_heights(const Shape& shape, Measures& found) {
    const GroundSamples ground(shape, survey_directions());
    std::map<double, int> counts;
    double land = 0;
    for (std::size_t i = 0; i < ground.heights.size(); ++i) {
        const double km = meters(ground.heights[i]) / 1000;
        ++counts[(std::floor(km / 0.25) + 0.5) * 0.25];
        found["slope, % of all"] += km < -0.5 && km > -2.5 ? 100.0 / 65536 : 0;
        if (km <= 0) continue;
        ++land;
        found["mean land, m"] += 1000 * km;
        found["above 2 km, %"] += km > 2 ? 100 : 0;
        found["lakes, %"] += 100 * ground.water[i].lake_share(ground.heights[i], 0);
    }
    for (const char* name : {"mean land, m", "above 2 km, %", "lakes, %"}) found[name] /= land;
    const auto mode = [](auto first, auto end) {
        return std::max_element(first, end, [](auto a, auto b) { return a.second < b.second; })
            ->first;
    };
    found["deep mode, km"] = mode(counts.begin(), counts.lower_bound(-1));
    found["high mode, km"] = mode(counts.lower_bound(-1), counts.end());
}

/// From how often land and sea alternate between places 52 to 830 km apart, which gives the length
/// of the coast by that ruler.
double coast_dimension(const Shape& shape) {
    constexpr std::size_t side = 385;
    std::vector<Vec2> counts{{2, 0}, {4, 0}, {8, 0}, {16, 0}, {32, 0}};
    std::vector<Vec3f> directions(side * side);
    std::vector<float> heights(side * side);
    for (std::size_t face = 0; face < face_count; ++face) {
        for (std::size_t i = 0; i < directions.size(); ++i)
            directions[i] = face_direction(face, grid_place(i % side, i / side, side));
        shape.ground(directions, heights);
        const float* const at = heights.data();
        for (Vec2& count : counts) {
            const auto step = static_cast<std::size_t>(count.x);
            for (std::size_t row = 0; row + step < side; row += step) {
                for (std::size_t i = row * side; i + step < (row + 1) * side; i += step)
                    count.y += ((at[i] > 0) != (at[i + step] > 0) ? 1 : 0) +
                               ((at[i] > 0) != (at[i + step * side] > 0) ? 1 : 0);
            }
        }
    }
    return -power_of(counts);
}

void measure_plates(const Geography& geography, Measures& found) {
    std::vector<double> shares(64);
    for (const auto& spot : geography.spots_at(survey_directions()))
        shares[geography.plate_at(spot)] += 100.0 / 65536;
    std::ranges::sort(shares, std::greater());
    found["plates over 1%"] =
        static_cast<double>(std::ranges::count_if(shares, [](double share) { return share > 1; }));
    found["largest plate, %"] = shares[0];
    found["seven plates, %"] = std::accumulate(shares.begin(), shares.begin() + 7, 0.0);
}

void measure_drainage(const Geography& geography, Measures& found) {
    const World& world = geography.world();
    const Waters& waters = world.waters;
    std::vector<Node> land;
    for (Node node = 0; node < world.heights.size(); ++node) {
        if (world.heights[node] > 0) land.push_back(node);
    }
    // Each after all that drain into it.
    std::ranges::sort(land, {}, [&](Node node) { return waters.basins_km2[node]; });
    struct Upstream {
        double longest = 0;
        int order = 0;  ///< Strahler's, of its greatest donors.
        int donors = 0;
        double run = 0;  ///< Since that order began.
    };
    std::vector<Upstream> above(world.heights.size());
    std::array<Vec3, 12> by_order{};  // Counts, lengths and areas.
    std::vector<Vec2> hack;
    std::vector<double> basins;
    double closed = 0;
    const auto order_of = [&](Node node) {
        return above[node].order + (above[node].donors == 1 ? 0 : 1);
    };
    for (const Node node : land) {
        const Node next = waters.receivers[node];
        const double step = next == no_node ? 0 : geography.grid().distance_km(node, next);
        Upstream& own = above[node];
        own.run = (own.donors == 1 ? own.run : 0) + step;
        if (next == no_node || world.heights[next] <= 0) {
            basins.push_back(waters.basins_km2[node]);
            closed += next == no_node ? basins.back() : 0;
            if (basins.back() > 20000) hack.emplace_back(basins.back(), own.longest + step);
            continue;
        }
        Upstream& below = above[next];
        below.longest = std::max(below.longest, own.longest + step);
        if (order_of(node) == below.order) ++below.donors;
        if (order_of(node) > below.order) below = {below.longest, order_of(node), 1, own.run};
    }
    // Horton's ratios are those of whole river systems, so small coastal basins are left out.
    const std::vector<Node> ends = basin_ends(waters, world.heights, 0);
    for (const Node node : land) {
        const Node next = waters.receivers[node];
        if (order_of(ends[node]) < 5) continue;
        if (next == no_node || world.heights[next] <= 0 || order_of(next) != order_of(node))
            by_order.at(static_cast<std::size_t>(order_of(node))) +=
                Vec3(1, above[node].run, waters.basins_km2[node]);
    }
    const Vec3 low = by_order[1];
    const Vec3 high = by_order[5];
    found["bifurcation ratio"] = std::pow(low.x / high.x, 0.25);
    found["length ratio"] = std::pow(high.y / high.x / (low.y / low.x), 0.25);
    found["area ratio"] = std::pow(high.z / high.x / (low.z / low.x), 0.25);
    found["Hack's exponent"] = power_of(hack);
    std::ranges::sort(basins, std::greater());
    const double all = std::accumulate(basins.begin(), basins.end(), 0.0);
    found["largest basin, %"] = 100 * basins[0] / all;
    found["ten basins, %"] = 100 * std::accumulate(basins.begin(), basins.begin() + 10, 0.0) / all;
    found["closed basins, %"] = 100 * closed / all;
}

// The bands lie around the Earth's figures: ETOPO5, Mandelbrot (1967), Bird (2003), Hack (1957),
// Vörösmarty and others (2000), Wang and others (2018) and Messager and others (2016).
TEST(Yardsticks, TenWorldsAreLikeTheEarth) {
    const std::map<std::string, Vec2> bands{
        {"high mode, km", {0, 0.5}},   {"deep mode, km", {-5.5, -3.5}},
        {"slope, % of all", {0, 12}},  {"mean land, m", {500, 1100}},
        {"above 2 km, %", {4, 15}},    {"coast dimension", {1.15, 1.4}},
        {"plates over 1%", {8, 20}},   {"largest plate, %", {12, 30}},
        {"seven plates, %", {60, 90}}, {"Hack's exponent", {0.5, 0.6}},
        {"bifurcation ratio", {3, 5}}, {"length ratio", {1.5, 3.5}},
        {"area ratio", {3, 6}},        {"largest basin, %", {2, 10}},
        {"ten basins, %", {15, 40}},   {"closed basins, %", {5, 30}},
        {"lakes, %", {0.5, 4}}};
    std::map<std::string, std::vector<double>> all;
    for (std::int64_t seed = 1; seed <= 10; ++seed) {
        PlanetSettings settings = make_preset("tectonic", seed);
        settings.ground.reset();  // It is finer than any of these yardsticks, and slow to sample.
        const Shape shape(settings);
        Measures found{{"coast dimension", coast_dimension(shape)}};
        measure_heights(shape, found);
        measure_plates(*shape.geography(), found);
        measure_drainage(*shape.geography(), found);
        for (const auto& [name, value] : found) all[name].push_back(value);
    }
    for (const auto& [name, band] : bands) {
        std::vector<double>& values = all.at(name);
        std::ranges::sort(values);
        const double median = (values[4] + values[5]) / 2;
        fmt::print("{:20} {:8.3f} ({:.3g} to {:.3g})\n", name, median, values.front(),
                   values.back());
        EXPECT_GE(median, band.x) << name;
        EXPECT_LE(median, band.y) << name;
    }
}

TEST(Yardsticks, TheMeasuresGiveTheEarthsOwnFigures) {
    const Shape earth(earth_settings());
    Measures found;
    measure_heights(earth, found);

    EXPECT_NEAR(coast_dimension(earth), 1.3, 0.06);
    EXPECT_NEAR(found["mean land, m"], 820, 30);
    EXPECT_NEAR(found["above 2 km, %"], 11, 1);
    EXPECT_NEAR(found["slope, % of all"], 7, 1);
}

TEST(Yardsticks, TheEarthsHeightsGiveItsRivers) {
    for (const std::size_t turn : {0U, 149U, 533U, 1001U}) {
        const Shape earth(earth_settings(turn));
        const std::vector<RiverLine> rivers = river_lines(earth);
        std::istringstream table(read_file(source_path("tests/data/earth-rivers.csv")));
        table.ignore(1000, '\n');
        std::vector<std::string> missed;
        int count = 0;
        for (std::string name; std::getline(table, name, ','); table.ignore(1000, '\n'), ++count) {
            Vec3 row(0);
            char comma = 0;
            table >> row.x >> comma >> row.y >> comma >> row.z;
            const Vec3f mouth = direction_at(row.y + static_cast<double>(turn) / 4, row.x);
            const auto matches = [&](const RiverLine& river) {
                return !river.flows_into && distance(river.points.back(), mouth) * earth_km < 500 &&
                       std::abs(std::log2(river.basin_km2 / (1e6 * row.z))) < 1;
            };
            if (std::ranges::none_of(rivers, matches)) missed.push_back(name);
        }
        fmt::print("turned by {} degrees, it misses {}\n", turn / 4, fmt::join(missed, ", "));
        EXPECT_EQ(count, 15);
        EXPECT_LE(missed.size(), 5U);
    }
}

}  // namespace
}  // namespace nebula::test
