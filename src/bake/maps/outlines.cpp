#include "bake/maps/outlines.h"

#include <algorithm>

#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "planet/features/features.h"
#include "planet/geography/geography.h"
#include "planet/geography/water/river_network.h"

namespace nebula {
namespace {

ValueGrid grid_between(const Vec2& low, const Vec2& high, const Vec2& longest_step) {
    const Vec2 cells = glm::max(glm::ceil((high - low) / longest_step), 1.0);
    ValueGrid grid{low, (high - low) / cells, static_cast<std::size_t>(cells.x) + 1,
                   static_cast<std::size_t>(cells.y) + 1};
    grid.values.resize(grid.columns * grid.rows);
    return grid;
}

/// The directions of a grid's points.
class GridRows {
public:
    explicit GridRows(const ValueGrid& grid) : grid_(grid), arounds_(grid.columns) {
        for (std::size_t column = 0; column < grid.columns; ++column)
            arounds_[column] = direction_at(grid.point(column).x, 0);
    }

    std::vector<Vec3f> operator[](std::size_t row) const {
        const portable::SinCos up = portable::sin_cos_degrees(grid_.point(row * grid_.columns).y);
        std::vector<Vec3f> directions(arounds_.size());
        for (std::size_t column = 0; column < arounds_.size(); ++column)
            directions[column] = Vec3(arounds_[column] * up.cos, up.sin);
        return directions;
    }

private:
    const ValueGrid& grid_;
    std::vector<Vec2> arounds_;
};

/// Calls task(first, directions) for each row, on all threads.
template <class Task>
void for_grid_rows(const ValueGrid& grid, const Progress& progress, const Task& task) {
    const GridRows rows(grid);
    parallel_for(grid.rows, 8, progress, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) task(row * grid.columns, rows[row]);
    });
}

/// Places on the grid, without the end's. It stops where the river meets the sea.
void add_reach(const Geography& geography, const Reach& reach, std::vector<Vec3f>& places) {
    // Meanders too small for any map are cut across.
    const bool meanders = reach.swing > 0.035F * geography.grid().spacing();
    const int steps = meanders ? 4 * static_cast<int>(reach.bends) : 6;
    const float sea = geography.world().sea_level;
    const float dry = reach.end_level > sea
                          ? 1
                          : (reach.start_level - sea) / (reach.start_level - reach.end_level);
    std::vector<float> shares;
    shares.reserve(static_cast<std::size_t>(steps) + 1);
    for (int step = 0; step < steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        if (share < dry) shares.push_back(share);
    }
    if (reach.end_level <= sea) shares.push_back(std::min(dry + 0.02F, 1.0F));
    reach.add_middles(shares, places);
}

RiverLine line_of(const Geography& geography, const River& river) {
    const double area = geography.scale().area_ratio;
    RiverLine line{.basin_km2 = river.basin_km2 * area, .discharge = river.discharge * area};
    if (river.flows_into != River::no_river) line.flows_into = river.flows_into;
    const World& world = geography.world();
    for (const Node node : river.nodes) {
        const bool is_end = node == river.nodes.back();
        if (const Reach* reach = is_end ? nullptr : geography.courses().reach_from(node)) {
            add_reach(geography, *reach, line.points);
        } else if (world.heights[node] > world.sea_level) {
            line.points.push_back(geography.grid().place(node));
        }
        line.crosses_lake.resize(line.points.size(),
                                 world.waters.lake_numbers[node] != no_lake && !is_end &&
                                     geography.courses().reach_from(node) == nullptr);
        line.discharges.resize(line.points.size(),
                               is_end ? river.discharge : world.waters.discharges[node]);
    }
    line.points = geography.directions_of(line.points);
    return line;
}

struct LakeSite {
    float level = 0;
    bool has_outlet = false;
    double finest = 0;          ///< The step between samples, in radians.
    std::vector<Vec3f> around;  ///< Directions all around its shore.
};

/// Those that cover it, with one on either side of longitude 180.
std::vector<ValueGrid> grids_over(const LakeSite& site) {
    const std::vector<Vec3f>& around = site.around;
    if (around.empty()) return {};
    const double middle = place_of_direction(around.front()).x;
    Vec2 low(HUGE_VAL);
    Vec2 high(-HUGE_VAL);
    for (const Vec3f& direction : around) {
        Vec2 place = place_of_direction(direction);
        place.x = middle + std::remainder(place.x - middle, 360);
        low = glm::min(low, place);
        high = glm::max(high, place);
    }
    if (high.x - low.x > 200) {
        // It lies around a pole.
        low = {-180, high.y < 0 ? -90 : low.y};
        high = {180, low.y > 0 ? 90 : high.y};
    }
    const double step = std::max(site.finest / degree, (high.y - low.y) / 500);
    const double widening = 1 / std::max(portable::sin_cos_degrees((low.y + high.y) / 2).cos, 0.02);

    std::vector<ValueGrid> grids;
    for (const double turn : {-360, 0, 360}) {
        const Vec2 from(std::max(low.x + turn, -180.0), low.y);
        const Vec2 to(std::min(high.x + turn, 180.0), high.y);
        if (from.x < to.x) grids.push_back(grid_between(from, to, {step * widening, step}));
    }
    return grids;
}

/// Above 0 only in the lake of that level.
std::vector<float> lake_depths(const Shape& shape, float level, std::span<const Vec3f> directions) {
    const GroundSamples ground(shape, directions, survey_footprint);
    std::vector<float> depths(directions.size());
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const float depth = level - ground.heights[i];
        depths[i] =
            ground.water[i].is_lake && ground.water[i].level == level ? depth : -std::abs(depth);
    }
    return depths;
}

std::vector<Polygon> outline_lake(const Shape& shape, const LakeSite& site) {
    std::vector<Polygon> polygons;
    for (ValueGrid& grid : grids_over(site)) {
        for_grid_rows(grid, {}, [&](std::size_t first, std::span<const Vec3f> directions) {
            std::ranges::copy(lake_depths(shape, site.level, directions), &grid.values[first]);
        });
        std::ranges::move(polygons_above_zero(grid), std::back_inserter(polygons));
    }
    return polygons;
}

bool holds_water(const Shape& shape, const LakeSite& site) {
    for (const ValueGrid& grid : grids_over(site)) {
        const GridRows rows(grid);
        // From the middle on, where it is likeliest.
        for (std::size_t i = 0; i < grid.rows; ++i) {
            if (std::ranges::max(
                    lake_depths(shape, site.level, rows[(i + grid.rows / 2) % grid.rows])) > 0)
                return true;
        }
    }
    return false;
}

std::vector<LakeSite> lakes_of_geography(const Shape& shape) {
    const Geography* geography = shape.geography();
    if (geography == nullptr) return {};
    const WorldGrid& grid = geography->grid();
    const Waters& waters = geography->world().waters;
    std::vector<LakeSite> sites;
    sites.reserve(waters.lakes.size());
    for (const Lake& lake : waters.lakes)
        sites.push_back(
            {geography->height_of(lake.level), lake.outlet != no_node, grid.spacing() / 14.0});
    for (Node node = 0; node < grid.size(); ++node) {
        if (waters.lake_numbers[node] == no_lake) continue;
        for (const Node next : grid.neighbors(node)) {
            // A little beyond, since the grid's edges are bent.
            if (waters.lake_numbers[next] != waters.lake_numbers[node])
                sites[waters.lake_numbers[node]].around.push_back(
                    normalize(glm::mix(grid.place(node), grid.place(next), 1.1F)));
        }
    }
    for (LakeSite& site : sites) site.around = geography->directions_of(site.around);
    return sites;
}

void add_feature_lakes(const Shape& shape, std::vector<LakeSite>& sites) {
    if (shape.features() == nullptr) return;
    for (const LaidMark& mark : shape.features()->marks()) {
        if (mark.kind != MarkKind::lake || mark.stage == MarkStage::none) continue;
        const auto level = static_cast<float>(mark.points.front().level);
        // It may have joined one that was there.
        const auto joined = std::ranges::find_if(sites, [&](const LakeSite& site) {
            return site.level == level && !site.around.empty() &&
                   distance(Vec3(site.around[0]), mark.axes[2]) < 0.5;
        });
        LakeSite& site = joined != sites.end()
                             ? *joined
                             : sites.emplace_back(LakeSite{level, false, mark.size / 60});
        for (const Cap& cap : mark.caps()) {
            for (int angle = 0; angle < 360; angle += 15)
                site.around.emplace_back(local_axes(cap.center) *
                                         direction_at(angle, 90 - 1.05 * cap.reach / degree));
        }
    }
}

}  // namespace

std::vector<RiverLine> river_lines(const Shape& shape, const Progress& progress) {
    const Geography* geography = shape.geography();
    if (geography == nullptr) return {};
    const std::vector<River> rivers =
        trace_rivers(geography->world().waters, geography->least_discharge());
    std::vector<RiverLine> lines(rivers.size());
    parallel_for(rivers.size(), 64, progress, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) lines[i] = line_of(*geography, rivers[i]);
    });
    return lines;
}

std::vector<LakeOutline> lake_outlines(const Shape& shape, const Progress& progress) {
    std::vector<LakeSite> sites = lakes_of_geography(shape);
    add_feature_lakes(shape, sites);
    std::vector<std::pair<double, LakeOutline>> found(sites.size());
    parallel_for(found.size(), 1, progress, [&](std::size_t i, std::size_t /*end*/) {
        auto& [area, lake] = found[i];
        lake.level = sites[i].level;
        lake.has_outlet = sites[i].has_outlet;
        lake.polygons = outline_lake(shape, sites[i]);
        for (const Polygon& polygon : lake.polygons) area += area_of(polygon);
    });
    std::ranges::stable_sort(found, std::greater<>(), &std::pair<double, LakeOutline>::first);
    std::vector<LakeOutline> lakes;
    for (auto& [area, lake] : found) {
        if (!lake.polygons.empty()) lakes.push_back(std::move(lake));
    }
    return lakes;
}

std::size_t lake_count(const Shape& shape) {
    std::vector<LakeSite> sites = lakes_of_geography(shape);
    add_feature_lakes(shape, sites);
    std::atomic<std::size_t> count = 0;
    parallel_for(sites.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        count += holds_water(shape, sites[i]) ? 1 : 0;
    });
    return count;
}

std::vector<Polygon> land_outlines(const Shape& shape, const Progress& progress) {
    if (shape.sea_coverage() == 0) return {};
    ValueGrid grid = grid_between({-180, -90}, {180, 90}, Vec2(0.125));
    for_grid_rows(grid, progress, [&](std::size_t first, std::span<const Vec3f> directions) {
        const std::span row = std::span(grid.values).subspan(first, directions.size());
        shape.broad_ground(directions, {row});
        for (float& height : row) height -= *shape.sea_level();
    });
    std::vector<Polygon> lands = polygons_above_zero(grid);
    std::vector<std::pair<double, Polygon>> sized;
    sized.reserve(lands.size());
    for (Polygon& land : lands) sized.emplace_back(area_of(land), Polygon()).second.swap(land);
    std::ranges::stable_sort(sized, std::greater<>(), &std::pair<double, Polygon>::first);
    for (std::size_t i = 0; i < lands.size(); ++i) lands[i].swap(sized[i].second);
    return lands;
}

std::vector<std::vector<Polygon>> plate_outlines(const Shape& shape, const Progress& progress) {
    const Geography* geography = shape.geography();
    if (geography == nullptr || !geography->has_plates()) return {};
    ValueGrid grid = grid_between({-180, -90}, {180, 90}, Vec2(0.5));
    std::vector<WorldGrid::Spot> spots(grid.values.size());
    for_grid_rows(grid, progress, [&](std::size_t first, std::span<const Vec3f> directions) {
        std::ranges::copy(geography->spots_at(directions), &spots[first]);
    });
    std::vector<std::vector<Polygon>> plates(std::ranges::max(geography->world().plates) + 1U);
    for (std::size_t plate = 0; plate < plates.size(); ++plate) {
        for (std::size_t i = 0; i < spots.size(); ++i)
            grid.values[i] =
                geography->plate_share(spots[i], static_cast<std::uint8_t>(plate)) - 0.5F;
        plates[plate] = polygons_above_zero(grid);
    }
    return plates;
}

std::vector<Line> cut_at_date_line(std::span<const Vec3f> directions) {
    std::vector<Line> parts(1);
    for (const Vec3f& direction : directions) {
        const Vec2 place = place_of_direction(direction);
        if (!parts.back().empty() && std::abs(place.x - parts.back().back().x) > 180) {
            const Vec2 last = parts.back().back();
            const double edge = std::copysign(180, last.x);
            const double span = place.x + 2 * edge - last.x;
            const double latitude =
                std::lerp(last.y, place.y, span == 0 ? 0 : (edge - last.x) / span);
            parts.back().emplace_back(edge, latitude);
            parts.push_back({{-edge, latitude}});
        }
        parts.back().push_back(place);
    }
    return parts;
}

double area_of(const Polygon& polygon) {
    double area = 0;
    for (const Line& ring : polygon) {
        for (std::size_t i = 1; i < ring.size(); ++i)
            area += (ring[i - 1].x - ring[i].x) * degree *
                    portable::sin_cos_degrees((ring[i - 1].y + ring[i].y) / 2).sin;
    }
    return area;
}

double length_of(std::span<const Vec3f> directions) {
    double sum = 0;
    for (std::size_t i = 1; i < directions.size(); ++i)
        sum += distance(directions[i - 1], directions[i]);
    return sum;
}

}  // namespace nebula
